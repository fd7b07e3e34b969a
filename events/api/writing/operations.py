from collections.abc import Callable
from typing import Any, TypeVar

import orjson
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Body, File, FormEx, P, PathEx, UploadedFile

from events.api.errors import ApiError, BadFields
from events.api.framework import api, replies
from events.api.writing.bodies import DateChanges, EventChanges, StoredEvent, WholeEvent
from events.api.writing.callers import WritingKey
from events.api.writing.dates import write_date
from events.api.writing.edits import change_event, replace_event
from events.api.writing.pictures import add_picture
from events.api.writing.sources import existing_in_source, find_in_source
from events.api.writing.writer import Writer
from events.domain.sources import MAX_NAME_LENGTH, give_id

View = TypeVar("View", bound=Callable[..., HttpResponse])
NO_NULL = r"^[^\x00]*$"
SourceName = PathEx[str, P(max_length=MAX_NAME_LENGTH, pattern=NO_NULL, description="A name for your system.")]
SourceId = PathEx[str, P(max_length=500, pattern=NO_NULL, description="The event's id in your system.")]
IN_SOURCE = "sources/{source}/events/{path:source_id}"


def _header(name: str, description: str) -> dict[str, Any]:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string"}}


IF_MATCH = _header("If-Match", "The ETag that you last read. If the event has changed since, the answer is 412.")
IF_NONE_MATCH = _header("If-None-Match", "`*` to add the event only if it is not there. If it is, the answer is 412.")
IDEMPOTENCY_KEY = _header("Idempotency-Key", "Any text of your own. A retry with the same gets the first answer.")


def operation(
    method: str, address: str, summary: str, statuses: list[int], *headers: dict[str, Any]
) -> Callable[[View], View]:
    """Registers a view that needs a key that writes, and runs it in a transaction."""
    good = {status: None if status == 204 else StoredEvent for status in statuses}
    register = api.api_operation(
        [method],
        address,
        auth=WritingKey(),
        response=replies(good, 401, 403, 404, 412, 413, *([422] if IDEMPOTENCY_KEY in headers else [])),
        summary=summary,
        openapi_extra={"parameters": list(headers)},
    )
    return lambda view: register(transaction.atomic(view))


@operation("POST", "events", "Add an event.", [201], IDEMPOTENCY_KEY)
def event_add(request: HttpRequest, body: Body[WholeEvent]) -> HttpResponse:
    writer = Writer(request)
    content = orjson.dumps(api.parser.parse_body(request), option=orjson.OPT_SORT_KEYS)
    return writer.once(content, lambda: writer.record(writer.add(body))).response(201)


@operation("PATCH", "events/{int:id}", "Change some members of an event.", [200], IF_MATCH)
def event_change(request: HttpRequest, id: int, body: Body[EventChanges]) -> HttpResponse:
    writer = Writer(request)
    event = writer.event(id)
    return writer.change(event, lambda: change_event(event, body, writer.reach)).response()


@operation("DELETE", "events/{int:id}", "Delete an event, with its dates and pictures.", [204], IF_MATCH)
def event_delete(request: HttpRequest, id: int) -> HttpResponse:
    writer = Writer(request)
    return writer.delete(writer.event(id))


@operation("PATCH", "events/{int:id}/dates/{int:occurrence_id}", "Move, cancel or skip one date.", [200], IF_MATCH)
def date_change(request: HttpRequest, id: int, occurrence_id: int, body: Body[DateChanges]) -> HttpResponse:
    writer = Writer(request)
    event = writer.event(id)
    if not (date := event.occurrences.filter(pk=occurrence_id).first()):
        raise ApiError(404, "The event has no such date.", "occurrence_id")
    return writer.change(event, lambda: write_date(date, body, writer.reach)).response()


@operation("POST", "events/{int:id}/pictures", "Upload a picture, after the others.", [201], IF_MATCH, IDEMPOTENCY_KEY)
def picture_add(
    request: HttpRequest,
    id: int,
    file: File[UploadedFile],
    alt: FormEx[str, P(max_length=300, pattern=NO_NULL)] = "",
) -> HttpResponse:
    writer = Writer(request)
    event = writer.event(id)
    content = alt.encode() + file.read()
    return writer.once(content, lambda: writer.change(event, lambda: add_picture(event, file, alt))).response(201)


@operation(
    "PUT",
    IN_SOURCE,
    "Add or replace the event that has this id in your own system.",
    [200, 201],
    IF_MATCH,
    IF_NONE_MATCH,
)
def event_put(request: HttpRequest, source: SourceName, source_id: SourceId, body: Body[WholeEvent]) -> HttpResponse:
    writer = Writer(request)
    if (body.get("source_id") or source_id) != source_id:
        raise BadFields({"source_id": "it differs from the id in the address"})
    members = {name: value for name, value in body.items() if name != "source_id"}
    found, event = find_in_source(writer, source, source_id)
    if event:
        return writer.change(event, lambda: replace_event(event, members, writer.reach)).response()
    if not found.pk:
        found.save()
    added = writer.add(members, source=found.name, source_id=source_id)
    give_id(added, found, source_id)
    return writer.record(added).response(201)


@operation("GET", IN_SOURCE, "The event that has this id in your own system.", [200])
def event_in_source(request: HttpRequest, source: SourceName, source_id: SourceId) -> HttpResponse:
    writer = Writer(request)
    return writer.record(existing_in_source(writer, source, source_id)).response()


@operation("DELETE", IN_SOURCE, "Delete the event that has this id in your own system.", [204], IF_MATCH)
def event_delete_in_source(request: HttpRequest, source: SourceName, source_id: SourceId) -> HttpResponse:
    writer = Writer(request)
    return writer.delete(existing_in_source(writer, source, source_id))
