"""The wall-clock starts that a rule picks.

dateutil's rrule is not used here because it cannot be stopped: given a rule such as "every 30 February" it searches
to the year 9999, for seconds or hours, before it returns. The tests hold this module to its answers.
"""

from calendar import isleap, monthrange
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import count, product

from django.utils.translation import gettext as _

from events.schedule.rule import FruitlessRule, Rule
from events.span import LATEST_DATE

# Days and times looked at for one rule: over 250 years of a daily one.
MAX_CANDIDATES = 200_000
_PERIOD_SECONDS = {"SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600, "DAILY": 86_400, "WEEKLY": 7 * 86_400}


def starts(rule: Rule, first: datetime) -> Iterator[datetime]:
    """In order, from `first` to the rule's `until`. Its `count` is for the caller to apply."""
    rule = _completed(rule, first)
    last = rule.until or datetime.combine(LATEST_DATE, time.max)
    looked_at = 0
    for opening, days in _periods(rule, first, last):
        hours, minutes, seconds = _clock_values(rule, first, opening)
        picked = [day for day in days if _picks(rule, day)]
        looked_at += len(days) + len(picked) * len(hours) * len(minutes) * len(seconds)
        if looked_at > MAX_CANDIDATES:
            raise FruitlessRule(_("The rule's dates are too many, too far apart, or never come."))
        moments = [datetime.combine(day, time(*clock)) for day in picked for clock in product(hours, minutes, seconds)]
        if rule.positions:
            moments = [moment for n, moment in enumerate(moments, 1) if _is_among(rule.positions, n, len(moments))]
        yield from (moment for moment in moments if first <= moment <= last)


def _completed(rule: Rule, first: date) -> Rule:
    """What a rule leaves unsaid is as on its first date."""
    if rule.weekdays or rule.month_days or rule.year_days:
        return rule
    if rule.frequency == "WEEKLY" or rule.week_numbers:
        return replace(rule, weekdays=frozenset({(0, first.weekday())}))
    if rule.frequency == "MONTHLY":
        return replace(rule, month_days=frozenset({first.day}))
    if rule.frequency == "YEARLY":
        return replace(rule, month_days=frozenset({first.day}), months=rule.months or frozenset({first.month}))
    return rule


def _periods(rule: Rule, first: datetime, last: datetime) -> Iterator[tuple[datetime, list[date]]]:
    """Each year, month, week, day or less that the rule visits: a moment in it, and its days."""
    if rule.frequency == "YEARLY":
        for year in range(first.year, last.year + 1, rule.interval):
            yield first, [day for month in sorted(rule.months or range(1, 13)) for day in _month(year, month)]
    elif rule.frequency == "MONTHLY":
        for months in range(first.year * 12 + first.month - 1, last.year * 12 + last.month, rule.interval):
            yield first, _month(months // 12, months % 12 + 1)
    else:
        weekly = rule.frequency == "WEEKLY"
        origin = first - timedelta((first.weekday() - rule.week_start) % 7 if weekly else 0)
        reach = (datetime.combine(last, time.max) - origin).total_seconds()
        for elapsed in count(0, _PERIOD_SECONDS[rule.frequency] * rule.interval):
            if elapsed > reach:
                return
            opening = origin + timedelta(seconds=elapsed)
            yield opening, _days(opening.date(), 7 if weekly else 1)


def _month(year: int, month: int) -> list[date]:
    return _days(date(year, month, 1), monthrange(year, month)[1])


def _days(first: date, length: int) -> list[date]:
    return list(map(date.fromordinal, range(first.toordinal(), first.toordinal() + length)))


def _clock_values(rule: Rule, first: datetime, opening: datetime) -> tuple[list[int], list[int], list[int]]:
    """BYHOUR and its kin add times within a period longer than their unit, and otherwise filter the periods."""
    period = _PERIOD_SECONDS.get(rule.frequency, 86_400)

    def values(unit: int, wanted: frozenset[int], at_first: int, at_opening: int) -> list[int]:
        if period > unit:
            return sorted(wanted) or [at_first]
        return [at_opening] if not wanted or at_opening in wanted else []

    return (
        values(3600, rule.hours, first.hour, opening.hour),
        values(60, rule.minutes, first.minute, opening.minute),
        values(1, rule.seconds, first.second, opening.second),
    )


def _picks(rule: Rule, day: date) -> bool:
    return (
        (not rule.months or day.month in rule.months)
        and (not rule.weekdays or _picks_weekday(rule, day))
        and (not rule.month_days or _is_among(rule.month_days, *_place_in_month(day)))
        and (not rule.year_days or _is_among(rule.year_days, *_place_in_year(day)))
        and (not rule.week_numbers or _is_among(rule.week_numbers, *_week_in_year(day, rule.week_start)))
    )


def _picks_weekday(rule: Rule, day: date) -> bool:
    ordinals = frozenset(n for n, weekday in rule.weekdays if weekday == day.weekday())
    if not ordinals or 0 in ordinals or rule.frequency not in ("MONTHLY", "YEARLY"):
        return bool(ordinals)
    within_year = rule.frequency == "YEARLY" and not rule.months
    return _is_among(ordinals, *_in_weeks(*(_place_in_year(day) if within_year else _place_in_month(day))))


def _is_among(wanted: frozenset[int], place: int, total: int) -> bool:
    return place in wanted or place - total - 1 in wanted


def _place_in_month(day: date) -> tuple[int, int]:
    return day.day, monthrange(day.year, day.month)[1]


def _place_in_year(day: date) -> tuple[int, int]:
    return day.timetuple().tm_yday, 365 + isleap(day.year)


def _in_weeks(place: int, total: int) -> tuple[int, int]:
    """From the nth of all days to the nth of those on the same weekday."""
    nth = (place + 6) // 7
    return nth, nth + (total - place) // 7


def _week_in_year(day: date, week_start: int) -> tuple[int, int]:
    """A week belongs to the year that has its fourth day."""
    return _in_weeks(*_place_in_year(day + timedelta(3 - (day.weekday() - week_start) % 7)))
