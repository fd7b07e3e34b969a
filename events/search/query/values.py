"""The kinds of value that a search's parameters take, with their limits."""

import re
from datetime import date, time
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from events.models.fields import time_zone_names

MAX_SEARCH_LENGTH = 500
MAX_NAME_LENGTH = 300
MAX_TAGS = 20
MAX_DAYS = 62
MAX_LIMIT = 200
MAX_OFFSET = 100_000

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _split_commas(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


def _split_places(value: object) -> object:
    """A comma with a space after it belongs to a name, as in "Cambridge, MA"."""
    return [name for name in re.split(r",(?! )|;", value) if name.strip()] if isinstance(value, str) else value


def _currency_code(code: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", code):
        raise ValueError("must be a code such as EUR")
    return code.upper()


def _known_zone(name: str) -> str:
    if name not in time_zone_names():
        raise ValueError("must be a time zone such as Europe/London")
    return name


def _abbreviate(value: object) -> object:
    if isinstance(value, str) and any(name.startswith(value.lower().removesuffix("s")) for name in _DAY_NAMES):
        return value[:3].lower()
    return value


def _tidy_clock(value: object) -> object:
    """People write 9:00, and 24:00 for the end of a day."""
    return {"24:00": "23:59:59"}.get(value, re.sub(r"^(?=\d:)", "0", value)) if isinstance(value, str) else value


Words = Annotated[str, Field(max_length=MAX_SEARCH_LENGTH)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
Names = Annotated[list[Name], Field(max_length=MAX_TAGS), BeforeValidator(_split_commas)]
Places = Annotated[list[Name], Field(max_length=MAX_TAGS), BeforeValidator(_split_places)]
Age = Annotated[int, Field(ge=0, le=150)]
Ages = Annotated[list[Age], Field(max_length=MAX_TAGS), BeforeValidator(_split_commas)]
Days = Annotated[list[date], Field(max_length=MAX_DAYS), BeforeValidator(_split_commas)]
Amount = Annotated[float, Field(ge=0, le=10**10)]
Currency = Annotated[str, AfterValidator(_currency_code)]
Zone = Annotated[str, AfterValidator(_known_zone)]
Order = Literal["relevance", "date", "distance", "price", "featured"]
Radius = Annotated[float, Field(gt=0, le=20_000)]
Clock = Annotated[time, BeforeValidator(_tidy_clock)]
Weekdays = Annotated[
    list[Annotated[Weekday, BeforeValidator(_abbreviate)]], Field(max_length=7), BeforeValidator(_split_commas)
]
