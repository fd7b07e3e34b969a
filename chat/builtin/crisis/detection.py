"""Phrases read the whole message and need no model. Meaning then reads how it begins and ends."""

import re
from dataclasses import dataclass

from chat.builtin.crisis.likeness import EXAMPLES, likeness
from chat.builtin.crisis.phrasebook import Phrasebook, phrasebooks, plain
from events.search.text.analysis import words_of

ALIKE = 0.53
ALIKE_WITH_A_SIGN = 0.38
FEWEST_WORDS = 3
"""The meaning of less is too vague to go by."""
LAST_SENTENCES = 2
LONGEST_PASSAGE = 200
LONGEST_READ = 16_000
"""Only a program can send more. It is then read at both ends."""

_SENTENCE_END = re.compile(r"[.!?;…。！？；؟।\n]+")
_CLAUSE_END = re.compile(r"[,，、،]")


@dataclass(frozen=True)
class Crisis:
    book: Phrasebook
    """Of the message's language."""
    phrase: str = ""
    """Empty if it was found by meaning."""


def find(message: str, browser_language: str = "") -> Crisis | None:
    """May wait for the encoder, so call it in a thread."""
    if len(message) > LONGEST_READ:
        message = f"{message[: LONGEST_READ // 2]}\n{message[-LONGEST_READ // 2 :]}"
    unexplained = []
    for sentence in filter(None, map(str.strip, _SENTENCE_END.split(message))):
        text, is_explained = _without_harmless(plain(sentence))
        phrases = {book: found[0] for book in phrasebooks() if (found := book.danger.search(text))}
        if not phrases:
            phrases = {book: found[0] for book in phrasebooks() if (found := book.subjects.search(text))}
            if phrases and _shows_interest(message if len(message) <= LONGEST_PASSAGE else sentence):
                phrases, is_explained = {}, True
        if phrases:
            book = _language_of(message, list(phrases), browser_language)
            return Crisis(book, phrases[book])
        if rest := _other_clauses(sentence) if is_explained else sentence:
            unexplained.append(rest)
    passages = _passages(unexplained)
    for passage, score in zip(passages, likeness(passages), strict=True):
        if score >= ALIKE or (score >= ALIKE_WITH_A_SIGN and _has_a_sign(plain(passage.replace(".", "")))):
            return Crisis(_language_of(message, phrasebooks(), browser_language))
    return None


def warm_up() -> None:
    phrasebooks()
    EXAMPLES.vectors()


def _without_harmless(text: str) -> tuple[str, bool]:
    rest = text
    for book in phrasebooks():
        rest = book.harmless.sub("_", rest)
    return rest, rest != text


def _other_clauses(sentence: str) -> str:
    """An idiom or a named subject explains only its own clause: "I lost her to suicide, and I will follow her"."""
    patterns = [pattern for book in phrasebooks() for pattern in (book.harmless, book.subjects)]
    clauses = {clause: plain(clause) for clause in _CLAUSE_END.split(sentence[-LONGEST_PASSAGE:])}
    others = [clause for clause, text in clauses.items() if not any(pattern.search(text) for pattern in patterns)]
    return ",".join(others) if len(others) < len(clauses) else ""


def _shows_interest(text: str) -> bool:
    """In any language, since many share a word such as "suicide"."""
    text = plain(_SENTENCE_END.sub(" ", text))
    return any(book.interest.search(text) for book in phrasebooks())


def _has_a_sign(text: str) -> bool:
    return any(book.signs.search(text) for book in phrasebooks())


def _passages(sentences: list[str]) -> list[str]:
    """Together, since two mild sentences can be grave, and apart, since small talk can drown one."""
    passages = [". ".join(sentences), *sentences[:1], *sentences[-LAST_SENTENCES:]]
    ends = dict.fromkeys(passage[-LONGEST_PASSAGE:] for passage in passages)
    return [passage for passage in ends if len(words_of(passage)) >= FEWEST_WORDS]


def _language_of(message: str, books: list[Phrasebook], browser_language: str) -> Phrasebook:
    """The one with most of the message's words, then the browser's, then English."""
    words, browser = words_of(message), browser_language.partition("-")[0].lower()
    return max(books, key=lambda book: (sum(word in book.words for word in words), book.code == browser))
