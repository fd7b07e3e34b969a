"""What the grammar of dates is made of: its words, and rules that each match a whole phrase."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date

from dateutil.relativedelta import relativedelta

from chat.builtin.reading.when.calendar import Days, Today

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

MONTH = "|".join([*MONTHS, *(month[:3] for month in MONTHS), "sept"])
WEEKDAY = "|".join([*WEEKDAYS, *(day[:3] for day in WEEKDAYS), "tues", "weds", "thur", "thurs"])
HOLIDAY = r"holiday:\S+"
SEASON = "spring|summer(?:time)?|autumn|fall|winter(?:time)?|festive_season|holidays?"
NTH = r"(\d\d?)(?:th)?"
YEAR = r"20\d\d"
LENGTH = r"(?:(\d{1,3}|an?|(?:a )?couple|(?:a )?few|several) )?(day|week|fortnight|month|year)s?"
TO = "(?:to|-|until|till|til|through|thru|and|or)"
STEPS = {"this": 0, "current": 0, "next": 1, "following": 1, "last": -1, "past": -1, "previous": -1}
STEP = "|".join(STEPS)

Rule = Callable[..., Days]


class Rules:
    """Decorates functions with their patterns. They are tried in order, and give up by raising, as `date` does."""

    def __init__(self) -> None:
        self._rules: list[tuple[re.Pattern[str], Rule]] = []

    def __call__(self, source: str) -> Callable[[Rule], Rule]:
        def register(function: Rule) -> Rule:
            self._rules.append((re.compile(source), function))
            return function

        return register

    def apply(self, phrase: str, today: Today) -> Days | None:
        for wanted, resolve in self._rules:
            if match := wanted.fullmatch(phrase):
                with suppress(ValueError, OverflowError, IndexError):
                    days = resolve(today, *match.groups())
                    if days.first <= days.last:
                        return days
        return None


def position_of(name: str, names: list[str]) -> int:
    return [known[:3] for known in names].index(name[:3])


def length_of(count: str | None, unit: str) -> relativedelta:
    number = int(count) if count and count.isdigit() else 1
    number = {"couple": 2, "few": 3, "several": 4}.get((count or "").removeprefix("a "), number)
    return relativedelta(weeks=2 * number) if unit == "fortnight" else relativedelta(**{f"{unit}s": number})


def days_where(days: Iterable[date], weekday: str | None = None, number: str | None = None) -> list[date]:
    wanted = position_of(weekday, WEEKDAYS) if weekday else None
    return [day for day in days if wanted in (None, day.weekday()) and (not number or day.day == int(number))]
