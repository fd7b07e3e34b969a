"""An event as a writing program sees it, and the ETag of that version."""

from hashlib import blake2b
from typing import Any, NamedTuple, Self

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.http import parse_etags

from events.api.errors import ApiError, json_response
from events.domain.changes import snapshot
from events.exporting.entries import load
from events.exporting.rows import row_of, to_json
from events.models import Event, Occurrence


class Record(NamedTuple):
    members: dict[str, Any]
    etag: str

    @classmethod
    def of(cls, id: int, base_url: str, state: dict[str, Any] | None = None) -> Self:
        etag = etag_of(state or snapshot(id))  # First, so that it is never newer than the members.
        if not (entries := load(Event.objects.filter(pk=id), Occurrence.objects.filter(event=id))):
            raise ApiError(404, "There is no such event.", "id")
        row = row_of(entries[0], base_url)
        own_id = {"source_id": row.pop("id")} if "id" in row else {}
        return cls(orjson.loads(to_json({"id": id, **row, **own_id})), etag)

    @property
    def headers(self) -> dict[str, str]:
        return {"ETag": self.etag, "Cache-Control": "private, no-store"}

    def response(self, status: int = 200) -> HttpResponse:
        location = {"Location": f"/api/events/{self.members['id']}"} if status == 201 else {}
        return json_response(self.members, status, self.headers | location)


def etag_of(state: dict[str, Any]) -> str:
    return f'"{blake2b(orjson.dumps(state), digest_size=12).hexdigest()}"'


def check_if_match(request: HttpRequest, state: dict[str, Any] | None) -> None:
    """A proxy that compresses replies marks their ETags as weak, so those count too."""
    if (header := request.headers.get("If-Match")) is None:
        return
    etags = {etag.removeprefix("W/") for etag in parse_etags(header)}
    if not state or etags.isdisjoint({"*", etag_of(state)}):
        raise ApiError(412, "The event has changed since that ETag was read. Read it again.", "If-Match")
