import asyncio

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from events.api.errors import ApiError
from events.api.following.pages import ChangesPage, Cursor, CursorGone, page_after
from events.api.framework import api, replies
from eventsite.lib.http import base_url
from eventsite.lib.threads import in_database_thread

MAX_CHANGES = 1000
GONE = "since: this cursor is over 30 days old, or from before a restore. Empty your copy, and begin again without it."

# A full page is far more work than a search, so followers never get all the database threads.
_reading = asyncio.Semaphore(2)


class ChangesQuery(BaseModel):
    since: str = Field("", max_length=100, description="The last reply's `cursor`. Leave it out to get every event.")
    limit: int = Field(MAX_CHANGES, ge=1, le=MAX_CHANGES, description="The most changes to return.")


@api.get(
    "events/changes",
    response=replies({200: ChangesPage}, 410),
    summary="The published events that have changed, and those that have been removed.",
)
async def event_changes(request: HttpRequest, query: Query[ChangesQuery]) -> HttpResponse:
    try:
        since = Cursor.parse(query.since) if query.since else None
    except ValueError:
        raise ApiError(400, "since: give the `cursor` of an earlier reply, unchanged", "since") from None
    try:
        async with _reading:
            page = await in_database_thread(page_after)(since, query.limit, base_url(request))
    except CursorGone:
        raise ApiError(410, GONE, "since") from None
    return HttpResponse(page, "application/json", headers={"Cache-Control": "no-cache"})
