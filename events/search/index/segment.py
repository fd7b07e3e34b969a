"""Reads one segment's files. They never change, so a reader serves every commit that names its segment."""

import mmap
import os
import weakref
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from events.search.index.arrays import Ints, Mask, run_starts
from events.search.index.codec import ARRAYS_EXT, POSITION, SPELLINGS, ArrayCodec, ArraySegment, TermDictionary
from events.search.index.document import LABEL_KINDS
from events.search.index.store import DamagedIndex, stamp_of
from events.search.index.writer import checksum


class Listing:
    """Names in order, each with the documents that have it."""

    def __init__(self, arrays: dict[str, NDArray[Any]], name: str) -> None:
        self._bytes, self._offsets = _strings(arrays, name)
        self._starts: Ints = arrays[f"{name}.starts"]
        self._docs: NDArray[np.uint16] = arrays[f"{name}.docs"]
        self._events: Ints = arrays["event"]

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, number: int) -> bytes:
        return self._bytes[self._offsets[number] : self._offsets[number + 1]].tobytes()

    @cached_property
    def names(self) -> list[str]:
        return [self[number].decode() for number in range(len(self))]

    def docs_of(self, name: str) -> NDArray[np.uint16]:
        number = bisect_left(self, name.encode())
        is_listed = number < len(self) and self[number] == name.encode()
        return self._docs[self._starts[number] : self._starts[number + is_listed]]

    def totals(self, weights: Mask | Ints, first: int, end: int) -> Ints:
        """For the names from `first` to before `end`, the sum of their documents' weights."""
        starts = self._starts[first : end + 1]
        docs = self._docs[starts[0] : starts[-1]]
        return np.add.reduceat(weights.take(docs), starts[:-1] - starts[0], dtype=np.int64)

    def event_totals(self, live: Mask) -> Ints:
        """Like `totals`, but an event counts once however many of its documents have the name."""
        counts = np.zeros(len(self._docs), bool)
        counts[run_starts(self._events[self._docs])] = counts[self._starts[:-1]] = True
        return np.add.reduceat(counts & live.take(self._docs), self._starts[:-1], dtype=np.int64)


class SegmentReader:
    def __init__(self, folder: Path, segment: ArraySegment) -> None:
        paths = {extension: folder / segment.make_filename(extension) for extension in segment.checksums}
        self._stamps = {path: stamp_of(path) for path in paths.values()}
        try:
            for extension, path in paths.items():
                if checksum(path) != segment.checksums[extension]:
                    raise DamagedIndex(f"{path.name} is damaged")
            terms = paths[ArrayCodec.TERMS_EXT].read_bytes()
            # Postings are read, not mapped: searches keep their own copies of those in use.
            self._postings = os.open(paths[ArrayCodec.POSTS_EXT], os.O_RDONLY)
            weakref.finalize(self, os.close, self._postings)
            with paths[ARRAYS_EXT].open("rb") as file:
                buffer = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            raise DamagedIndex(str(error)) from error

        self.arrays: dict[str, NDArray[Any]] = {
            name: np.frombuffer(buffer, dtype, count, offset) for name, (dtype, count, offset) in segment.arrays.items()
        }
        self._terms = TermDictionary(terms, self.arrays["term_filter"].data)
        self._rows = *_strings(self.arrays, "rows"), *_strings(self.arrays, "date_rows")
        self.words = Listing(self.arrays, "words")
        self.labels = {kind: Listing(self.arrays, kind) for kind in LABEL_KINDS}
        self.languages = {name.removeprefix(SPELLINGS) for name in self.arrays if name.startswith(SPELLINGS)}
        self._spellings = {each: self.arrays[SPELLINGS + each].tobytes() for each in self.languages}

    def spellings(self, language: str) -> bytes:
        return self._spellings.get(language, b"")

    def is_intact(self) -> bool:
        return all(stamp_of(path) == stamp for path, stamp in self._stamps.items())

    def row(self, doc: int, date: int) -> tuple[memoryview, memoryview]:
        rows, starts, date_rows, date_starts = self._rows
        return date_rows[date_starts[date] : date_starts[date + 1]], rows[starts[doc] : starts[doc + 1]]

    def has(self, stem: str) -> bool:
        return bool(self._terms.extents("text", [stem]))

    def postings(self, field: str, terms: Iterable[str]) -> bytes:
        extents = self._terms.extents(field, terms)
        return b"".join([os.pread(self._postings, middle - start, start) for start, middle, _ in extents])

    def positions(self, term: str) -> NDArray[np.uint32]:
        extents = self._terms.extents("text", [term])
        return np.frombuffer(b"".join([os.pread(self._postings, end - at, at) for _, at, end in extents]), POSITION)


def _strings(arrays: dict[str, NDArray[Any]], name: str) -> tuple[memoryview, memoryview]:
    """Byte strings laid end to end, and where each starts."""
    return arrays[name].data, arrays[f"{name}.offsets"].data
