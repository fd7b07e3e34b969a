"""Changes that a person makes to an event's dates."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from events.models import Event, Occurrence, Recurrence
from events.schedule.expansion import starting_at, wall_start
from events.schedule.rule import Rule
from events.schedule.series import apply_recurrence
from events.span import Span


@transaction.atomic
def set_schedule(event: Event, first: Span, rule: str, first_date: Occurrence | None) -> list[Occurrence]:
    """Start the event at `first` and repeat it by `rule`, which may be empty. Returns what `apply_recurrence` does.

    `first_date` is the row that stood for the first date of an event that had no rule.
    """
    recurrence = Recurrence.objects.filter(event=event).first()
    row = event.occurrences.filter(pk=first_date.pk).first() if first_date else None
    if not rule and not recurrence:
        if row or not starts_at(event, first):
            save_date(row or Occurrence(event=event), first)
        return []

    if row:  # It joins the series, and so keeps its id, which links and calendars know.
        row.from_rule, row.moved = True, False
        if not event.occurrences.filter(original_date=first.start_date).exclude(pk=row.pk).exists():
            row.original_date = first.start_date
        row.save()
    recurrence = recurrence or Recurrence(event=event)
    recurrence.span, recurrence.rule = first, rule or "FREQ=DAILY;COUNT=1"
    recurrence.save()
    strays = apply_recurrence(event)
    if rule:
        _skip_outside(strays, first, Rule.parse(rule, event.zone))
    else:
        recurrence.delete()
        event.occurrences.filter(from_rule=True, skipped=True).exclude(original_date=first.start_date).delete()
        event.occurrences.update(from_rule=False)
    return strays


def _skip_outside(strays: list[Occurrence], first: Span, rule: Rule) -> None:
    """A series that was cut short has given up those dates, perhaps to a copy of itself. Skipping loses nothing."""
    for row in strays:
        if row.original_date < first.start_date or (rule.until and row.original_date > rule.until.date()):
            row.skipped = True
            row.save(update_fields=["skipped"])


def save_date(row: Occurrence, span: Span) -> None:
    """Store one date. A new one gets a key that no other has; an old one keeps its key wherever it moves."""
    if not row.pk:
        key = wall_start(span)
        while row.event.occurrences.filter(original_date=key.date(), original_time=key.time()).exists():
            key += timedelta(seconds=1)  # Taken by a date that has since moved away.
        row.original_date, row.original_time = key.date(), key.time()
    elif span != row.span:
        recurrence = Recurrence.objects.filter(event=row.event).first()
        original = datetime.combine(row.original_date, row.original_time)
        row.moved = not (row.from_rule and recurrence and span == starting_at(original, recurrence.span))
    row.span = span
    row.save()


def starts_at(event: Event, span: Span) -> QuerySet[Occurrence]:
    return event.occurrences.filter(start_date=span.start_date, start_time=span.start_time)
