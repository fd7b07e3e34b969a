"""What an import adds and replaces, written down as it goes, so that it can be undone."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import orjson
import zstandard

from events.importing.bulk import array, query
from events.importing.writer.merge import Merge
from events.models.imports import ImportRun, JournalPage, Source


class OriginRow(NamedTuple):
    id: int
    source_id: int
    event_id: int
    key: int | None
    fingerprint: int
    digest: int
    content: str
    withdrawn: bool
    is_guest: bool
    has_left: bool
    clashes: str


def origin_rows(ids: Iterable[int], by: str = "id") -> list[OriginRow]:
    sql = f"SELECT {', '.join(OriginRow._fields)} FROM events_origin WHERE {by} = ANY(%s::bigint[])"
    return list(map(OriginRow._make, query(sql, array(ids))))


class Journal:
    """A page may have these members.

    added       the ids of new events
    linked      the ids of known events that got an origin of this source
    changes     an event's id, a part, its old value and its new one
    origins     rows as they were, before they were changed or deleted
    catalogue   the ids of new venues, organisers and tags, and of venues whose step-free access was filled in
    """

    def __init__(self, source: Source, name: str, *, is_kept: bool) -> None:
        self.run = ImportRun(source=source, name=name[:300])
        self._is_kept = is_kept
        # A wide window, as a text stands both among a page's changes and among its origins.
        settings = zstandard.ZstdCompressionParameters.from_level(1, window_log=23, hash_log=18)
        self._compressor = zstandard.ZstdCompressor(compression_params=settings)

    def note(self, **page: Any) -> None:
        if self._is_kept and any(page.values()):
            if not self.run.pk:
                self.run.save()
            data = self._compressor.compress(orjson.dumps(page, default=tuple, option=orjson.OPT_NON_STR_KEYS))
            query("INSERT INTO events_journalpage (run_id, data) VALUES (%s, %b)", self.run.pk, data)


def changes_of(merges: dict[int, Merge]) -> list[tuple[int, str, Any, Any]]:
    return [
        (pk, part, merge.here.value(part), value)
        for pk, merge in merges.items()
        for part, value in merge.values.items()
    ]


def pages_of(run: ImportRun) -> Iterator[dict[str, Any]]:
    """The last first."""
    for pk in list(run.pages.order_by("-pk").values_list("pk", flat=True)):
        yield orjson.loads(zstandard.decompress(JournalPage.objects.get(pk=pk).data))
