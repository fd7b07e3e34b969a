"""Which of an event's dates a page is about."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from events.models import Event, Occurrence, Status


class Dates(NamedTuple):
    ahead: list[Occurrence]
    """Those that have not ended."""
    asked: Occurrence | None
    shown: Occurrence | None
    """The one asked for, or else the next that goes ahead, or else the last."""


def dates_of(event: Event, asked_id: str) -> Dates:
    now = timezone.now()
    visible = event.occurrences.filter(skipped=False).select_related("venue")
    lately = now.date() - timedelta(days=1)  # In any zone.
    recent = visible.filter(Q(start_date__gte=lately) | Q(end_date__gte=lately))
    ahead = [date for date in recent if date.span.over_at(event.zone) > now]
    asked = visible.filter(pk=asked_id).first() if asked_id.isdecimal() and len(asked_id) < 20 else None
    going_ahead = [date for date in ahead if date.shown_status != Status.CANCELLED]
    return Dates(ahead, asked, asked or next(iter(going_ahead or ahead), None) or visible.last())
