"""The kinds of value that a search's parameters take, with their limits."""

import re
from datetime import time
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

MAX_SEARCH_LENGTH = 500
MAX_NAME_LENGTH = 300
MAX_TAGS = 20
MAX_LIMIT = 200
MAX_OFFSET = 100_000

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _split_commas(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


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
Age = Annotated[int, Field(ge=0, le=150)]
Radius = Annotated[float, Field(gt=0, le=20_000)]
Clock = Annotated[time, BeforeValidator(_tidy_clock)]
Weekdays = Annotated[
    list[Annotated[Weekday, BeforeValidator(_abbreviate)]], Field(max_length=7), BeforeValidator(_split_commas)
]
