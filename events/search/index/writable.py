"""The writer's view of the index: which segments it has, and replacing events in them."""

from collections.abc import Collection
from pathlib import Path
from typing import Self

import numpy as np

from events.search.index import store
from events.search.index.arrays import Ints
from events.search.index.codec import ArraySegment
from events.search.index.segment import SegmentReader
from events.search.index.store import Commit, DamagedIndex, Position

MERGE_RATIO = 3
MAX_DELETED_SHARE = 0.3


class WritableIndex:
    def __init__(self, folder: Path, commit: Commit) -> None:
        self.folder = folder
        self.last_commit = commit
        self._readers = {segment: SegmentReader(folder, segment) for segment in commit.segments}

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(folder, store.read_commit(folder))

    def check(self) -> None:
        if not self.last_commit.is_latest() or not all(reader.is_intact() for reader in self._readers.values()):
            raise DamagedIndex("its files were changed or removed")

    def event_ids(self, segments: Collection[ArraySegment] | None = None) -> set[int]:
        chosen = self._readers if segments is None else segments
        live = (np.delete(self._events(segment), list(segment.deleted_docs())) for segment in chosen)
        return {event_id for ids in live for event_id in ids.tolist()}

    def replace(self, event_ids: Collection[int], segments: list[ArraySegment], but: Collection[int] = ()) -> None:
        """Drop the events' old documents for those of new segments; the events in `but` stay as they are."""
        self._delete(set(event_ids).difference(but), list(self._readers))
        self._readers |= {segment: SegmentReader(self.folder, segment) for segment in segments}
        self._delete(but, segments)
        self._readers = {segment: reader for segment, reader in self._readers.items() if segment.doc_count()}

    def commit(self, position: Position, *, tidy: bool) -> None:
        """Tidying must wait while other segments are being written, as it removes every file that is not in use."""
        if not self.last_commit.is_latest():
            raise DamagedIndex("its files were changed or removed")
        self.last_commit = store.write_commit(self.folder, list(self._readers), position)
        if tidy:
            store.remove_unused_files(self.folder, self.last_commit.segments)

    def small_segments(self, incoming: int, limit: int) -> list[ArraySegment]:
        """The segments to merge with so many new documents.

        Each is at most a few times the size of all before it. That keeps the number of segments logarithmic, and a
        document is rewritten only when its segment grows by a good share.
        """
        chosen = []
        for segment in self._growing():
            size = segment.weight()
            if size > MERGE_RATIO * incoming or incoming + size > limit:
                break
            chosen.append(segment)
            incoming += size
        return chosen

    def segments_to_merge(self) -> list[ArraySegment]:
        """Those that are largely deleted, or else those of a similar size."""
        if worn := [each for each in self._readers if each.deleted_count() > MAX_DELETED_SHARE * each.doc_count_all()]:
            return worn
        growing = self._growing()
        for end in range(len(growing), 2, -1):
            if growing[end - 1].weight() <= sum(each.weight() for each in growing[: end - 1]):
                return growing[:end]
        return []

    def _growing(self) -> list[ArraySegment]:
        return sorted((each for each in self._readers if not each.full), key=ArraySegment.weight)

    def _events(self, segment: ArraySegment) -> Ints:
        return self._readers[segment].arrays["event"]

    def _delete(self, event_ids: Collection[int], segments: list[ArraySegment]) -> None:
        ids = np.fromiter(event_ids, np.int64)
        for segment in segments:
            for doc in np.isin(self._events(segment), ids).nonzero()[0].tolist():
                segment.delete_document(doc)
