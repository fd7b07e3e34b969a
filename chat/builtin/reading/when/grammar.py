"""The grammar of dates. A rule matches a whole phrase, and may have its parts parsed in turn.

Phrases come without "the", "of", "on" and commas. Weeks run from Monday to Sunday, "next Friday" is in next week,
and whatever names no year is the next to come.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import lru_cache, partial

from dateutil.relativedelta import SA, relativedelta

from chat.builtin.reading.when.calendar import DAY, HOLIDAY_NAMES, OPEN_END, SEASON_NAMES, Days, Today, named_days

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

MONTH = "|".join([*MONTHS, *(month[:3] for month in MONTHS), "sept"])
WEEKDAY = "|".join([*WEEKDAYS, *(day[:3] for day in WEEKDAYS), "tues", "weds", "thur", "thurs"])
NTH = r"(\d\d?)(?:th)?"
YEAR = r"20\d\d"
LENGTH = r"(?:(\d{1,3}|an?|(?:a )?couple|(?:a )?few|several) )?(day|week|fortnight|month|year)s?"
TO = "(?:to|-|until|till|til|through|thru|and|or)"
_WEEK_PARTS = {"week": (0, 6), "weekend": (5, 6), "week end": (5, 6), "workweek": (0, 4), "work week": (0, 4)}
_STEPS = {"this": 0, "current": 0, "next": 1, "following": 1, "last": -1, "past": -1, "previous": -1}
STEP = "|".join(_STEPS)

Rule = Callable[..., Days]
RULES: list[tuple[re.Pattern[str], Rule]] = []


def rule(source: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.append((re.compile(source), function))
        return function

    return register


@lru_cache(maxsize=4096)
def parse(phrase: str, today: Today) -> Days | None:
    for wanted, resolve in RULES:
        if match := wanted.fullmatch(phrase):
            # A rule gives up by raising, as `date` does for 31 February.
            with suppress(ValueError, OverflowError, IndexError):
                days = resolve(today, *match.groups())
                if days.first <= days.last:
                    return days
    return None


def _part(phrase: str, today: Today) -> Days:
    if days := parse(phrase, today):
        return days
    raise ValueError(phrase)


def _position(name: str, names: list[str]) -> int:
    return [known[:3] for known in names].index(name[:3])


def _length(count: str | None, unit: str) -> relativedelta:
    number = int(count) if count and count.isdigit() else 1
    number = {"couple": 2, "few": 3, "several": 4}.get((count or "").removeprefix("a "), number)
    return relativedelta(weeks=2 * number) if unit == "fortnight" else relativedelta(**{f"{unit}s": number})


def _soonest(today: Today, in_year: Callable[[int], Days], year: str | None = None) -> Days:
    if year:
        return in_year(int(year))
    for candidate in range(today.day.year - 1, today.day.year + 9):
        with suppress(ValueError):
            if (days := in_year(candidate)).last >= today.day:
                return days
    raise ValueError("no such date")


def _days_where(days: Iterable[date], weekday: str | None = None, number: str | None = None) -> list[date]:
    wanted = _position(weekday, WEEKDAYS) if weekday else None
    return [day for day in days if wanted in (None, day.weekday()) and (not number or day.day == int(number))]


@rule("(today|(?:right )?now|tomorrow|yesterday)s?")
def _near_day(today: Today, name: str) -> Days:
    return Days.one(today.day + {"tomorrow": 1, "yesterday": -1}.get(name, 0) * DAY)


@rule(f"(?:({STEP}) )?({'|'.join(_WEEK_PARTS)}|month|quarter|year)(?:(?<!weekend)s)?")
def _calendar_unit(today: Today, step: str | None, unit: str) -> Days:
    steps = _STEPS[step or "this"]
    if unit in _WEEK_PARTS:
        week = Days.week_of(today.day + 7 * steps * DAY).each()
        return Days(*(week[index] for index in _WEEK_PARTS[unit]))
    size = {"month": 1, "quarter": 3, "year": 12}[unit]
    day = today.day + relativedelta(months=size * steps)
    return Days.months(day.year, day.month - (day.month - 1) % size, size)


@rule("(?:this )?(?:up)?coming (.+)")
def _coming(today: Today, phrase: str) -> Days:
    if phrase in ("week", "month", "year"):
        return _part(f"next {phrase}", today)
    return _part(phrase, today.moved_to(today.day + DAY))


@rule("(week|weekend|month|year) after next")
def _after_next(today: Today, unit: str) -> Days:
    return _part(f"next {unit}", today.moved_to(_part(f"next {unit}", today).first))


@rule(f"(?:({STEP}) )?({WEEKDAY})")
def _weekday(today: Today, step: str | None, name: str) -> Days:
    start = {0: today.day, 1: Days.week_of(today.day).last + DAY, -1: today.day - 7 * DAY}[_STEPS[step or "this"]]
    return Days.one(start + relativedelta(weekday=_position(name, WEEKDAYS)))


@rule(f"(?:month )?({MONTH})(?: ({YEAR}))?")
def _month(today: Today, name: str, year: str | None) -> Days:
    return _soonest(today, lambda year: Days.months(year, _position(name, MONTHS) + 1), year)


@rule(f"(?:year )?({YEAR})")
def _year(today: Today, year: str) -> Days:
    return Days.months(int(year), 1, 12)


@rule(f"q([1-4])(?: ({YEAR}))?")
def _quarter(today: Today, number: str, year: str | None) -> Days:
    return _soonest(today, lambda year: Days.months(year, 3 * int(number) - 2, 3), year)


def _named(name: str, today: Today, year: str | None) -> Days:
    return _soonest(today, partial(named_days, name, zone=today.zone), year)


for _name in (*HOLIDAY_NAMES, *SEASON_NAMES):
    rule(f"(?:{_name})(?: ({YEAR}))?")(partial(_named, _name))


@rule(f"(this|next|last) ((?:{'|'.join([MONTH, *HOLIDAY_NAMES, *SEASON_NAMES])})(?: weekend)?)")
def _this_or_next(today: Today, step: str, name: str) -> Days:
    days = _part(name, today)
    if step == "last":
        return _part(name, today.moved_to(days.first - relativedelta(years=1)))
    return _part(name, today.moved_to(days.last + DAY)) if step == "next" and days.first <= today.day else days


@rule(f"{NTH} (?:day )?({MONTH})(?: ({YEAR}))?")
def _day_and_month(today: Today, day: str, month: str, year: str | None) -> Days:
    return _soonest(today, lambda year: Days.one(date(year, _position(month, MONTHS) + 1, int(day))), year)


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


@rule(r"()(\d\d?)th")
@rule(f"(?:this |next )?({WEEKDAY}) {NTH}")
def _day_of_month(today: Today, weekday: str, number: str) -> Days:
    return Days.one(_days_where(Days(today.day, OPEN_END).each(), weekday, number)[0])


@rule(f"(?:{WEEKDAY}) (.*\\d.*)")
def _weekday_and_date(today: Today, phrase: str) -> Days:
    days = _part(phrase, today)
    return days if days.first == days.last else _part("", today)


@rule(f"(?:in |for |over |during |within )?(?:next|coming|upcoming|following) {LENGTH}")
def _days_ahead(today: Today, count: str | None, unit: str) -> Days:
    if not count and unit != "fortnight":
        raise ValueError("a calendar week, month or year")
    return Days(today.day + DAY, today.day + _length(count, unit))


@rule(f"(?:last|past|previous) {LENGTH}")
def _days_past(today: Today, count: str | None, unit: str) -> Days:
    return Days(today.day - _length(count, unit), today.day)


@rule(f"within (?:next )?{LENGTH}")
def _within(today: Today, count: str | None, unit: str) -> Days:
    return Days(today.day, today.day + _length(count, unit))


@rule(f"(?:in|after) (?=\\S+ ){LENGTH}(?: time| from now| from today)?")
@rule(f"{LENGTH} later")
def _in_a_while(today: Today, count: str | None, unit: str) -> Days:
    return Days.one(today.day + _length(count, unit))


@rule(f"(?:for )?{LENGTH} (?:starting|beginning)(?: from)? (.+)")
@rule(f"for {LENGTH} from (.+)")
def _stay(today: Today, count: str | None, unit: str, start: str) -> Days:
    return Days.lasting(_part(start, today).first, _length(count, unit))


@rule(f"(week|weekend) (after|before) (.+)")  # noqa: F541
def _neighbouring_week(today: Today, unit: str, direction: str, phrase: str) -> Days:
    days, sign = _part(phrase, today), 1 if direction == "after" else -1
    found = _part(unit, today.moved_to(days.first))
    is_clear = found.first > days.last if sign > 0 else found.last < days.first
    return found if is_clear else _part(unit, today.moved_to(days.first + 7 * sign * DAY))


@rule(f"{LENGTH} (from|after|before) (.+)")
def _offset(today: Today, count: str | None, unit: str, direction: str, phrase: str) -> Days:
    days, length = _part(phrase, today), _length(count, unit)
    return Days.one(days.first - length if direction == "before" else days.last + length)


@rule(f"(?:rest|remainder|remaining|later|later in) (.+)")  # noqa: F541
def _rest(today: Today, phrase: str) -> Days:
    days = _part("today" if phrase == "day" else phrase, today)
    return Days(max(days.first, today.day), days.last)


@rule("(early|start|beginning|1th half|mid|middle|late|end|2th half) (?:in )?(.+)")
def _portion(today: Today, portion: str, phrase: str) -> Days:
    days = _part(phrase, today).each()
    half, third = max(len(days) // 2, 1), len(days) // 3
    if portion.startswith("mid"):
        return Days(days[max(third - 1, 0)], days[max(2 * third - 1, 0)])
    return (
        Days(days[-len(days) + half], days[-1])
        if portion in ("late", "end", "2th half")
        else Days(days[0], days[half - 1])
    )


@rule(f"([1-5]th|last|final) (?:([2-4]) )?({WEEKDAY}|day|weekend|week)s? (?:in )?(.+)")
def _nth_in(today: Today, nth: str, count: str | None, unit: str, phrase: str) -> Days:
    days = _part(phrase, today).each()
    # A week belongs to the month that has its Thursday.
    marks = days if unit == "day" else _days_where(days, {"week": "thu", "weekend": "sat"}.get(unit, unit))
    chosen = (marks[int(nth[0]) - 1 :] if nth[0].isdigit() else marks[-int(count or 1) :])[: int(count or 1)]
    first, last = (_part(unit if "week" in unit else "today", today.moved_to(chosen[index])) for index in (0, -1))
    return Days(first.first, last.last)


@rule("(?:week|week commencing) (.+)")
@rule("(.+) week")
def _week_around(today: Today, phrase: str) -> Days:
    first, last = _part(phrase, today)
    return Days.week_of(first) if first == last else _part("", today)


@rule("weekend (.+)")
@rule("(.+) weekend")
def _weekend_around(today: Today, phrase: str) -> Days:
    """The nearest weekend, made long by a Thursday, Friday or Monday."""
    first, last = _part(phrase, today)
    if first != last:
        raise ValueError("not one day")
    saturday = first - 2 * DAY + relativedelta(weekday=SA)
    if phrase.startswith("easter"):
        return Days(saturday - DAY, saturday + 2 * DAY)
    return Days(min(first, saturday), max(first, saturday + DAY))


@rule(f"(?:from |between )?(.+?) {TO} (.+)")
def _range(today: Today, start: str, end: str) -> Days:
    """One end may leave out what the other says, as in "3 to 12 May" and "May 3 to 12"."""
    start_number, end_number = re.fullmatch(NTH, start), re.fullmatch(NTH, end)
    if start_number and not end_number:
        last = _part(end, today).last
        return Days(
            (last - relativedelta(months=int(start_number[1]) > last.day)).replace(day=int(start_number[1])), last
        )
    first = _part(start, today).first
    last = _part(f"{end_number[1]}th" if end_number else end, today).last
    if end_number or last < first:
        last = _part(f"{end_number[1]}th" if end_number else end, today.moved_to(first)).last
    elif re.search(YEAR, end) and not re.search(YEAR, start):
        first = _part(start, today.moved_to(last - relativedelta(years=1) + DAY)).first
    # While a range is under way its start has passed, and would otherwise be read as next year's.
    if (sooner := parse(end, today)) and sooner.last < first and re.match(f"(?:\\S+ )?(?:{MONTH})\\b", start):
        return Days(today.day, sooner.last)
    return Days(first, last)


WHOLE = f"(?:{STEP}|coming) (?:week|weekend|month|year)s?|{YEAR}"


@rule(f"(.+?) (?:in )?({WHOLE})")
def _part_of_whole(today: Today, part: str, whole: str) -> Days:
    first, last = _part(whole, today)
    found = _part(re.sub(r"\b(\d\d?)(?= |$)", r"\1th", part), today.moved_to(first))
    return found if first <= found.first <= last else _part("", today)


@rule(f"({WHOLE}) (?:in )?(.+)")
def _whole_and_part(today: Today, whole: str, part: str) -> Days:
    return _part_of_whole(today, part, whole)


@rule("(before|by|until|till|til|through|up to|up until) (.+)")
def _until(today: Today, word: str, phrase: str) -> Days:
    days = _part(phrase, today)
    return Days(today.day, max(days.first - DAY, today.day) if word == "before" else days.last)


@rule("(after|since|starting from|from)(?<!from) (.+)")
@rule("(?:from )?()(.+) (?:onwards?|or later|and later|and beyond)")
def _onwards(today: Today, word: str, phrase: str) -> Days:
    days = _part(phrase, today)
    return Days(days.last + DAY if word == "after" else days.first, OPEN_END)
