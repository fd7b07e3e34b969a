"""Keeps an event's occurrences in line with its recurrence."""

import logging
from collections import defaultdict
from datetime import date, time, timedelta

from django.db import transaction
from django.utils import timezone

from events.models import Event, Occurrence, Recurrence, Status
from events.schedule.expansion import HORIZON, expand
from events.schedule.rule import ScheduleError
from events.span import MIDNIGHT, Span

# A horizon may fall this far behind, so that a series is rewritten weekly and not daily.
ROLLING_SLACK = timedelta(days=7)
_RULED_COLUMNS = [*Span._fields, "original_date", "original_time", "from_rule"]

logger = logging.getLogger(__name__)


@transaction.atomic
def apply_recurrence(event: Event, today: date | None = None) -> list[Occurrence]:
    """Add, adjust and delete dates so that they are the rule's.

    Dates that were added by hand stay. So does one that was moved, retitled, cancelled or skipped, even if the rule
    no longer has it; the visible ones of those are returned, for a person to look at.
    """
    recurrence = Recurrence.objects.select_for_update().get(event=event)
    today = today or timezone.localdate(timezone=event.zone)
    spans, expanded_until = expand(recurrence.rule, recurrence.span, event.zone, today)
    stored = list(Occurrence.objects.filter(event=event))
    pairs, dropped = _match(spans, stored)
    # Where a date has been moved to, the rule does not add a twin.
    taken = {_key(row.span) for row in stored if row.moved and not row.skipped}
    pairs = [(span, row) for span, row in pairs if row or _key(span) not in taken]

    Occurrence.objects.filter(pk__in=[row.pk for row in dropped if not is_exception(row)]).delete()
    rows = [_following(span, row or Occurrence(event=event)) for span, row in pairs if not _follows(span, row)]
    Occurrence.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=_RULED_COLUMNS)
    Recurrence.objects.filter(pk=recurrence.pk).update(expanded_until=expanded_until)
    ruled = set(map(_key, spans))
    return [row for row in dropped if is_exception(row) and not row.skipped and _key(row.span) not in ruled]


def roll_horizons(today: date | None = None) -> None:
    """Give endless series their next dates. Those that exist are left as they are."""
    today = today or timezone.localdate()
    behind = Recurrence.objects.filter(expanded_until__lt=today + HORIZON - ROLLING_SLACK)
    for pk in list(behind.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                for recurrence in behind.filter(pk=pk).select_related("event").select_for_update(of=["self"]):
                    _extend(recurrence, today)
        except ScheduleError as error:
            logger.warning("Recurrence %d cannot be extended: %s", pk, error)


def is_exception(row: Occurrence) -> bool:
    """Whether the date differs from the rest of its series."""
    return bool(row.moved or row.skipped or row.title or row.note or row.venue_id) or row.status != Status.SCHEDULED


def _extend(recurrence: Recurrence, today: date) -> None:
    event, reached = recurrence.event, recurrence.expanded_until or date.min
    spans, recurrence.expanded_until = expand(recurrence.rule, recurrence.span, event.zone, today)
    rows = [_following(span, Occurrence(event=event)) for span in spans if span.start_date > reached]
    Occurrence.objects.bulk_create(rows, ignore_conflicts=True)
    recurrence.save(update_fields=["expanded_until"])


def _match(spans: list[Span], rows: list[Occurrence]) -> tuple[list[tuple[Span, Occurrence | None]], list[Occurrence]]:
    """Pair spans with rows by original start, or else by day, so that dates outlive a new time of day.

    Also returns the rows that the rule once made and now has no span for.
    """
    by_start = {(row.original_date, row.original_time): row for row in rows}
    exact = [by_start.pop(_key(span), None) for span in spans]
    by_day: dict[date, list[Occurrence]] = defaultdict(list)
    for (day, _time), row in sorted(by_start.items(), reverse=True):
        if row.from_rule:
            by_day[day].append(row)

    def same_day(span: Span) -> Occurrence | None:
        return by_day[span.start_date].pop() if by_day[span.start_date] else None

    pairs = [(span, row or same_day(span)) for span, row in zip(spans, exact, strict=True)]
    return pairs, [row for rows in by_day.values() for row in rows]


def _key(span: Span) -> tuple[date, time]:
    return span.start_date, span.start_time or MIDNIGHT


def _follows(span: Span, row: Occurrence | None) -> bool:
    if row is None or not row.from_rule:
        return False
    return (row.original_date, row.original_time) == _key(span) and (row.moved or row.span == span)


def _following(span: Span, row: Occurrence) -> Occurrence:
    row.original_date, row.original_time = _key(span)
    row.from_rule = True
    if not row.moved:
        row.span = span
    return row
