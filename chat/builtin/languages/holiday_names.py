"""Holidays by name, from the `holidays` package."""

import re
from datetime import date
from functools import lru_cache

import holidays

from chat.builtin.languages.words import is_han, keys_of

PREFIX = "holiday:"


def holiday_key(name: str) -> str:
    """The grammar's word for a holiday."""
    return PREFIX + "_".join(keys_of(name))


def as_typed(key: str) -> str:
    words = key.removeprefix(PREFIX).split("_")
    return ("" if is_han(words[0]) else " ").join(words)


@lru_cache(maxsize=512)
def holidays_of(country: str, year: int, language: str) -> dict[str, date]:
    """The first day of each, by its name in the language. `country` is such as "FR" or "CA-ON"."""
    country, _, region = country.partition("-")
    try:
        blank = holidays.country_holidays(country)
    except NotImplementedError:
        return {}
    spellings = (code for code in ("en_US", *blank.supported_languages) if code.partition("_")[0] == language)
    if not (spelling := next(spellings, None)):
        return {}
    calendar = holidays.country_holidays(
        country, region or None, years=year, categories=blank.supported_categories, language=spelling, observed=False
    )
    named = (
        (re.sub(r"\s*[(（].*", "", name), day) for day in sorted(calendar)[::-1] for name in calendar.get_list(day)
    )
    return {holiday_key(name): day for name, day in named}
