"""An event as a writing program sees it, and the ETag of that version."""

from hashlib import blake2b
from typing import Any, NamedTuple, Self

import orjson
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.utils.http import parse_etags

from events.api.errors import ApiError, json_response
from events.domain.changes import snapshot
from events.exporting.entries import Entry
from events.exporting.rows import row_of, to_json
from events.models import Event, Recurrence

# The ORM takes longer to list the columns than PostgreSQL to read them.
_EVENT = "SELECT * FROM events_event WHERE id = %s"


class Record(NamedTuple):
    members: dict[str, Any]
    etag: str

    @classmethod
    def of(cls, id: int, base_url: str, state: dict[str, Any] | None = None, written: Event | None = None) -> Self:
        """A writer passes what it has at hand: the snapshot, and the event with its venue and organiser."""
        state = state or snapshot(id)  # First, so that the ETag is never newer than the members.
        if not (state and (event := next(iter(Event.objects.raw(_EVENT, [id])), None))):
            raise ApiError(404, "There is no such event.", "id")
        if written:
            event.venue, event.organiser = written.venue, written.organiser
        row = row_of(_entry(event, state), base_url)
        own_id = {"source_id": row.pop("id")} if "id" in row else {}
        return cls(orjson.loads(to_json({"id": id, **row, **own_id})), etag_of(state))

    @property
    def headers(self) -> dict[str, str]:
        return {"ETag": self.etag, "Cache-Control": "private, no-store", "Access-Control-Expose-Headers": "*"}

    def response(self, status: int = 200) -> HttpResponse:
        location = {"Location": f"/api/events/{self.members['id']}"} if status == 201 else {}
        return json_response(self.members, status, self.headers | location)


def _entry(event: Event, state: dict[str, Any]) -> Entry:
    """The snapshot has the tags, and tells which other parts there are to read."""
    entry = Entry(event, list(event.occurrences.all()), sorted(state["tags"] or (), key=str.casefold))
    prefetch_related_objects([date for date in entry.dates if date.venue_id], "venue")
    if state["pictures"]:
        entry.pictures = list(event.pictures.all())
    if state["rule"] and (recurrence := Recurrence.objects.filter(event=event).first()):
        entry.follow(recurrence)
    return entry


def etag_of(state: dict[str, Any]) -> str:
    return f'"{blake2b(orjson.dumps(state), digest_size=12).hexdigest()}"'


def check_conditions(request: HttpRequest, state: dict[str, Any] | None) -> None:
    """`state` is None for an event that is not there yet."""
    if (wanted := request.headers.get("If-Match")) is not None and not _matches(wanted, state):
        raise ApiError(412, "The event has changed since that ETag was read. Read it again.", "If-Match")
    if (unwanted := request.headers.get("If-None-Match")) and _matches(unwanted, state):
        raise ApiError(412, "The event is there already.", "If-None-Match")


def _matches(header: str, state: dict[str, Any] | None) -> bool:
    """A proxy that compresses replies marks their ETags as weak, so those count too."""
    etags = {etag.removeprefix("W/") for etag in parse_etags(header)}
    return bool(state and etags & {"*", etag_of(state)})
