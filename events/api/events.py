from typing import Annotated

from django.http import HttpRequest
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from typing_extensions import TypedDict

from events.api.endpoint import ApiError, endpoint, read_parameters
from events.domain.details import EventDetails, details
from events.domain.enrichment import Enrichment, enrich
from events.search.query import MAX_LIMIT
from eventsite.lib.http import base_url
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


class Enrichments(TypedDict):
    events: list[Enrichment]


@endpoint
async def enrich_events(request: HttpRequest) -> Enrichments:
    ids = read_parameters(request, EnrichQuery).ids
    return {"events": await in_database_thread(enrich)(ids, base_url(request))}


@endpoint
async def event_details(request: HttpRequest, id: int) -> EventDetails:
    occurrence = read_parameters(request, DetailsQuery).occurrence
    if event := await in_database_thread(details)(id, base_url(request), occurrence_id=occurrence):
        return event
    if occurrence is not None:
        raise ApiError(404, "There is no such event, or it has no such date.", "occurrence")
    raise ApiError(404, "There is no such event.", "id")


@endpoint
async def unknown(request: HttpRequest) -> None:
    raise ApiError(404, "There is no such endpoint; /api/openapi.json lists them.")
