"""Runs a converted model in this process."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import ctranslate2
import numpy as np

from eventsite.lib.encoder.cache import Manifest
from eventsite.lib.encoder.states import Vectors
from eventsite.lib.encoder.tokens import load_tokenizer

TOKENS_PER_BATCH = 128  # Four times as many are a tenth faster, and leave the process 50 MB larger.
CHARACTERS_PER_TOKEN = 16  # More than any text needs, so that a huge one is not split into tokens to the end.


class Model:
    def __init__(self, folder: Path, manifest: Manifest, *, threads: int = 1) -> None:
        """So many `threads` can encode at once. They share the weights, and each keeps to one core."""
        self.manifest = manifest
        self._tokenize = load_tokenizer(folder)
        self._network = ctranslate2.Encoder(str(folder), inter_threads=threads, intra_threads=1)

    def encode(self, texts: Sequence[str]) -> Vectors:
        ids = [self._ids(text) for text in texts]
        vectors = np.empty((len(ids), self.manifest.dimensions), np.float32)
        for batch in _batches(ids):
            states = np.asarray(self._network.forward_batch([ids[place] for place in batch]).last_hidden_state)
            for place, tokens in zip(batch, states, strict=True):
                vectors[place] = tokens[: len(ids[place]) if self.manifest.pools_all_tokens else 1].sum(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _ids(self, text: str) -> list[int]:
        most = self.manifest.most_tokens
        *ids, end = self._tokenize(text[: most * CHARACTERS_PER_TOKEN].encode(errors="replace").decode())
        return [*ids[: most - 1], end]


def _batches(ids: list[list[int]]) -> Iterator[list[int]]:
    """The places of texts of about one length, as a batch is padded to its longest."""
    places = sorted(range(len(ids)), key=lambda place: -len(ids[place]))
    start = 0
    while start < len(places):
        size = max(1, TOKENS_PER_BATCH // len(ids[places[start]]))
        yield places[start : start + size]
        start += size
