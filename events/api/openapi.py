"""The OpenAPI description, which is django-ninja's with the lean endpoints added from their types."""

from functools import cache
from typing import Any

import orjson
from django.http import HttpRequest
from pydantic import BaseModel, TypeAdapter

from events.api.endpoint import endpoint
from events.api.errors import Error
from events.api.events import Enrichments, EnrichQuery
from events.api.framework import api
from events.api.search import Suggestions, SuggestQuery
from events.search import SearchQuery, SearchResult
from eventsite.lib.http import base_url
from eventsite.lib.schemas import PlainSchema

ERRORS = {
    "400": "A parameter is wrong.",
    "429": "Too many requests from this address.",
    "503": "The site is starting.",
}


@endpoint
async def openapi(request: HttpRequest) -> dict[str, Any]:
    return {**_description(), "servers": [{"url": base_url(request)}]}


@cache
def _description() -> dict[str, Any]:
    replies = [SearchResult, Suggestions, Enrichments, Error]
    _, definitions = TypeAdapter.json_schemas(
        [(reply, "serialization", TypeAdapter(reply)) for reply in replies], ref_template="#/components/schemas/{model}"
    )
    calendar, rss = ({kind: {"schema": {"type": "string"}}} for kind in ("text/calendar", "application/rss+xml"))
    of_ninja = orjson.loads(orjson.dumps(api.get_openapi_schema(path_prefix="/api/"), option=orjson.OPT_NON_STR_KEYS))
    components = of_ninja["components"]
    return {
        **of_ninja,
        "paths": {
            "/api/events/search": _get(
                "event_search", "Search the published events.", _parameters(SearchQuery), _json(SearchResult)
            ),
            "/api/events/suggest": _get(
                "event_suggest", "Complete a search that is being typed.", _parameters(SuggestQuery), _json(Suggestions)
            ),
            "/api/events/enrich": _get(
                "event_enrich", "The link and pictures of each event.", _parameters(EnrichQuery), _json(Enrichments)
            ),
            "/api/events/feed.ics": _get("event_feed", "A search as a calendar.", _parameters(SearchQuery), calendar),
            "/api/events/feed.rss": _get("event_rss", "A search as RSS.", _parameters(SearchQuery), rss),
            **of_ninja["paths"],
        },
        "components": components | {"schemas": components["schemas"] | definitions["$defs"]},
    }


def _get(name: str, summary: str, parameters: list[dict[str, Any]], content: dict[str, Any]) -> dict[str, Any]:
    errors = {status: {"description": meaning, "content": _json(Error)} for status, meaning in ERRORS.items()}
    responses = {"200": {"description": summary, "content": content}, **errors}
    return {"get": {"operationId": name, "summary": summary, "parameters": parameters, "responses": responses}}


def _json(reply: type) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{reply.__name__}"}}}


def _parameters(query: type[BaseModel]) -> list[dict[str, Any]]:
    schema = query.model_json_schema(schema_generator=PlainSchema)
    return [
        {
            "name": name,
            "in": "query",
            "description": field.pop("description"),
            "required": name in schema.get("required", ()),
            "explode": False,
            "schema": field,
        }
        for name, field in schema["properties"].items()
    ]
