"""Which of an event's dates is meant. Pages, calendar files, REST and the chat all ask here."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from events.models import Event, Occurrence, Status


class Dates(NamedTuple):
    ahead: list[Occurrence]
    """Those that have not ended."""
    asked: Occurrence | None
    shown: Occurrence | None
    """The one asked for, or else the next that goes ahead, or else the next, or else the last."""


def dates_of(event: Event, asked_id: int | None = None, now: datetime | None = None) -> Dates:
    now = now or timezone.now()
    visible = event.occurrences.filter(skipped=False).select_related("venue")
    lately = now.date() - timedelta(days=2)  # Whatever the zones of `now` and of the event.
    recent = visible.filter(Q(start_date__gte=lately) | Q(end_date__gte=lately))
    ahead = [date for date in recent if date.span.over_at(event.zone) > now]
    asked = None if asked_id is None else visible.filter(pk=asked_id).first()
    return Dates(ahead, asked, asked or next(iter(going_ahead(ahead) or ahead), None) or visible.last())


def going_ahead(dates: list[Occurrence]) -> list[Occurrence]:
    return [date for date in dates if date.shown_status != Status.CANCELLED]


def page_path(event_id: int, occurrence_id: int | None = None) -> str:
    """The event's page, open at one date or else at its next."""
    return reverse("event", args=[event_id]) + (f"?occurrence={occurrence_id}" if occurrence_id else "")
