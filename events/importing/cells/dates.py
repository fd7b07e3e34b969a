"""All the dates of an event: its rule, and the dates that a file adds to it, changes or leaves out."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from events.importing.errors import BadValue
from events.importing.record import Cells, Date, Series
from events.schedule import MAX_DATES, Expansion, Rule, expand
from events.schedule.expansion import starting_at, wall_start
from events.schedule.rule import bare_rule
from events.span import MIDNIGHT, Span

UTC = ZoneInfo("UTC")


class SeriesWithoutDates(BadValue):
    pass


def rule_and_changes(text: str) -> tuple[str, list[Cells]]:
    """Google's JSON gives a rule with its EXDATE and RDATE lines. Their times are taken to be in the event's zone."""
    rules, changes = [], []
    for line in dict.fromkeys(text.splitlines()):
        if not (match := re.fullmatch(r"(EX|R)DATE[^:]*:(.*)", line)):
            rules.append(line)
            continue
        skipped = {"skipped": "yes"} if match[1] == "EX" else {}
        changes += [{"original": moment} | skipped for moment in match[2].split(",")]
    return "".join(rules), changes


def ends_before_it_starts(rule: str, first: Span, zone: ZoneInfo) -> bool:
    until = Rule.parse(rule, zone).until
    if until is None:
        return False
    return until.date() < first.start_date if first.all_day else until < wall_start(first)


def expansion(series: Series, zone: ZoneInfo) -> Expansion:
    return expand(series.rule, series.first, zone, timezone.localdate(timezone=zone))


class DateSet:
    """Starts as the plain dates of a rule, or as one date, or empty. Changes name a date by its original start."""

    def __init__(self, first: Span | None, rule: str, zone: ZoneInfo, rule_zone: ZoneInfo) -> None:
        self.first, self.zone = first, zone
        self.series = Series(bare_rule(rule), first) if rule and first else None
        self.horizon: date | None = None
        spans = [first] if first else []
        if self.series and rule_zone != zone:
            # A rule that counts in another zone drifts against the local clock, so only its dates can be kept.
            far = expansion(self.series._replace(first=in_zone(self.series.first, zone, rule_zone)), rule_zone)
            spans, self.series = [in_zone(span, rule_zone, zone) for span in far.spans], None
        elif self.series:
            spans, self.horizon = expansion(self.series, zone)
        self._plain = {wall_start(span): Date(wall_start(span), span) for span in spans}
        self._dates = dict(self._plain)
        self._by_day: dict[date, list[datetime]] = defaultdict(list)
        for original in self._plain:
            self._by_day[original.date()].append(original)

    def __len__(self) -> int:
        return len(self._dates)

    def change(self, original: date, revise: Callable[[Date], Date], *, and_later: bool = False) -> None:
        for key in self._keys(original):
            before = self._dates.get(key) or Date(key, self._plain_span(key, original))
            after = self._dates[key] = revise(before)
            if and_later:
                shift = wall_start(after.span) - key
                for later in (later for later in self._plain if later > key):
                    self._dates[later] = after._replace(original=later, span=starting_at(later + shift, after.span))
        if len(self._dates) > 2 * MAX_DATES:
            raise BadValue(_("An event can have at most %d dates.") % MAX_DATES)

    def leave_out(self, original: date) -> None:
        is_beyond = self.horizon and self._local(original).date() > self.horizon
        if is_beyond or not self.first or any(key in self._dates for key in self._keys(original)):
            self.change(original, lambda row: row._replace(skipped=True))

    def listed(self) -> tuple[Date, ...]:
        """What `Content.dates` holds."""
        dates = (row for _key, row in sorted(self._dates.items()))
        return tuple(row for row in dates if not self.series or row != self._plain.get(row.original))

    def _keys(self, original: date) -> list[datetime]:
        """Exporters name the dates of a timed series by the day, and those of an all-day one by a midnight."""
        if self.first and (self.first.all_day or not isinstance(original, datetime)):
            day = original.date() if isinstance(original, datetime) else original
            if isinstance(original, datetime) and original.tzinfo and original.time() != MIDNIGHT:
                day = self._local(original).date()
            elif isinstance(original, datetime) and original.time() != MIDNIGHT:
                return [original]
            return self._by_day.get(day) or [datetime.combine(day, self.first.start_time or MIDNIGHT)]
        return [self._local(original)]

    def _local(self, moment: date) -> datetime:
        return wall_start(Span.between(moment, None, self.zone))

    def _plain_span(self, key: datetime, original: date) -> Span:
        return starting_at(key, self.first) if self.first else Span.between(original, None, self.zone)


def in_zone(span: Span, zone: ZoneInfo, other: ZoneInfo) -> Span:
    return span if span.all_day else Span.between(span.start(zone), span.end(zone), other)


def rule_zones(cells: Cells, zone: ZoneInfo) -> tuple[ZoneInfo, ZoneInfo]:
    """The event's zone, and the one in which its rule counts. An endless rule has to be kept, with its own zone."""
    if "rule_in_utc" not in cells:
        return zone, zone
    return (UTC if Rule.parse(cells["rule"], UTC).endless else zone), UTC
