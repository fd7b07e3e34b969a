"""An event as a writing program sees it, and the ETag of that version."""

from hashlib import blake2b
from typing import Any, NamedTuple, Self

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.http import parse_etags

from events.api.errors import ApiError, json_response
from events.exporting.entries import load
from events.exporting.rows import row_of, to_json
from events.models import Event, Occurrence


class Record(NamedTuple):
    members: dict[str, Any]
    etag: str
    """A hash of the members, so that any writer changes it, plain SQL included."""

    @classmethod
    def of(cls, id: int, base_url: str) -> Self:
        if not (entries := load(Event.objects.filter(pk=id), Occurrence.objects.filter(event=id))):
            raise ApiError(404, "There is no such event.", "id")
        row = row_of(entries[0], base_url)
        own_id = {"source_id": row.pop("id")} if "id" in row else {}
        text = to_json({"id": id, **row, **own_id})
        return cls(orjson.loads(text), f'"{blake2b(text, digest_size=12).hexdigest()}"')

    @property
    def headers(self) -> dict[str, str]:
        return {"ETag": self.etag, "Cache-Control": "private, no-store"}

    def response(self, status: int = 200) -> HttpResponse:
        location = {"Location": f"/api/events/{self.members['id']}"} if status == 201 else {}
        return json_response(self.members, status, self.headers | location)

    def differences(self, other: Self) -> list[str]:
        return [name for name in self.members | other.members if self.members.get(name) != other.members.get(name)]


def check_if_match(request: HttpRequest, current: Record | None) -> None:
    """A proxy that compresses replies marks their ETags as weak, so those count too."""
    if (header := request.headers.get("If-Match")) is None:
        return
    etags = {etag.removeprefix("W/") for etag in parse_etags(header)}
    if not current or etags.isdisjoint({"*", current.etag}):
        raise ApiError(412, "The event has changed since that ETag was read. Read it again.", "If-Match")
