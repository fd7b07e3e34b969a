"""The indexer: the only writer of a data folder's index, chosen by a file lock."""

import fcntl
import gc
import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from events.models.changes import CHANNEL
from events.search import changelog
from events.search.changelog import LostPosition, renew_identity
from events.search.index import store
from events.search.index.store import DamagedIndex, Position
from events.search.index.writable import WritableIndex
from events.search.indexer.follower import Follower, Stopped, build

__all__ = ["catch_up", "rebuild", "renew_identity", "run"]

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.5
BUSY_SECONDS = 0.02
RETRY_SECONDS = 1
PRUNE_SECONDS = 3600
# At its default threshold the garbage collector takes a sixth of a build, though documents hold no cycles to free.
OBJECTS_PER_COLLECTION = 100_000


def run(stop: threading.Event) -> None:
    """Follow the change log until told to stop, outliving any fault of the database or the disk."""
    # While a job's thread runs, indexing a small change waits for the GIL after each query: by default 5 ms each time.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    last_fault = ""
    while not stop.is_set():
        try:
            with _as_writer() as is_writer:
                if is_writer:
                    _follow(stop)
            stop.wait(BUSY_SECONDS)
        except (Stopped, DamagedIndex, LostPosition):
            stop.wait(BUSY_SECONDS)
        except Exception as error:
            if repr(error) != last_fault:
                logger.error("The indexer will keep trying after this fault: %r", error)
            last_fault = repr(error)
            stop.wait(RETRY_SECONDS)
        finally:
            connection.close()


def catch_up() -> None:
    """Return once all that is committed is in the index, doing the work here unless an indexer is running."""
    goal = changelog.current_position()
    while True:
        with _as_writer() as is_writer:
            if is_writer:
                with closing(Follower(_open_or_build())) as follower:
                    follower.step()
                    while follower.is_busy:
                        time.sleep(BUSY_SECONDS)
                        follower.step()
                return
        if _index_has_reached(goal):
            return
        time.sleep(BUSY_SECONDS)


def rebuild() -> None:
    """Index everything afresh, here or by asking the running indexer. The old index serves meanwhile."""
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    request = _beside_index("rebuild")
    request.touch()
    while request.exists():
        with _as_writer() as is_writer:
            if is_writer:
                build(settings.INDEX_DIR)
                request.unlink(missing_ok=True)
                return
        time.sleep(BUSY_SECONDS)


def _follow(stop: threading.Event) -> None:
    request = _beside_index("rebuild")
    with changelog.listening(CHANNEL) as listener, closing(Follower(_open_or_build(stop))) as follower:
        rebuilding = False
        prune_at = check_at = 0.0
        while not stop.is_set():
            if not rebuilding and request.exists():
                follower.reindex_all()
                rebuilding = True
            follower.step()
            if rebuilding and not follower.is_behind:
                request.unlink(missing_ok=True)
                rebuilding = False
            if time.monotonic() > check_at:
                follower.index.check()
                check_at = time.monotonic() + IDLE_SECONDS
            if time.monotonic() > prune_at:
                follower.commit()
                changelog.prune()
                prune_at = time.monotonic() + PRUNE_SECONDS
            changelog.wait(listener, BUSY_SECONDS if follower.is_busy else IDLE_SECONDS)


def _open_or_build(stop: threading.Event | None = None) -> WritableIndex:
    try:
        index = WritableIndex.open(settings.INDEX_DIR)
        if index.last_commit.is_outdated:
            raise DamagedIndex("it was made before an upgrade")
        changelog.withdrawn_since(index.last_commit.position)
    except (DamagedIndex, LostPosition) as reason:
        if settings.INDEX_DIR.exists():
            logger.warning("Rebuilding the search index: %s.", reason)
        return build(settings.INDEX_DIR, stop)
    # An indexer that died may have left half-written segments, perhaps on a disk that they filled.
    store.remove_unused_files(index.folder, index.last_commit.segments)
    return index


def _index_has_reached(goal: Position) -> bool:
    with suppress(DamagedIndex):
        return changelog.has_reached(store.read_commit(settings.INDEX_DIR).position, goal)
    return False


@contextmanager
def _as_writer() -> Iterator[bool]:
    with _beside_index("lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            acquired = False
        else:
            acquired = True
        yield acquired


def _beside_index(suffix: str) -> Path:
    """Not inside the index folder, which may be deleted at any time."""
    return Path(f"{settings.INDEX_DIR}.{suffix}")
