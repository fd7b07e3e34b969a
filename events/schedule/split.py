"""Cutting a series in two, so that a change applies only from some day on."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from events.models import Event, Recurrence
from events.schedule.expansion import expand
from events.schedule.rule import Rule, ScheduleError, bare_rule
from events.span import Span


def series_from(day: date, rule: str, first: Span, zone: ZoneInfo) -> tuple[str, Span]:
    """The rule and the first date of what is left of a series from `day` on. The rule may be empty."""
    spans = _spans(rule, first, zone) if rule else [first]
    if not (later := [span for span in spans if span.start_date >= day]):
        raise ScheduleError(_("The series has no date from that day on."))
    is_counted = rule and Rule.parse(rule, zone).count
    return _ending(rule, f"COUNT={len(later)}") if is_counted else rule, later[0]


def rule_before(day: date, recurrence: Recurrence, zone: ZoneInfo) -> str:
    """The rule that gives only the dates before `day`."""
    spans = _spans(recurrence.rule, recurrence.span, zone)
    if not (earlier := [span for span in spans if span.start_date < day]):
        raise ScheduleError(_("The series has no date before that day. Leave it empty to change all dates."))
    return _ending(recurrence.rule, f"UNTIL={earlier[-1].start_date:%Y%m%d}")


def hand_over_dates(event: Event, earlier: Event, day: date) -> None:
    """Give `earlier` the dates before `day`, and a rule for them. A moved date goes by the day that it came from."""
    recurrence = Recurrence.objects.get(event=event)
    rule = rule_before(day, recurrence, earlier.zone)
    Recurrence.objects.create(event=earlier, rule=rule, **recurrence.span._asdict())
    before = Q(from_rule=True, original_date__lt=day) | Q(from_rule=False, start_date__lt=day)
    event.occurrences.filter(before).update(event=earlier)


def _spans(rule: str, first: Span, zone: ZoneInfo) -> list[Span]:
    return expand(rule, first, zone, timezone.localdate(timezone=zone)).spans


def _ending(rule: str, end: str) -> str:
    parts = [part for part in bare_rule(rule).split(";") if part and not part.startswith(("COUNT=", "UNTIL="))]
    return ";".join([*parts, end])
