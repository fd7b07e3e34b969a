from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from events import search
from events.api.endpoint import endpoint, read_parameters
from events.search import SearchQuery


class SuggestQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    prefix: str = Field("", max_length=200, description="What has been typed so far.")
    limit: int = Field(10, ge=1, le=50, description="Suggestions to return.")


class Suggestions(TypedDict):
    suggestions: list[str]


@endpoint
async def search_events(request: HttpRequest) -> HttpResponse:
    query = read_parameters(request, SearchQuery)
    await search.prepare(query)
    return HttpResponse(search.search_json(query), "application/json")


@endpoint
async def suggest(request: HttpRequest) -> Suggestions:
    query = read_parameters(request, SuggestQuery)
    return {"suggestions": search.suggest(query.prefix, query.limit)}
