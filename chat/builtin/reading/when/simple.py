"""Dates that have no other date inside them. "Next Friday" is in next week, and without a year the next is meant."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from dateutil.relativedelta import relativedelta
from dateutil.rrule import DAILY, rrule

from chat.builtin.reading.when.calendar import DAY, OPEN_END, Days, Today, holiday, season
from chat.builtin.reading.when.rules import (
    HOLIDAY,
    LENGTH,
    MONTH,
    MONTHS,
    NTH,
    SEASON,
    STEP,
    STEPS,
    WEEKDAY,
    WEEKDAYS,
    YEAR,
    Rules,
    days_where,
    length_of,
    position_of,
)

_WEEK_PARTS = {"week": (0, 6), "weekend": (5, 6), "week end": (5, 6), "workweek": (0, 4), "work week": (0, 4)}

rule = Rules()


def _soonest(today: Today, in_year: Callable[[int], Days], year: str | None = None) -> Days:
    if year:
        return in_year(int(year))
    for candidate in range(today.day.year - 1, today.day.year + 9):
        with suppress(ValueError):
            if (days := in_year(candidate)).last >= today.day:
                return days
    raise ValueError("no such date")


@rule("(today|(?:right )?now|tomorrow|yesterday)s?")
def _near_day(today: Today, name: str) -> Days:
    return Days.one(today.day + {"tomorrow": 1, "yesterday": -1}.get(name, 0) * DAY)


@rule(f"(?:({STEP}) )?({'|'.join(_WEEK_PARTS)}|month|quarter|year)(?:(?<!weekend)s)?")
def _calendar_unit(today: Today, step: str | None, unit: str) -> Days:
    steps = STEPS[step or "this"]
    if unit in _WEEK_PARTS:
        week = Days.week_of(today.day + 7 * steps * DAY).each()
        return Days(*(week[index] for index in _WEEK_PARTS[unit]))
    size = {"month": 1, "quarter": 3, "year": 12}[unit]
    day = today.day + relativedelta(months=size * steps)
    return Days.months(day.year, day.month - (day.month - 1) % size, size)


@rule(f"(?:({STEP}) )?({WEEKDAY})")
def _weekday(today: Today, step: str | None, name: str) -> Days:
    start = {0: today.day, 1: Days.week_of(today.day).last + DAY, -1: today.day - 7 * DAY}[STEPS[step or "this"]]
    return Days.one(start + relativedelta(weekday=position_of(name, WEEKDAYS)))


@rule(f"(?:month )?({MONTH})(?: ({YEAR}))?")
def _month(today: Today, name: str, year: str | None) -> Days:
    return _soonest(today, lambda year: Days.months(year, position_of(name, MONTHS) + 1), year)


@rule(f"(?:year )?({YEAR})")
def _year(today: Today, year: str) -> Days:
    return Days.months(int(year), 1, 12)


@rule(f"q([1-4])(?: ({YEAR}))?")
def _quarter(today: Today, number: str, year: str | None) -> Days:
    return _soonest(today, lambda year: Days.months(year, 3 * int(number) - 2, 3), year)


@rule(f"({HOLIDAY})(?: ({YEAR}))?")
def _holiday(today: Today, key: str, year: str | None) -> Days:
    return _soonest(today, lambda year: holiday(key, year, today), year)


@rule(f"({SEASON})(?: ({YEAR}))?")
def _season(today: Today, name: str, year: str | None) -> Days:
    return _soonest(today, lambda year: season(name, year, today), year)


@rule(f"{NTH} (?:day )?({MONTH})(?: ({YEAR}))?")
def _day_and_month(today: Today, day: str, month: str, year: str | None) -> Days:
    return _soonest(today, lambda year: Days.one(date(year, position_of(month, MONTHS) + 1, int(day))), year)


@rule(f"({MONTH}) (?:- )?{NTH}(?: ({YEAR}))?")
def _month_and_day(today: Today, month: str, day: str, year: str | None) -> Days:
    return _day_and_month(today, day, month, year)


@rule(rf"({YEAR})[-/.](\d\d?)[-/.](\d\d?)")
def _iso_date(today: Today, *parts: str) -> Days:
    return Days.one(date(*map(int, parts)))


@rule(r"(\d\d?)(?:/|[-.](?=\d+[-.]))(\d\d?)(?:[-/.](?:20)?(\d\d))?")
def _numeric_date(today: Today, first: str, second: str, year: str | None) -> Days:
    month_first = int(second) > 12 or (int(first) <= 12 and today.writes_month_first)
    month, day = (first, second) if month_first else (second, first)
    return _soonest(today, lambda year: Days.one(date(year, int(month), int(day))), year and f"20{year}")


@rule(r"()(\d\d?)th(?: month)?")
@rule(f"(?:this |next )?({WEEKDAY}) {NTH}")
def _day_of_month(today: Today, weekday: str, number: str) -> Days:
    return Days.one(days_where(Days(today.day, OPEN_END).each(), weekday, number)[0])


@rule(f"(?:in |for |over |during |within )?(?:next|coming|upcoming|following) {LENGTH}")
def _days_ahead(today: Today, count: str | None, unit: str) -> Days:
    if not count and unit != "fortnight":
        raise ValueError("a calendar week, month or year")
    return Days(today.day + DAY, today.day + length_of(count, unit))


@rule(f"(?:last|past|previous) {LENGTH}")
def _days_past(today: Today, count: str | None, unit: str) -> Days:
    return Days(today.day - length_of(count, unit), today.day)


@rule(f"within (?:next )?{LENGTH}")
def _within(today: Today, count: str | None, unit: str) -> Days:
    return Days(today.day, today.day + length_of(count, unit))


@rule(f"(?:in|after) (?=\\S+ ){LENGTH}(?: time| from now| from today)?")
@rule(f"{LENGTH} later")
def _in_a_while(today: Today, count: str | None, unit: str) -> Days:
    return Days.one(today.day + length_of(count, unit))


@rule(r"(?:in |within )?next (?:(\d\d?|few|couple) )?hours?")
def _hours_ahead(today: Today, count: str | None) -> Days:
    hours = int(count) if count and count.isdigit() else 1
    return Days(today.day, today.day + (hours + 12) // 24 * DAY)


@rule(r"(?:in |within )?next (\d\d?) (?:business|working|work) days")
def _working_days_ahead(today: Today, count: str) -> Days:
    days = list(rrule(DAILY, today.day + DAY, count=int(count), byweekday=range(5)))
    return Days(days[0].date(), days[-1].date())


@rule(rf"(\d\d?) ({WEEKDAY})s from (?:now|today)")
def _weekdays_ahead(today: Today, count: str, name: str) -> Days:
    return Days.one(today.day + DAY + relativedelta(weeks=int(count) - 1, weekday=position_of(name, WEEKDAYS)))


@rule(rf"week (\d\d?)(?: ({YEAR}))?")
def _numbered_week(today: Today, number: str, year: str | None) -> Days:
    return _soonest(today, lambda year: Days.week_of(date.fromisocalendar(year, int(number), 1)), year)


@rule(rf"(\d\d?)[-/]({YEAR})|({YEAR})[-/](\d\d?)")
def _numeric_month(today: Today, *parts: str | None) -> Days:
    month, year = sorted(int(part) for part in parts if part)
    return Days.months(year, month)
