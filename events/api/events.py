from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from typing_extensions import TypedDict

from events.api.endpoint import READING, endpoint, guarded, read_parameters
from events.api.errors import ApiError, json_response
from events.api.framework import api, replies
from events.api.writing.bodies import StoredEvent
from events.api.writing.callers import WritingKey, events_of_caller
from events.api.writing.records import Record
from events.domain.details import EventDetails, details
from events.domain.enrichment import Enrichment, enrich
from events.search.query import MAX_LIMIT
from eventsite.lib.http import base_url
from eventsite.lib.lean import lean
from eventsite.lib.threads import in_database_thread

LARGEST_ID = 2**63 - 1


class EnrichQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ids: Annotated[
        list[Annotated[int, Field(ge=-LARGEST_ID, le=LARGEST_ID)]],
        Field(min_length=1, max_length=MAX_LIMIT, description="Event ids."),
        BeforeValidator(lambda ids: [id for id in ids.split(",") if id.strip()]),
    ]


class DetailsQuery(BaseModel):
    occurrence: int | None = Field(
        None, ge=0, le=LARGEST_ID, description="The `occurrence_id` of the date to describe. By default, the next."
    )


class DetailsForCaller(EventDetails, total=False):
    """An event's details. The last three members are only for a key that may change it."""

    published: bool
    source_id: str | None
    record: StoredEvent


class Enrichments(TypedDict):
    events: list[Enrichment]


@endpoint
async def enrich_events(request: HttpRequest) -> Enrichments:
    ids = read_parameters(request, EnrichQuery).ids
    return {"events": await in_database_thread(enrich)(ids, base_url(request))}


@api.get(
    "events/{int:id}",
    response=replies({200: DetailsForCaller}, 404),
    summary="Everything public about one event, with its dates.",
    description="With a key that may change it, a draft too, and also `published`, `source_id`, `record` and an ETag.",
    openapi_extra={"security": [{}, {WritingKey.__name__: []}]},
)
async def event_details(request: HttpRequest, id: int, query: Query[DetailsQuery]) -> HttpResponse:
    return await in_database_thread(_details)(request, id, query.occurrence)


def _details(request: HttpRequest, id: int, occurrence: int | None) -> HttpResponse:
    # The record is read first, so that its ETag is never newer than what the caller sees.
    own = Record.of(id, base_url(request)) if events_of_caller(request).filter(pk=id).exists() else None
    if not (event := details(id, base_url(request), occurrence_id=occurrence, drafts=own is not None)):
        if occurrence is not None:
            raise ApiError(404, "There is no such event, or it has no such date.", "occurrence")
        raise ApiError(404, "There is no such event.", "id")
    if not own:
        return json_response(event)
    private = {"published": own.members["published"], "source_id": own.members.get("source_id"), "record": own.members}
    return json_response(event | private, headers=own.headers)


async def _refuse(request: HttpRequest) -> None:
    raise ApiError(404, "There is no such endpoint; /api/openapi.json lists them.")


unknown = lean(guarded(_refuse, [*READING, "POST", "PUT", "PATCH", "DELETE"]))
