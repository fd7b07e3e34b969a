"""Splits a text into the ids of a model's tokens."""

from collections.abc import Callable
from pathlib import Path

import sentencepiece
import tokenizers

SENTENCEPIECE = "sentencepiece.bpe.model"
TOKENIZER = "tokenizer.json"
# XLM-RoBERTa's ids are SentencePiece's plus one, apart from these.
START, END, UNKNOWN = 0, 2, 3


def tokenizer_file(folder: Path) -> Path:
    """SentencePiece's if there is one: it holds a multilingual vocabulary in a sixth of the memory."""
    return folder / (SENTENCEPIECE if (folder / SENTENCEPIECE).exists() else TOKENIZER)


def load_tokenizer(folder: Path) -> Callable[[str], list[int]]:
    """The ids that it gives start and end with the model's marks, and are not cut short."""
    file = tokenizer_file(folder)
    if file.name == SENTENCEPIECE:
        pieces = sentencepiece.SentencePieceProcessor(model_file=str(file))
        return lambda text: [START, *(piece + 1 if piece else UNKNOWN for piece in pieces.encode(text)), END]
    tokenizer = tokenizers.Tokenizer.from_file(str(file)).compile()
    return lambda text: list(tokenizer.encode(text, padding=None, truncation=None).ids)
