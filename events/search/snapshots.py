"""Gives searches the latest snapshot of the index.

In a web worker a thread loads each new commit, and hides withdrawn events without waiting for the indexer, so the
event loop does neither. It sleeps until PostgreSQL notifies it of either, and polls slowly in case a notification is
lost. Any other process looks for a new commit when it searches.
"""

import logging
import threading
import time
from typing import NoReturn

import numpy as np
from django.conf import settings
from django.db import connection

from events import places
from events.models.changes import CHANNEL
from events.search import changelog
from events.search.errors import IndexNotReady
from events.search.index import store
from events.search.index.segment import SegmentReader
from events.search.index.snapshot import Snapshot
from events.search.index.store import Commit, DamagedIndex

logger = logging.getLogger(__name__)

POLL_SECONDS = 2
RETRY_SECONDS = 0.2
LARGE_BLOCK_BYTES = 16_000_000


class SnapshotSource:
    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._withdrawn: set[int] = set()
        self._readers: dict[str, SegmentReader] = {}
        self._damaged: Commit | None = None
        self._watched = False
        self._lock = threading.Lock()

    def current(self) -> Snapshot:
        if not self._watched and self._is_stale():
            with self._lock:
                self._load()
        if self._snapshot is None:
            raise IndexNotReady("The search index is being built.")
        return self._snapshot

    def forget(self) -> None:
        self._snapshot, self._readers = None, {}

    def watch(self) -> None:
        if not self._watched:
            self._watched = True
            threading.Thread(target=self._watch, name="index-watcher", daemon=True).start()

    def _watch(self) -> NoReturn:
        while True:
            try:
                with changelog.listening(CHANNEL, changelog.INDEXED_CHANNEL) as listener:
                    notified: set[str] = set()
                    while True:
                        if notified != {changelog.INDEXED_CHANNEL}:
                            self._hide_withdrawn()
                        self._load()
                        notified = changelog.wait(listener, POLL_SECONDS)
            except Exception as error:  # The last snapshot keeps serving while the database is away.
                logger.info("Cannot follow the index just now: %r", error)
                time.sleep(RETRY_SECONDS)

    def _is_stale(self) -> bool:
        return self._snapshot is None or not self._snapshot.commit.is_latest()

    def _load(self) -> None:
        if not self._is_stale() or (self._damaged and self._damaged.is_latest()):
            return
        commit = None
        try:
            commit = store.read_commit(settings.INDEX_DIR)
            for segment in commit.segments:
                if segment.segid not in self._readers:
                    self._readers[segment.segid] = SegmentReader(settings.INDEX_DIR, segment)
                    if segment.full:
                        self._hide_withdrawn()  # Checking large segments takes longer than a withdrawal may wait.
        except DamagedIndex:
            self._damaged = commit  # The indexer is replacing it, or soon will.
            return
        self._readers = {segment.segid: self._readers[segment.segid] for segment in commit.segments}
        self._serve(commit, list(self._readers.values()))

    def _hide_withdrawn(self) -> None:
        if self._snapshot:
            self._serve(self._snapshot.commit, self._snapshot.readers)

    def _serve(self, commit: Commit, readers: list[SegmentReader]) -> None:
        withdrawn = _withdrawn(commit, readers) if self._watched else set()
        if not self._snapshot or self._snapshot.commit is not commit or withdrawn != self._withdrawn:
            snapshot = Snapshot(commit, readers, withdrawn)
            # Joining a column takes milliseconds in a large catalogue, which the next search should not wait for.
            for name in list(self._snapshot.columns) if self._snapshot and self._watched else ():
                snapshot.columns[name]
            self._snapshot, self._withdrawn = snapshot, withdrawn


def _withdrawn(commit: Commit, readers: list[SegmentReader]) -> set[int]:
    try:
        return changelog.withdrawn_since(commit.position)
    except changelog.LostPosition:
        return {each for reader in readers for each in reader.arrays["event"].tolist()} - changelog.published_ids()
    finally:
        connection.close()


source = SnapshotSource()


def start_serving() -> None:
    """Call once in a web worker, to have a thread keep its view of the index up to date."""
    places.country_name("GB")  # Opens the gazetteer before the first visitor needs it.
    # After one large block is freed, glibc keeps freed memory. Otherwise each search pages its arrays in afresh.
    np.empty(LARGE_BLOCK_BYTES, np.uint8)
    source.watch()


def is_ready() -> bool:
    try:
        source.current()
    except IndexNotReady:
        return False
    return True


def is_current() -> bool:
    """Whether searches here already see everything that is committed. This one does use the database."""
    return is_ready() and changelog.has_reached(source.current().commit.position, changelog.current_position())
