"""The one description of a search: it validates REST parameters and yields the tool's and the API's schemas."""

import re
from datetime import date, time
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator, model_validator

MAX_SEARCH_LENGTH = 500
MAX_NAME_LENGTH = 300
MAX_TAGS = 20
MAX_LIMIT = 200
MAX_OFFSET = 100_000

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}([-_]\w+)*")


def _split_commas(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _abbreviate(value: object) -> object:
    if isinstance(value, str) and any(name.startswith(value.lower().removesuffix("s")) for name in _DAY_NAMES):
        return value[:3].lower()
    return value


def _tidy_clock(value: object) -> object:
    """People write 9:00, and 24:00 for the end of a day."""
    return {"24:00": "23:59:59"}.get(value, re.sub(r"^(?=\d:)", "0", value)) if isinstance(value, str) else value


Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
Names = Annotated[list[Name], Field(max_length=MAX_TAGS), BeforeValidator(_split_commas)]
Clock = Annotated[time, BeforeValidator(_tidy_clock)]
Weekdays = Annotated[
    list[Annotated[Weekday, BeforeValidator(_abbreviate)]], Field(max_length=7), BeforeValidator(_split_commas)
]


class SearchQuery(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, use_attribute_docstrings=True)

    search: Annotated[str, Field(max_length=MAX_SEARCH_LENGTH)] | None = None
    """Topic words, all required. Supports "a phrase", -not and a OR b."""
    locality: Name | None = None
    """A city or town, in any usual spelling."""
    country: Name | None = None
    """A country or region, by name or code."""
    tags: Names | None = None
    """Tags that an event must all have."""
    any_tags: Names | None = None
    """Tags of which an event must have at least one."""
    venue: Name | None = None
    """A venue's name."""
    organiser: Name | None = None
    """An organiser's name."""
    language: Name | None = None
    """A language code such as en."""
    age: Annotated[int, Field(ge=0, le=150)] | None = None
    """The visitor's age."""
    date_from: date | None = None
    """First day, inclusive, in the event's own zone. With no dates, events that have not yet ended."""
    date_to: date | None = None
    """Last day, inclusive. Without date_from, past events match too."""
    time_from: Clock | None = None
    """Earliest local start, such as 18:00."""
    time_to: Clock | None = None
    """Latest local start."""
    weekdays: Weekdays | None = None
    """Days of the week."""
    near: Name | None = None
    """A place name, or latitude,longitude."""
    radius_km: Annotated[float, Field(gt=0, le=20_000)] | None = None
    """Distance from `near`."""
    free: bool | None = None
    """Whether it costs nothing."""
    online: bool | None = None
    """Whether it can be attended online."""
    include_cancelled: bool = False
    """Also list cancelled dates."""
    each_date: bool = False
    """A row for each date, not one for each event."""
    sort: Literal["relevance", "date", "distance"] | None = None
    """By default relevance if there are words, otherwise date."""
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
