"""Runs of days, and the holidays and seasons that have names."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple, Self

from dateutil.easter import easter
from dateutil.relativedelta import MO, SU, TH, relativedelta

DAY = timedelta(days=1)
OPEN_END = date.max

_SOUTHERN_ZONES = (
    "Australia/",
    "Pacific/Auckland",
    "Africa/Johannesburg",
    "America/Argentina/",
    "America/Sao_Paulo",
    "America/Santiago",
)
_MONTH_FIRST_ZONES = ("America/", "US/", "Canada/", "Pacific/Honolulu", "Asia/Manila", "UTC", "Etc/")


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
    """The day from which words are reckoned, and the zone that hints at the visitor's customs."""

    day: date
    zone: str

    def moved_to(self, day: date) -> Self:
        return replace(self, day=day)

    @property
    def writes_month_first(self) -> bool:
        return self.zone.startswith(_MONTH_FIRST_ZONES)


# Each is an offset from New Year's Day. Feasts of lunar calendars are searched for as words.
_HOLIDAYS = {
    "new years day|new years?": relativedelta(),
    "new years? eve|nye|hogmanay": relativedelta(month=12, day=31),
    "(?:mlk|martin luther king)(?: jr)? day": relativedelta(weekday=MO(3)),
    "burns night": relativedelta(day=25),
    "australia day": relativedelta(day=26),
    "groundhog day": relativedelta(month=2, day=2),
    "(?:st |saint )?valentines?(?: day)?": relativedelta(month=2, day=14),
    "presidents day": relativedelta(month=2, weekday=MO(3)),
    "(?:international )?womens day": relativedelta(month=3, day=8),
    "(?:st|saint) (?:patricks?|paddys|pattys)(?: day)?": relativedelta(month=3, day=17),
    "april fools(?: day)?": relativedelta(month=4),
    "earth day": relativedelta(month=4, day=22),
    "(?:st|saint) georges day": relativedelta(month=4, day=23),
    "anzac day": relativedelta(month=4, day=25),
    "may day|(?:international )?workers day": relativedelta(month=5),
    "cinco de mayo": relativedelta(month=5, day=5),
    "mothers day": relativedelta(month=5, weekday=SU(2)),
    "memorial day": relativedelta(month=5, day=31, weekday=MO(-1)),
    "fathers day": relativedelta(month=6, weekday=SU(3)),
    "juneteenth": relativedelta(month=6, day=19),
    "canada day": relativedelta(month=7),
    "independence day": relativedelta(month=7, day=4),
    "bastille day": relativedelta(month=7, day=14),
    "labou?r day": relativedelta(month=9, weekday=MO(1)),
    "columbus day|indigenous peoples day|canadian thanksgiving": relativedelta(month=10, weekday=MO(2)),
    "halloween": relativedelta(month=10, day=31),
    "all saints day": relativedelta(month=11),
    "bonfire night|guy fawkes(?: night| day)?": relativedelta(month=11, day=5),
    "(?:veterans|remembrance|armistice) day": relativedelta(month=11, day=11),
    "thanksgiving(?: day)?": relativedelta(month=11, weekday=TH(4)),
    "christmas eve": relativedelta(month=12, day=24),
    "christmas(?: day)?": relativedelta(month=12, day=25),
    "boxing day": relativedelta(month=12, day=26),
}
_DAYS_FROM_EASTER = {
    "mardi gras|pancake day|shrove tuesday": -47,
    "ash wednesday": -46,
    "mothering sunday": -21,
    "palm sunday": -7,
    "maundy thursday": -3,
    "good friday": -2,
    "easter(?: sunday| day)?": 0,
    "easter monday": 1,
    "pentecost|whitsun": 49,
}
_DAYS_FROM_THANKSGIVING = {"black friday": 1, "cyber monday": 4}
_SEASONS = {"spring": 3, "summer(?:time)?": 6, "autumn|fall": 9, "winter(?:time)?": 12}
_FESTIVE_SEASON = "holidays?|(?:holiday|festive|christmas) (?:season|period|time|holidays|break)"

HOLIDAY_NAMES = [*_HOLIDAYS, *_DAYS_FROM_EASTER, *_DAYS_FROM_THANKSGIVING]
SEASON_NAMES = [*_SEASONS, _FESTIVE_SEASON]


def named_days(name: str, year: int, zone: str) -> Days:
    """When one of HOLIDAY_NAMES or SEASON_NAMES falls in a year."""
    if name == "mothers day" and zone in ("Europe/London", "Europe/Dublin"):
        name = "mothering sunday"
    if name in _HOLIDAYS:
        return Days.one(date(year, 1, 1) + _HOLIDAYS[name])
    if name in _DAYS_FROM_EASTER:
        return Days.one(easter(year) + _DAYS_FROM_EASTER[name] * DAY)
    if name in _DAYS_FROM_THANKSGIVING:
        return Days.one(date(year, 11, 1) + relativedelta(weekday=TH(4)) + _DAYS_FROM_THANKSGIVING[name] * DAY)
    if name == _FESTIVE_SEASON:
        return Days(date(year, 12, 1), date(year + 1, 1, 1))
    month = _SEASONS[name] + (6 if zone.startswith(_SOUTHERN_ZONES) else 0)
    return Days.months(year, (month - 1) % 12 + 1, 3)
