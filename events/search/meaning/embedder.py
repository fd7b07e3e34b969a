"""Gives every published event a vector, and follows the change log to keep them right. Edits go before the backlog."""

import fcntl
import logging
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain, islice

import numpy as np
from django.db import connection
from django.db.models import Min, Q
from django.utils import timezone

from events.models import Event
from events.models.changes import CHANNEL
from events.search import changelog
from events.search.meaning import store, texts
from events.search.meaning.texts import Source
from eventsite.domain import embeddings
from eventsite.lib import encoder

KIND = "event"
URGENT, READ_AT_ONCE, ENCODED_AT_ONCE = 50, 500, 8
IDLE_SECONDS = RETRY_SECONDS = 0.25
PUBLISH_SECONDS = 1
SHIFT_SECONDS = 12 * 60 * 60  # After that it starts afresh, which clears out what is no longer used.

logger = logging.getLogger(__name__)


class Embedder:
    def __init__(self) -> None:
        self._status = encoder.status()
        self._position = changelog.current_position()
        self._tags = texts.tags_in_use()
        self._unread = _in_order_of_need(changelog.published_ids())
        self._unencoded: dict[int, Source] = {}
        tag_sources = texts.tag_sources(self._tags)
        self._writer = store.VectorWriter.open(self._status.model, [*self._unread, *tag_sources])
        self._compare(tag_sources)
        self._publish()

    @property
    def waiting(self) -> int:
        return len(self._unread) + len(self._unencoded)

    def can_go_on(self) -> bool:
        return self._status == encoder.status() and self._writer.is_in_place()

    def step(self) -> None:
        changes, self._position = changelog.changes_since(self._position)
        has_news = bool(changes or self.waiting)
        if changes:
            self._take_in(changes)
        if self._unread and not self._unencoded:
            self._compare(texts.event_sources(self._unread[:READ_AT_ONCE]))
            del self._unread[:READ_AT_ONCE]
        self._add(dict(islice(self._unencoded.items(), ENCODED_AT_ONCE)))
        if has_news and (changes or not self.waiting or time.monotonic() > self._published_at + PUBLISH_SECONDS):
            self._publish()

    def _take_in(self, changes: list[list[int]]) -> None:
        urgent: set[int] = set()
        later: set[int] = set()
        for ids in sorted(changes, key=len):
            (urgent if len(urgent.union(ids)) <= URGENT else later).update(ids)
        if later:
            self._unread = _in_order_of_need(later.union(self._unread))
        self._tags = texts.tags_in_use()
        for id in urgent | later:
            self._unencoded.pop(id, None)
        self._compare(texts.event_sources(urgent) | texts.tag_sources(self._tags))

    def _compare(self, sources: dict[int, Source]) -> None:
        """Of those whose vector is missing or outdated, add what PostgreSQL has, and put the rest first in line."""
        stale = {id: each for id, each in sources.items() if self._writer.fingerprints.get(id) != each.fingerprint}
        missing = embeddings.missing(KIND, [text for source in stale.values() for text in source.texts])
        self._add({id: source for id, source in stale.items() if missing.isdisjoint(source.texts)})
        self._unencoded = {
            id: source for id, source in stale.items() if not missing.isdisjoint(source.texts)
        } | self._unencoded

    def _add(self, sources: dict[int, Source]) -> None:
        if sources:
            pairs = embeddings.vectors(KIND, [text for source in sources.values() for text in source.texts])
            vectors = pairs[::2] + pairs[1::2]
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            self._writer.add({id: source.fingerprint for id, source in sources.items()}, vectors)
            for id in sources:
                self._unencoded.pop(id, None)

    def _publish(self) -> None:
        self._writer.publish(tags=self._tags, position=self._position, waiting=self.waiting)
        self._published_at = time.monotonic()


def run(stop: threading.Event) -> None:
    """Work until told to stop, outliving any fault of the model, the database or the disk."""
    last_fault = ""
    while not stop.wait(RETRY_SECONDS):
        try:
            if encoder.is_ready():
                with _turn():
                    _follow(stop)
        except (encoder.Unavailable, changelog.LostPosition):
            pass
        except Exception as error:
            if repr(error) != last_fault:
                logger.error("Search by meaning will keep trying after this fault: %r", error)
            last_fault = repr(error)
        finally:
            connection.close()


def catch_up() -> None:
    """Give every published event its vector now. For where no site is running."""
    with _turn():
        embedder = Embedder()
        while embedder.waiting:
            embedder.step()


def prune() -> None:
    embeddings.prune(KIND, _texts_in_use())


def _follow(stop: threading.Event) -> None:
    ends_at = time.monotonic() + SHIFT_SECONDS
    with changelog.listening(CHANNEL) as listener:
        embedder = Embedder()
        while not stop.is_set() and embedder.can_go_on():
            try:
                embedder.step()
            except encoder.Busy:
                stop.wait(RETRY_SECONDS)
            if time.monotonic() > ends_at:
                prune()
                return
            changelog.wait(listener, 0 if embedder.waiting else IDLE_SECONDS)


def _in_order_of_need(ids: Collection[int]) -> list[int]:
    """Upcoming events first, and of those the soonest."""
    ahead = Q(occurrences__end_date__gte=timezone.localdate()) | Q(occurrences__start_date__gte=timezone.localdate())
    events = Event.objects.public().among(ids).annotate(next=Min("occurrences__start_date", filter=ahead))
    return list(events.order_by("next", "-id").values_list("id", flat=True))


def _texts_in_use() -> Iterator[str]:
    ids = list(changelog.published_ids())
    batches = (texts.event_sources(ids[start : start + READ_AT_ONCE]) for start in range(0, len(ids), READ_AT_ONCE))
    for sources in chain(batches, [texts.tag_sources(texts.tags_in_use())]):
        for source in sources.values():
            yield from source.texts


@contextmanager
def _turn() -> Iterator[None]:
    """One embedder for each data folder. The lock lies beside the vectors' folder, which may be deleted."""
    with store.folder().with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
