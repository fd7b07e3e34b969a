"""Parses a date phrase, which comes without "the", "of", "on" and commas. The rules here have dates as their parts."""

import re
from datetime import date
from functools import lru_cache

from dateutil.relativedelta import SA, relativedelta

from chat.builtin.reading.when import simple
from chat.builtin.reading.when.calendar import DAY, OPEN_END, Days, Today
from chat.builtin.reading.when.rules import (
    HOLIDAY,
    LENGTH,
    MONTH,
    NTH,
    SEASON,
    STEP,
    TO,
    WEEKDAY,
    YEAR,
    Rules,
    days_where,
    length_of,
)

WHOLE = f"(?:{STEP}|coming) (?:week|weekend|month|year)s?|{YEAR}"

rule = Rules()


@lru_cache(maxsize=4096)
def parse(phrase: str, today: Today) -> Days | None:
    return simple.rule.apply(phrase, today) or rule.apply(phrase, today)


def _part(phrase: str, today: Today) -> Days:
    if days := parse(phrase, today):
        return days
    raise ValueError(phrase)


def _day(phrase: str, today: Today) -> date:
    first, last = _part(phrase, today)
    if first != last:
        raise ValueError("not one day")
    return first


@rule("(?:this )?(?:up)?coming (.+)")
def _coming(today: Today, phrase: str) -> Days:
    if phrase in ("week", "month", "year"):
        return _part(f"next {phrase}", today)
    return _part(phrase, today.moved_to(today.day + DAY))


@rule("(week|weekend|month|year) after next")
def _after_next(today: Today, unit: str) -> Days:
    return _part(f"next {unit}", today.moved_to(_part(f"next {unit}", today).first))


@rule(f"(this|next|last) ((?:{MONTH}|{HOLIDAY}|{SEASON})(?: weekend)?)")
def _this_or_next(today: Today, step: str, name: str) -> Days:
    days = _part(name, today)
    if step == "last":
        return _part(name, today.moved_to(days.first - relativedelta(years=1)))
    return _part(name, today.moved_to(days.last + DAY)) if step == "next" and days.first <= today.day else days


@rule(f"(?:{WEEKDAY}) (.*\\d.*)")
def _weekday_and_date(today: Today, phrase: str) -> Days:
    return Days.one(_day(phrase, today))


@rule(f"(?:for )?{LENGTH} (?:starting|beginning)(?: from)? (.+)")
@rule(f"for {LENGTH} from (.+)")
def _stay(today: Today, count: str | None, unit: str, start: str) -> Days:
    return Days.lasting(_part(start, today).first, length_of(count, unit))


@rule("(week|weekend) (after|before) (.+)")
def _neighbouring_week(today: Today, unit: str, direction: str, phrase: str) -> Days:
    days, sign = _part(phrase, today), 1 if direction == "after" else -1
    found = _part(unit, today.moved_to(days.first))
    is_clear = found.first > days.last if sign > 0 else found.last < days.first
    return found if is_clear else _part(unit, today.moved_to(days.first + 7 * sign * DAY))


@rule(f"{LENGTH} (from|after|before) (.+)")
def _offset(today: Today, count: str | None, unit: str, direction: str, phrase: str) -> Days:
    days, length = _part(phrase, today), length_of(count, unit)
    return Days.one(days.first - length if direction == "before" else days.last + length)


@rule("(?:rest|remainder|remaining|later|later in) (.+)")
def _rest(today: Today, phrase: str) -> Days:
    days = _part("today" if phrase == "day" else phrase, today)
    return Days(max(days.first, today.day), days.last)


@rule("(early|start|beginning|1th half|mid|middle|late|end|2th half) (?:in )?(.+)")
def _portion(today: Today, portion: str, phrase: str) -> Days:
    days = _part(phrase, today).each()
    half, third = max(len(days) // 2, 1), len(days) // 3
    if portion.startswith("mid"):
        return Days(days[max(third - 1, 0)], days[max(2 * third - 1, 0)])
    if portion in ("late", "end", "2th half"):
        return Days(days[half - len(days)], days[-1])
    return Days(days[0], days[half - 1])


@rule(f"([1-5]th|last|final) (?:([2-4]) )?({WEEKDAY}|day|weekend|week)s? (?:in )?(.+)")
def _nth_in(today: Today, nth: str, count: str | None, unit: str, phrase: str) -> Days:
    days = _part(phrase, today).each()
    # A week belongs to the month that has its Thursday.
    marks = days if unit == "day" else days_where(days, {"week": "thu", "weekend": "sat"}.get(unit, unit))
    chosen = (marks[int(nth[0]) - 1 :] if nth[0].isdigit() else marks[-int(count or 1) :])[: int(count or 1)]
    first, last = (_part(unit if "week" in unit else "today", today.moved_to(chosen[index])) for index in (0, -1))
    return Days(first.first, last.last)


@rule(f"(an?|[2-9]) weeks? ({WEEKDAY}|today|tomorrow)")
@rule(f"()({WEEKDAY}|tomorrow) week")
def _weeks_on(today: Today, count: str, phrase: str) -> Days:
    """For "a week on Friday" and "Friday week"."""
    return Days.one(_part(phrase, today).first + length_of(count, "week"))


@rule("(?:for |over )?next ([2-9]|couple|few) weekends")
def _weekends_ahead(today: Today, count: str) -> Days:
    first, last = _part("weekend", today)
    return Days(first, last + length_of(count, "week") - 7 * DAY)


@rule("(?:week|week commencing) (.+)")
@rule("(.+) week")
def _week_around(today: Today, phrase: str) -> Days:
    return Days.week_of(_day(phrase, today))


@rule("weekend (.+)")
@rule("(.+) weekend")
def _weekend_around(today: Today, phrase: str) -> Days:
    """The nearest weekend, made long by a Thursday, Friday or Monday."""
    day = _day(phrase, today)
    saturday = day - 2 * DAY + relativedelta(weekday=SA)
    if phrase.startswith("holiday:easter"):
        return Days(saturday - DAY, saturday + 2 * DAY)
    return Days(min(day, saturday), max(day, saturday + DAY))


@rule(f"(?:from |between )?((?:{WEEKDAY}|{MONTH}) {TO} (?:{WEEKDAY}|{MONTH})) ({WHOLE})")
def _range_in_whole(today: Today, part: str, whole: str) -> Days:
    """Both ends of "Monday to Wednesday next week" are in next week."""
    days = _part_of_whole(today, part, whole)
    if days.last > _part(whole, today).last:
        raise ValueError("it ends outside the whole")
    return days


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


@rule(f"({WEEKDAY}) ({WEEKDAY})")
@rule(f"({MONTH}) ({MONTH})")
def _hyphenated(today: Today, start: str, end: str) -> Days:
    return _range(today, start, end)


@rule(f"(.+?) (?:in )?({WHOLE})")
def _part_of_whole(today: Today, part: str, whole: str) -> Days:
    first, last = _part(whole, today)
    found = _part(re.sub(r"\b(\d\d?)(?= |$)", r"\1th", part), today.moved_to(first))
    if not first <= found.first <= last:
        raise ValueError("it begins outside the whole")
    return found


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
