"""Any search as a calendar to subscribe to."""

import asyncio

from django.http import HttpRequest, HttpResponse

from events.api.endpoint import endpoint, read_parameters
from events.api.errors import ApiError
from events.exporting.ical.dates import calendar_of_dates
from events.exporting.ical.lines import text
from events.search import SearchQuery, search
from eventsite.lib.http import base_url
from eventsite.lib.limits import Limit, client_address
from eventsite.lib.threads import in_database_thread
from eventsite.models import SiteSettings

MAX_DATES = 5000
FEEDS_PER_ADDRESS = Limit("feed-address", count=60, seconds=60)
REFRESH = ("REFRESH-INTERVAL;VALUE=DURATION:PT1H", "X-PUBLISHED-TTL:PT1H")

# A large feed is far more work than any other request, so feeds never get all the database threads.
_building = asyncio.Semaphore(2)


@endpoint
async def event_feed(request: HttpRequest) -> HttpResponse:
    query = read_parameters(request, SearchQuery)
    if not await FEEDS_PER_ADDRESS.allow(client_address(getattr(request, "scope", {}))):
        raise ApiError(429, "Too many feeds; try again in a minute.", headers={"Retry-After": "60"})
    async with _building:
        return await in_database_thread(_feed)(query, base_url(request))


def _feed(query: SearchQuery, base_url: str) -> HttpResponse:
    # A calendar wants every date, and the soonest if there are too many.
    defaults = {"each_date": True, "limit": MAX_DATES, "sort": "date"}
    result = search(query.model_copy(update={k: v for k, v in defaults.items() if k not in query.model_fields_set}))
    subjects = [query.search, *(query.tags or query.any_tags or []), query.venue, query.organiser]
    place = query.locality or query.near or ", ".join(query.places or ()) or query.country
    name = " · ".join(filter(None, [SiteSettings.load().name, *subjects, place]))
    ids = [row["occurrence_id"] for row in result["events"]]
    response = calendar_of_dates(ids, base_url, text("NAME", name), text("X-WR-CALNAME", name), *REFRESH)
    response["X-Total-Count"] = result["total"]
    return response
