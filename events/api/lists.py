"""The tags, venues and organisers that have published events."""

from collections import Counter
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from events.api.errors import json_response
from events.api.framework import api, replies
from events.domain.details import Address, OrganiserInfo
from events.models import Event, Occurrence, Organiser, Tag, Venue


class Page(BaseModel):
    limit: int = Field(100, ge=1, le=1000, description="Rows to return.")
    offset: int = Field(0, ge=0, le=10_000_000, description="Rows to pass over.")


class Listed(TypedDict):
    id: int
    name: str
    events: int


class ListedTag(Listed):
    aliases: list[str]


class ListedVenue(Listed, Address):
    city: str | None
    country: str | None
    step_free: bool | None


class ListedOrganiser(Listed, OrganiserInfo):
    pass


class Tags(TypedDict):
    total: int
    tags: list[ListedTag]


class Venues(TypedDict):
    total: int
    venues: list[ListedVenue]


class Organisers(TypedDict):
    total: int
    organisers: list[ListedOrganiser]


@api.get("tags", response=replies({200: Tags}), summary="The tags of published events.")
def tag_list(request: HttpRequest, page: Query[Page]) -> HttpResponse:
    return _reply("tags", Tag.objects.all(), ListedTag, page, [_Uses(Event.objects.public(), "tags")])


@api.get("venues", response=replies({200: Venues}), summary="The venues of published events and of their dates.")
def venue_list(request: HttpRequest, page: Query[Page]) -> HttpResponse:
    visiting = Occurrence.objects.public().exclude(venue=F("event__venue")).order_by()
    uses = [_Uses(Event.objects.public(), "venue"), _Uses(visiting, "venue", event="event")]
    return _reply("venues", Venue.objects.all(), ListedVenue, page, uses)


@api.get("organisers", response=replies({200: Organisers}), summary="The organisers of published events.")
def organiser_list(request: HttpRequest, page: Query[Page]) -> HttpResponse:
    uses = [_Uses(Event.objects.public(), "organiser")]
    return _reply("organisers", Organiser.objects.all(), ListedOrganiser, page, uses)


class _Uses(NamedTuple):
    """The rows whose `field` refers to a listed row. `event` is their column for the event."""

    rows: QuerySet[Any]
    field: str
    event: str = "pk"

    def exist(self) -> Exists:
        return Exists(self.rows.filter(**{self.field: OuterRef("pk")}))

    def counts(self, ids: list[int]) -> Counter[int]:
        rows = self.rows.filter(**{f"{self.field}__in": ids}).values_list(self.field)
        return Counter(dict(rows.annotate(Count(self.event, distinct=True))))


def _reply(name: str, rows: QuerySet[Any], shape: type, page: Page, uses: list[_Uses]) -> HttpResponse:
    used = rows.filter(reduce(or_, (use.exist() for use in uses))).order_by(Lower("name"), "pk")
    columns = [column for column in shape.__annotations__ if column != "events"]
    on_page = used.values(*columns)[page.offset : page.offset + page.limit]
    counts = sum((use.counts([row["id"] for row in on_page]) for use in uses), Counter[int]())
    listed = [
        {column: None if value == "" else value for column, value in row.items()} | {"events": counts[row["id"]]}
        for row in on_page
    ]
    return json_response({"total": used.count(), name: listed})
