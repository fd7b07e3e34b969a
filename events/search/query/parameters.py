"""The one description of a search: it validates REST parameters and yields the tool's and the API's schemas."""

import re
from dataclasses import dataclass
from datetime import date, time
from typing import Annotated, Self

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from events.search.query.values import (
    MAX_LIMIT,
    MAX_OFFSET,
    Age,
    Ages,
    Amount,
    Clock,
    Currency,
    Days,
    Name,
    Names,
    Order,
    Places,
    Radius,
    Weekdays,
    Words,
    Zone,
)
from eventsite.lib.schemas import list_parameters

_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}([-_]\w+)*")


@dataclass(frozen=True, eq=False)
class Shown:
    """How a visitor sees a parameter."""

    label: StrOrPromise
    condition: str | None = None
    """Parameters of one condition are replaced, dropped and widened together."""


class SearchQuery(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, use_attribute_docstrings=True)

    search: Annotated[Words | None, Shown(_("Words"), "topic")] = None
    """Topic words, all required. Supports "a phrase", -not and a OR b."""
    about: Annotated[Words | None, Shown(_("About"), "topic")] = None
    """A wish, mood or topic in the visitor's own words, in any language. Finds events by meaning."""
    locality: Annotated[Name | None, Shown(_("Place"), "place")] = None
    """A city or town, in any usual spelling."""
    country: Annotated[Name | None, Shown(_("Country"), "place")] = None
    """A country or region, by name or code."""
    tags: Annotated[Names | None, Shown(_("Tag"), "topic")] = None
    """Tags that an event must all have."""
    any_tags: Annotated[Names | None, Shown(_("Any of the tags"), "topic")] = None
    """Tags of which an event must have at least one."""
    venue: Annotated[Name | None, Shown(_("Venue"), "place")] = None
    """A venue's name."""
    places: Annotated[Places | None, Shown(_("Places"), "place")] = None
    """Any of these cities, countries or venues."""
    not_places: Annotated[Places | None, Shown(_("Not in"), "place")] = None
    """Places to leave out."""
    organiser: Annotated[Name | None, Shown(_("Organiser"), "organiser")] = None
    """An organiser's name."""
    language: Annotated[Name | None, Shown(_("Language"), "language")] = None
    """A language code such as en."""
    age: Annotated[Age | None, Shown(_("Age"), "age")] = None
    """The visitor's age."""
    ages: Annotated[Ages | None, Shown(_("Ages"), "age")] = None
    """Ages that must all be admitted."""
    date_from: Annotated[date | None, Shown(_("From"), "dates")] = None
    """First day, inclusive, in the event's own zone. With no dates, events that have not yet ended."""
    date_to: Annotated[date | None, Shown(_("Until"), "dates")] = None
    """Last day, inclusive. Without date_from, past events match too."""
    time_from: Annotated[Clock | None, Shown(_("Starting after"), "hours")] = None
    """Earliest local start, such as 18:00."""
    time_to: Annotated[Clock | None, Shown(_("Starting by"), "hours")] = None
    """Latest local start."""
    weekdays: Annotated[Weekdays | None, Shown(_("Days"), "dates")] = None
    """Days of the week."""
    not_dates: Annotated[Days | None, Shown(_("Not on"), "dates")] = None
    """Days to leave out."""
    time_zone: Annotated[Zone | None, Shown(_("Time zone"))] = None
    """The visitor's, for the days and hours of online events."""
    near: Annotated[Name | None, Shown(_("Near"), "place")] = None
    """A place name, or latitude,longitude."""
    radius_km: Annotated[Radius | None, Shown(_("Within (km)"), "place")] = None
    """Distance from `near`."""
    free: Annotated[bool | None, Shown(_("Free"), "price")] = None
    """Whether it costs nothing."""
    max_price: Annotated[Amount | None, Shown(_("Price up to"), "price")] = None
    """Most that the cheapest ticket may cost."""
    currency: Annotated[Currency | None, Shown(_("Currency"), "price")] = None
    """A code such as EUR."""
    step_free: Annotated[bool | None, Shown(_("Step-free"), "access")] = None
    """Known to suit a wheelchair."""
    featured: Annotated[bool | None, Shown(_("Featured"), "featured")] = None
    """Picked out by the staff."""
    online: Annotated[bool | None, Shown(_("Online"), "online")] = None
    """Whether it can be attended online."""
    include_cancelled: Annotated[bool, Shown(_("Cancelled too"))] = False
    """Also list cancelled dates."""
    each_date: Annotated[bool, Shown(_("Every date"))] = False
    """A row for each date, not one for each event."""
    sort: Annotated[Order | None, Shown(_("Order"), "place")] = None
    """By default relevance with `search` or `about`, otherwise date."""
    limit: Annotated[int, Field(ge=0, le=MAX_LIMIT)] = 10
    """Rows to return."""
    offset: Annotated[int, Field(ge=0, le=MAX_OFFSET)] = 0
    """Rows to skip."""
    facets: bool = False
    """Also count the matches by tag, city, country and month."""

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, values: object) -> object:
        """Forms send an empty string, and models null, for a parameter that they mean to leave out."""
        if isinstance(values, dict):
            return {name: value for name, value in values.items() if value not in ("", None, [])}
        return values

    @field_validator("date_to")
    @classmethod
    def _not_before_date_from(cls, date_to: date | None, info: ValidationInfo) -> date | None:
        if date_to and (date_from := info.data.get("date_from")) and date_to < date_from:
            raise ValueError("must not be before date_from")
        return date_to

    @field_validator("time_from", "time_to")
    @classmethod
    def _is_local(cls, clock: time | None) -> time | None:
        if clock and clock.tzinfo:
            raise ValueError("must be a local time, with no offset")
        return clock

    @field_validator("language")
    @classmethod
    def _is_a_code(cls, language: str | None) -> str | None:
        if language and not _LANGUAGE_CODE.fullmatch(language):
            raise ValueError("must be a code such as en")
        return language

    def arguments(self) -> dict[str, object]:
        """What was asked for, as JSON values, without the defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def changed(self, **changes: object) -> Self:
        """A validated copy; None drops a condition."""
        return self.model_validate(self.arguments() | changes)


_SHOWN = {
    name: note for name, field in SearchQuery.model_fields.items() for note in field.metadata if isinstance(note, Shown)
}
LABELS = {name: shown.label for name, shown in _SHOWN.items()}
CONDITIONS = {
    condition: tuple(name for name, shown in _SHOWN.items() if shown.condition == condition)
    for condition in dict.fromkeys(shown.condition for shown in _SHOWN.values())
    if condition
}
"""Each condition's parameters."""
LISTS = list_parameters(SearchQuery)
