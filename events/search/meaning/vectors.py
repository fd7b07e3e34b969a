"""The events' vectors as a search reads them. Every search is exact: it reads each vector that the filters leave."""

from functools import cached_property, lru_cache

import numkong
import numpy as np

from events.search.index.arrays import Ints, Mask
from events.search.index.snapshot import Snapshot
from events.search.meaning import store
from eventsite.lib import encoder
from eventsite.lib.encoder import Vectors

READ_ALL_ABOVE = 0.3  # Of the records. Picking more than that out takes longer than reading straight through.


class StoredVectors:
    """One commit. It never changes, so searches on any thread may share it."""

    def __init__(self, commit: store.Commit) -> None:
        self.commit = commit
        self._records = commit.records()

    @cached_property
    def _latest(self) -> tuple[Ints, Ints]:
        return store.latest(self._records)

    @cached_property
    def _scales(self) -> Vectors:
        return np.ascontiguousarray(self._records["scale"])

    def places(self, ids: Ints) -> Ints:
        """Where each id's vector is; -1 if it has none yet."""
        known, places = self._latest
        if not len(known):
            return np.full(len(ids), -1)
        nearest = known.searchsorted(ids)
        return np.where(known.take(nearest, mode="clip") == ids, places.take(nearest, mode="clip"), -1)

    def at(self, places: Ints) -> Vectors:
        records = self._records.take(places)
        vectors: Vectors = records["vector"] * records["scale"][:, None]
        return vectors

    def products(self, snapshot: Snapshot, docs: Ints, vector: Vectors) -> tuple[Vectors, Mask]:
        """Each document's dot product with `vector`, and whether it has a vector at all."""
        places = _places_of_documents(self, snapshot).take(docs)
        if not len(docs) or not len(self._records):
            return np.zeros(len(docs), np.float32), places >= 0
        numbers, scale = store.quantized(vector[None])
        reads_all = len(docs) > READ_ALL_ABOVE * len(self._records)
        records = self._records if reads_all else self._records.take(places)
        products = np.asarray(numkong.cdist(numbers, records["vector"], metric="dot", out_dtype="float32"))[0]
        return (products.take(places) if reads_all else products) * self._scales.take(places) * scale, places >= 0


def current() -> StoredVectors | None:
    """None while the model is not ready, or the vectors are another model's."""
    try:
        written = store.commit_file().stat()
        vectors = _load((written.st_ino, written.st_mtime_ns, written.st_size))
    except (OSError, ValueError):  # The embedder is replacing the files, or soon will.
        return None
    return vectors if vectors and vectors.commit.model == encoder.status().model else None


@lru_cache(maxsize=1)
def _load(stamp: tuple[int, ...]) -> StoredVectors | None:
    commit = store.read_commit()
    return StoredVectors(commit) if commit else None


@lru_cache(maxsize=1)
def _places_of_documents(vectors: StoredVectors, snapshot: Snapshot) -> Ints:
    return vectors.places(snapshot.columns["event"])
