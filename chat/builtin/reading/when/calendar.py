"""Runs of days, and the holidays and seasons that have names."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple, Self

from babel.core import get_global
from dateutil.easter import easter
from dateutil.relativedelta import MO, relativedelta

from chat.builtin.languages import ENGLISH, Language
from chat.builtin.languages.holiday_names import holidays_of

DAY = timedelta(days=1)
OPEN_END = date.max

_SOUTHERN_COUNTRIES = ("AR", "AU", "BO", "BR", "CL", "NZ", "PE", "PY", "UY", "ZA")
_MONTH_FIRST_ZONES = ("America/", "US/", "Canada/", "Pacific/Honolulu", "Asia/Manila", "UTC", "Etc/")
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}


class Days(NamedTuple):
    first: date
    last: date

    @classmethod
    def one(cls, day: date) -> Self:
        return cls(day, day)

    @classmethod
    def lasting(cls, first: date, length: relativedelta) -> Self:
        return cls(first, first + length - DAY)

    @classmethod
    def week_of(cls, day: date) -> Self:
        return cls.lasting(day + relativedelta(weekday=MO(-1)), relativedelta(weeks=1))

    @classmethod
    def months(cls, year: int, month: int, count: int = 1) -> Self:
        return cls.lasting(date(year, month, 1), relativedelta(months=count))

    def each(self) -> list[date]:
        return [self.first + n * DAY for n in range(min((self.last - self.first).days, 366) + 1)]


@dataclass(frozen=True)
class Today:
    """The day from which words are reckoned, and the zone and language that hint at the visitor's customs."""

    day: date
    zone: str
    language: Language

    def moved_to(self, day: date) -> Self:
        return replace(self, day=day)

    @property
    def country(self) -> str:
        return str(get_global("zone_territories").get(self.zone, ""))

    @property
    def writes_month_first(self) -> bool:
        return self.language is ENGLISH and self.zone.startswith(_MONTH_FIRST_ZONES)


def holiday(key: str, year: int, today: Today) -> Days:
    """As the visitor's country keeps it, or else the first of the language's countries that does."""
    if key == "holiday:mothers_day" and today.country in ("GB", "IE"):  # The package has only the American one.
        return Days.one(easter(year) - 21 * DAY)
    countries = [today.country, *today.language.countries, *ENGLISH.countries]
    for country in sorted(countries, key=lambda country: country[:2] != today.country):
        for language in (today.language, ENGLISH):
            if day := holidays_of(country, year, language.code).get(key):
                return Days.one(day)
    raise ValueError(key)


def season(name: str, year: int, today: Today) -> Days:
    if not (month := _SEASONS.get(name.removesuffix("time"))):
        return Days(date(year, 12, 1), date(year + 1, 1, 1))
    month += 6 if today.country in _SOUTHERN_COUNTRIES else 0
    return Days.months(year, (month - 1) % 12 + 1, 3)
