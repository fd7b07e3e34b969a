"""Any search as a calendar to subscribe to, or as RSS."""

import asyncio
import gzip
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any

import orjson
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.urls import reverse
from django.utils.cache import get_conditional_response

from events.api.endpoint import endpoint, read_parameters
from events.api.errors import ApiError
from events.exporting import rss
from events.exporting.ical import dates as calendar
from events.exporting.ical.lines import text
from events.models.changes import Change, ChangeLog
from events.search import SearchQuery, search_json
from eventsite.lib.http import base_url
from eventsite.lib.limits import Limit, client_address
from eventsite.lib.threads import in_database_thread
from eventsite.models import SiteSettings

MAX_DATES = 5000
RSS_ITEMS = 100
FEEDS_PER_ADDRESS = Limit("feed-address", count=60, seconds=60)
REFRESH = ("REFRESH-INTERVAL;VALUE=DURATION:PT1H", "X-PUBLISHED-TTL:PT1H")

# A large feed is far more work than any other request, so feeds never get all the database threads.
_building = asyncio.Semaphore(2)

Writer = Callable[[HttpRequest, list[int], str], bytes]


@endpoint
async def event_feed(request: HttpRequest) -> HttpResponse:
    # A calendar wants every date, and the soonest if there are too many.
    defaults = {"each_date": True, "limit": MAX_DATES, "sort": "date"}
    return await _feed(request, defaults, _calendar, calendar.CONTENT_TYPE)


@endpoint
async def event_rss(request: HttpRequest) -> HttpResponse:
    return await _feed(request, {"limit": RSS_ITEMS, "sort": "date"}, _rss, rss.CONTENT_TYPE)


def _calendar(request: HttpRequest, ids: list[int], name: str) -> bytes:
    headers = (text("NAME", name), text("X-WR-CALNAME", name), *REFRESH)
    return calendar.calendar_of_dates(ids, base_url(request), *headers).content


def _rss(request: HttpRequest, ids: list[int], name: str) -> bytes:
    site = base_url(request)
    return rss.rss_of_dates(
        ids, site, name, page_url=site + reverse("event-list"), feed_url=site + request.get_full_path()
    )


async def _feed(request: HttpRequest, defaults: dict[str, Any], write: Writer, content_type: str) -> HttpResponse:
    query = read_parameters(request, SearchQuery)
    query = query.model_copy(update={k: v for k, v in defaults.items() if k not in query.model_fields_set})
    if not await FEEDS_PER_ADDRESS.allow(client_address(getattr(request, "scope", {}))):
        raise ApiError(429, "Too many feeds; try again in a minute.", headers={"Retry-After": "60"})
    async with _building:
        return await in_database_thread(_respond)(request, query, write, content_type)


def _respond(request: HttpRequest, query: SearchQuery, write: Writer, content_type: str) -> HttpResponse:
    """The ETag is worked out from all that goes into the feed, so a 304 needs no feed to be built."""
    name, found = _name(query), search_json(query)
    facts = repr((base_url(request), request.get_full_path(), name, _state_of_the_catalogue()))
    etag = f'W/"{sha256(facts.encode() + found).hexdigest()[:32]}"'
    response = HttpResponse(b"", content_type, headers={"ETag": etag, "Vary": "Accept-Encoding"})
    response["Cache-Control"] = "no-cache"
    if (short := get_conditional_response(request, etag, response=response)) is not response and short:
        return short
    built = _built(etag)
    if not built.compressed:
        result = orjson.loads(found)
        body = write(request, [row["occurrence_id"] for row in result["events"]], name)
        built.total, built.compressed = result["total"], gzip.compress(body, compresslevel=2)
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response.content, response["Content-Encoding"] = built.compressed, "gzip"
    else:
        response.content = gzip.decompress(built.compressed)
    response["X-Total-Count"] = built.total
    return response


@dataclass
class _Built:
    total: int = 0
    compressed: bytes = b""


@lru_cache(maxsize=4)
def _built(etag: str) -> _Built:
    """Where a feed is kept for the next subscriber, as many calendar programs send no ETag."""
    return _Built()


def _name(query: SearchQuery) -> str:
    subjects = [query.search, query.about, *(query.tags or query.any_tags or []), query.venue, query.organiser]
    place = query.locality or query.near or ", ".join(query.places or ()) or query.country
    return " · ".join(filter(None, [SiteSettings.load().name, *subjects, place]))


def _state_of_the_catalogue() -> object:
    """It differs after any change. The count is there because the log's ids are not in the order of their commits."""
    return Change.objects.aggregate(Max("pk"), Count("pk")), list(ChangeLog.objects.values_list())
