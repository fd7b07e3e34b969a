"""What a program sends and gets back: the members of a JSON export."""

from typing import Annotated, Any, Literal, Required

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from events.api.writing.values import ONE_OR_MANY, Age, Amount, Column, Country, Currency, Language, Moment, Text
from events.domain.tags import MAX_TAGS
from events.models import Event, Occurrence, Organiser, Picture, Recurrence, Tag, Venue
from events.schedule import MAX_DATES

MAX_PICTURES = 50
Status = Literal["scheduled", "postponed", "cancelled"]
_strictly = with_config(ConfigDict(extra="forbid", coerce_numbers_to_str=True))


@_strictly
class Where(TypedDict, total=False):
    venue: Annotated[str | None, Column(Venue, "name", optional=True)]
    street: Annotated[str | None, Column(Venue, "street")]
    postcode: Annotated[str | None, Column(Venue, "postcode")]
    city: Annotated[str | None, Column(Venue, "city")]
    region: Annotated[str | None, Column(Venue, "region")]
    country: Country
    latitude: Annotated[float, Field(ge=-90, le=90)] | None
    longitude: Annotated[float, Field(ge=-180, le=180)] | None
    access_notes: Annotated[Text | None, Column(Venue, "access_notes")]
    venue_step_free: bool | None


@_strictly
class _Date(Where, total=False):
    end: Moment | None
    skipped: Annotated[bool | None, Column(Occurrence, "skipped", optional=True)]
    status: Annotated[Status | None, Column(Occurrence, "status", optional=True)]
    title: Annotated[str | None, Column(Occurrence, "title")]
    note: Annotated[str | None, Column(Occurrence, "note")]


@_strictly
class DateChanges(_Date, total=False):
    """What differs on one date. Members that are left out stay as they are."""

    start: Moment


@_strictly
class ListedDate(DateChanges, total=False):
    """A further date, or with `original` one of the series: the start that the rule gives it."""

    original: Moment


@_strictly
class _Event(Where, total=False):
    end: Moment | None
    time_zone: Annotated[str | None, Column(Event, "time_zone", optional=True)]
    rule: Annotated[str | None, Column(Recurrence, "rule", optional=True)]
    dates: Annotated[list[ListedDate], Field(max_length=2 * MAX_DATES), ONE_OR_MANY]
    place_note: Annotated[str | None, Column(Event, "place_note")]
    step_free: bool | None
    attendance: Annotated[Literal["in_person", "online", "both"] | None, Column(Event, "attendance", optional=True)]
    description: Annotated[Text | None, Column(Event, "description")]
    tags: Annotated[list[Annotated[str, Column(Tag, "name")]], Field(max_length=MAX_TAGS), ONE_OR_MANY]
    url: Annotated[str | None, Column(Event, "url")]
    image: Annotated[list[Annotated[str, Column(Picture, "remote_url")]], Field(max_length=MAX_PICTURES), ONE_OR_MANY]
    image_alt: Annotated[list[Annotated[str, Column(Picture, "alt")]], Field(max_length=MAX_PICTURES), ONE_OR_MANY]
    price: Annotated[Literal["unknown", "free", "paid"] | None, Column(Event, "price", optional=True)]
    price_min: Annotated[Amount | None, Column(Event, "price_min")]
    price_max: Annotated[Amount | None, Column(Event, "price_max")]
    currency: Annotated[Currency | None, Column(Event, "currency")]
    price_note: Annotated[str | None, Column(Event, "price_note")]
    booking_url: Annotated[str | None, Column(Event, "booking_url")]
    sold_out: Annotated[bool | None, Column(Event, "sold_out", optional=True)]
    organiser: Annotated[str | None, Column(Organiser, "name", optional=True)]
    organiser_email: Annotated[str | None, Column(Organiser, "email")]
    organiser_phone: Annotated[str | None, Column(Organiser, "phone")]
    organiser_url: Annotated[str | None, Column(Organiser, "url")]
    organiser_time_zone: Annotated[str | None, Column(Organiser, "time_zone")]
    languages: Annotated[list[Language], Field(max_length=50), ONE_OR_MANY]
    age_min: Age | None
    age_max: Age | None
    status: Annotated[Status | None, Column(Event, "status", optional=True)]
    published: bool  # Never null, which could be taken either way.
    featured: Annotated[bool | None, Column(Event, "featured", optional=True)]
    extra: dict[Text, Text] | None
    source_id: Annotated[str | None, Column(Event, "source_id")]


_Title = Annotated[str, Column(Event, "title")]
_Ignored = Annotated[Any, Field(description="Read-only, and ignored.")]


@_strictly
class _Sent(_Event, total=False):
    id: _Ignored
    uid: _Ignored
    updated: _Ignored


@_strictly
class WholeEvent(_Sent):
    """An event. It is published unless `published` is false."""

    title: _Title
    start: Moment


@_strictly
class EventChanges(_Sent, total=False):
    """Members that are left out stay as they are, and null empties one."""

    title: _Title
    start: Moment


class StoredEvent(_Event, total=False):
    """An event as it can be sent again. Empty members are left out."""

    id: Required[int]
    uid: Required[str]
    updated: Required[str]
    title: Required[str]
    start: Moment
