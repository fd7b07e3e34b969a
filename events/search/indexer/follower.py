"""Applies the change log to the index.

A few changed events are indexed at once. Many, as after an import, are indexed by a job on another thread, while
small changes keep going past it. Merging is the same work: the merged segments' events are read again.
"""

import threading
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from django.db import connection

from events.search import changelog
from events.search.index import store
from events.search.index.codec import ArraySegment
from events.search.index.document import Document
from events.search.index.store import Position
from events.search.index.writable import WritableIndex
from events.search.index.writer import write_segments
from events.search.indexer.documents import documents_of

AT_ONCE = 200
MERGE_AT_ONCE = 40


class Stopped(Exception):
    """The indexer was told to stop in the middle of its work."""


@dataclass
class Job:
    event_ids: set[int]
    segments: Future[list[ArraySegment]]
    owed_since: Position | None
    """Where to resume if the indexer dies before the job is done; None for a merge, which adds no changes."""
    overtaken: set[int] = field(default_factory=set)
    """Events that were indexed after the job began, so that its copies of them may be older."""


def build(folder: Path, stop: threading.Event | None = None) -> WritableIndex:
    """Index every published event. Whatever index the folder holds is served until the commit."""
    position = changelog.current_position()
    segments = write_segments(folder, _until(stop, changelog.published_ids()))
    commit = store.write_commit(folder, segments, position)
    changelog.announce_commit()
    store.remove_unused_files(folder, segments)
    return WritableIndex(folder, commit)


class Follower:
    def __init__(self, index: WritableIndex) -> None:
        self.index = index
        self._position = index.last_commit.position
        self._backlog: set[int] = set()
        self._backlog_since: Position | None = None
        self._job: Job | None = None
        self._closing = threading.Event()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="indexing")

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    @property
    def is_behind(self) -> bool:
        return self._owed_since() is not None

    def close(self) -> None:
        self._closing.set()
        self._thread.shutdown()

    def reindex_all(self) -> None:
        self._defer(changelog.published_ids() | self.index.event_ids())

    def step(self) -> None:
        """Index what has been committed since the last step, or set it aside for a job."""
        changes, position = changelog.changes_since(self._position)
        urgent: set[int] = set()
        for event_ids in sorted(changes, key=len):
            if len(urgent.union(event_ids)) <= AT_ONCE:
                urgent.update(event_ids)
            else:
                self._defer(event_ids)
        self._position = position

        if urgent:
            self._index_at_once(urgent)
        finished = self._finish_job()
        if changes or finished:
            self.commit()
        if not self._job:
            self._start_job()

    def commit(self) -> None:
        self.index.commit(self._owed_since() or self._position, tidy=not self._job)
        changelog.announce_commit()

    def _owed_since(self) -> Position | None:
        return (self._job and self._job.owed_since) or self._backlog_since

    def _defer(self, event_ids: Collection[int]) -> None:
        self._backlog.update(event_ids)
        self._backlog_since = self._backlog_since or self._position

    def _index_at_once(self, event_ids: set[int]) -> None:
        event_ids = event_ids | self.index.event_ids(self.index.small_segments(len(event_ids), MERGE_AT_ONCE))
        self.index.replace(event_ids, write_segments(self.index.folder, documents_of(event_ids)))
        if self._job:
            self._job.overtaken |= event_ids

    def _start_job(self) -> None:
        event_ids = self._backlog or self.index.event_ids(self.index.segments_to_merge())
        if event_ids:
            self._job = Job(event_ids, self._thread.submit(self._write, event_ids), self._backlog_since)
        self._backlog, self._backlog_since = set(), None

    def _write(self, event_ids: set[int]) -> list[ArraySegment]:
        try:
            return write_segments(self.index.folder, _until(self._closing, event_ids))
        finally:
            connection.close()

    def _finish_job(self) -> bool:
        if not self._job or not self._job.segments.done():
            return False
        self.index.replace(self._job.event_ids, self._job.segments.result(), but=self._job.overtaken)
        self._job = None
        return True


def _until(stop: threading.Event | None, event_ids: Collection[int]) -> Iterator[Document]:
    for document in documents_of(event_ids):
        if stop and stop.is_set():
            raise Stopped
        yield document
