from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from events.schedule.rule import Rule, ScheduleError
from events.schedule.starts import starts
from events.span import LATEST_DATE, MIDNIGHT, Span

MAX_DATES = 5000
HORIZON = timedelta(days=731)


class Expansion(NamedTuple):
    spans: list[Span]
    expanded_until: date | None
    """How far an endless rule was followed; None if the rule ends."""


def expand(rule: str, first: Span, zone: ZoneInfo, today: date) -> Expansion:
    """A series' dates in order. As RFC 5545 has it, `first` counts as one even if the rule would not pick it.

    An endless rule is followed to the horizon, and if it is very old its oldest dates drop out.
    """
    parsed = Rule.parse(rule, zone)
    horizon = min(max(today, first.start_date) + HORIZON, LATEST_DATE) if parsed.endless else None
    spans = deque([first], maxlen=MAX_DATES)
    for start in islice(_repeats(parsed, first), parsed.count and parsed.count - 1):
        if horizon and start.date() > horizon:
            break
        if len(spans) == MAX_DATES and (not horizon or spans[0].start_date >= today):
            raise ScheduleError(_("A series can have at most %d dates.") % MAX_DATES)
        spans.append(starting_at(start, first))
    else:
        if len(spans) == 1 and parsed.until is None and parsed.count != 1:
            raise ScheduleError(_("The rule never comes to another date."))
    if spans[-1].last_date > LATEST_DATE:
        raise ScheduleError(_("The series runs past the year %d.") % LATEST_DATE.year)
    return Expansion(list(spans), horizon)


def first_match(rule: str, wanted: Span, zone: ZoneInfo) -> Span:
    """`wanted`, moved to the first start from then on that the rule picks."""
    for start in starts(Rule.parse(rule, zone), wall_start(wanted)):
        return starting_at(start, wanted)
    raise ScheduleError(_("The rule gives no dates."))


def starting_at(start: datetime, first: Span) -> Span:
    """A span as long on the wall clock as `first`, so that 19:00 to 21:00 holds across clock changes."""
    clock = None if first.all_day else start.time()
    if first.end_date is None:
        return Span(start.date(), clock)
    if first.end_time is None:
        return Span(start.date(), clock, start.date() + (first.end_date - first.start_date))
    length = datetime.combine(first.end_date, first.end_time) - wall_start(first)
    # An end in the hour that a clock change repeats can read earlier than its start.
    end = start + (length + timedelta(hours=1) if length < timedelta() else length)
    return Span(start.date(), clock, end.date(), end.time())


def wall_start(span: Span) -> datetime:
    return datetime.combine(span.start_date, span.start_time or MIDNIGHT)


def _repeats(rule: Rule, first: Span) -> Iterator[datetime]:
    if first.all_day:
        if rule.frequency in ("HOURLY", "MINUTELY", "SECONDLY"):
            raise ScheduleError(_("An all-day event cannot repeat more than once a day."))
        rule = replace(rule, hours=frozenset(), minutes=frozenset(), seconds=frozenset())
    opening = wall_start(first)
    return (start for start in starts(rule, opening) if start > opening)
