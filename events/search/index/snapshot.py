"""One commit of the index as a whole: its segments' documents and dates, numbered from first to last."""

import threading
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import cached_property
from math import log
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from events.search.index.arrays import Ints, Mask, offsets, run_starts
from events.search.index.codec import POSTING
from events.search.index.document import DATE_COLUMNS, DOCUMENT_COLUMNS
from events.search.index.segment import SegmentReader
from events.search.index.store import Commit

CACHE_BYTES = 6_000_000
CACHE_BYTES_PER_DOCUMENT = 540
ENTRY_BYTES = 600

T = TypeVar("T")


class Hits(NamedTuple):
    docs: Ints
    """In ascending order."""
    scores: Ints

    @property
    def nbytes(self) -> int:
        return self.docs.nbytes + self.scores.nbytes


NO_HITS = Hits(np.empty(0, np.intp), np.empty(0, np.int32))


class Columns(dict[str, NDArray[Any]]):
    """Each is joined across the segments when it is first needed."""

    def __init__(self, readers: list[SegmentReader]) -> None:
        self._readers = readers

    def __missing__(self, name: str) -> NDArray[Any]:
        dtype = dict(DOCUMENT_COLUMNS.descr + DATE_COLUMNS.descr).get(name, "i4")  # type: ignore[arg-type]
        column = self[name] = np.concatenate([np.empty(0, dtype), *(reader.arrays[name] for reader in self._readers)])
        return column


class Snapshot:
    """It never changes, so searches on any thread may share it. Deleted and withdrawn events are not live."""

    def __init__(self, commit: Commit, readers: list[SegmentReader], withdrawn: Collection[int] = ()) -> None:
        self.commit = commit
        self.readers = readers
        self.columns = Columns(readers)
        self._bases: list[int] = offsets([len(reader.arrays["event"]) for reader in readers]).tolist()
        self._date_bases: list[int] = offsets([len(reader.arrays["occurrence"]) for reader in readers]).tolist()
        self._segment_bases = np.array(self._bases[:-1], np.intp)
        self.size = self._bases[-1]
        self.languages = {language for reader in readers for language in reader.languages}
        self.has_series = self._date_bases[-1] > self.size
        self.has_cancellations = bool(self.columns["cancelled"].any())

        events = self.columns["event"]
        self.live: Mask = np.isin(events, list(withdrawn), invert=True)
        for segment, base in zip(commit.segments, self._bases, strict=False):
            self.live[np.fromiter(segment.deleted_docs(), np.intp) + base] = False
        self.live_docs: Ints = self.live.nonzero()[0]
        self.event_count = len(run_starts(events[self.live_docs]))
        self.has_parted_events = self.event_count < len(self.live_docs)

        self._cache: OrderedDict[Hashable, tuple[object, int]] = OrderedDict()
        self._cache_room = CACHE_BYTES + CACHE_BYTES_PER_DOCUMENT * self.size
        self._cache_lock = threading.Lock()

    @cached_property
    def first_dates(self) -> Ints:
        """Where each document's dates start."""
        return offsets(self.columns["date_count"])

    def segments(self) -> Iterator[tuple[SegmentReader, slice]]:
        """Each segment, with the span of its documents."""
        return zip(self.readers, map(slice, self._bases, self._bases[1:]), strict=True)

    def count_events(self, docs: Ints) -> int:
        return len(run_starts(self.columns["event"][docs])) if self.has_parted_events else len(docs)

    def rarity(self, docs: Ints) -> int:
        """BM25's inverse document frequency. A whole number, so that scores add up exactly and equal ones tie."""
        count = self.count_events(docs)
        return max(1, round(100 * log(1 + (self.event_count - count + 0.5) / (count + 0.5))))

    def term(self, stem: str) -> Hits:
        """The live documents that have a stem, with its BM25 score in each."""
        return self.remember(Snapshot._score_term, stem)

    def may_have(self, stem: str) -> bool:
        """Far quicker than `term`, but also true of a stem that only deleted documents have."""
        return any(reader.has(stem) for reader in self.readers)

    def having(self, *keys: str) -> Mask | None:
        """Marks the live documents that have any of the keys; None if there are none."""
        return self.remember(Snapshot._mark, keys)

    def rows(self, docs: Ints, dates: Ints, endings: list[bytes]) -> bytes:
        """A JSON array of stored rows, each closed by one of the endings."""
        parts: list[bytes | memoryview] = [b"["]
        for doc, date, ending in zip(docs.tolist(), dates.tolist(), endings, strict=True):
            number = bisect_right(self._bases, doc) - 1
            stored = self.readers[number].row(doc - self._bases[number], date - self._date_bases[number])
            parts += (*stored, ending, b",")
        return b"".join([*parts[:-1], b"]"]) if endings else b"[]"

    def remember(self, work_out: Callable[["Snapshot", Any], T], argument: Hashable) -> T:
        """Keep what was worked out for one term or name, dropping what has been unused the longest."""
        key = (work_out, argument)
        try:
            self._cache.move_to_end(key)
            return cast(T, self._cache[key][0])
        except KeyError:
            pass
        value = work_out(self, argument)
        size = ENTRY_BYTES + getattr(value, "nbytes", 0)
        with self._cache_lock:
            if key not in self._cache:
                self._cache[key] = value, size
                self._cache_room -= size
            while self._cache_room < 0:
                self._cache_room += self._cache.popitem(last=False)[1][1]
        return value

    def impacts(self, field: str, terms: Sequence[str]) -> Hits:
        """The live documents of each of the terms, so one may come twice and out of order if there are several."""
        parts = [reader.postings(field, terms) for reader in self.readers]
        counts = [len(part) // POSTING.itemsize for part in parts]
        if not any(counts):
            return NO_HITS
        postings = np.frombuffer(b"".join(parts), POSTING)
        docs = self._segment_bases.repeat(counts)
        docs += postings["doc"]
        impacts = postings["impact"].astype(np.int32)
        if len(self.live_docs) == self.size:
            return Hits(docs, impacts)
        live = self.live.take(docs)
        return Hits(docs[live], impacts[live])

    def _score_term(self, stem: str) -> Hits:
        docs, impacts = self.impacts("text", [stem])
        return Hits(docs, impacts * self.rarity(docs))

    def _mark(self, keys: tuple[str, ...]) -> Mask | None:
        mask = np.zeros(self.size, bool)
        mask[self.impacts("key", keys).docs] = True
        return mask if mask.any() else None
