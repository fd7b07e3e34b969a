"""Which of an event's dates is meant. Pages, calendar files, REST and the chat all ask here."""

from datetime import datetime, timedelta
from functools import cache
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
    visible = event.occurrences.filter(skipped=False)
    lately = now.date() - timedelta(days=2)  # Whatever the zones of `now` and of the event.
    wanted = Q(start_date__gte=lately) | Q(end_date__gte=lately) | Q(pk=asked_id) | Q(pk__in=visible.reverse()[:1])
    return dates_among(event, list(visible.filter(wanted).select_related("venue")), asked_id, now)


def dates_among(event: Event, visible: list[Occurrence], asked_id: int | None, now: datetime) -> Dates:
    """For a caller that has read the dates already, in order."""
    ahead = [date for date in visible if date.span.over_at(event.zone) > now]
    asked = next((date for date in visible if date.id == asked_id), None)
    return Dates(ahead, asked, asked or next(iter(going_ahead(ahead) or ahead or visible[-1:]), None))


def going_ahead(dates: list[Occurrence]) -> list[Occurrence]:
    return [date for date in dates if date.shown_status != Status.CANCELLED]


def page_path(event_id: int, occurrence_id: int | None = None) -> str:
    """The event's page, open at one date or else at its next."""
    return _page_path_template().format(event_id) + (f"?occurrence={occurrence_id}" if occurrence_id else "")


@cache
def _page_path_template() -> str:
    """Calling `reverse` for each event would take as long as the rest of an export."""
    before, _id, after = reverse("event", args=[0]).rpartition("0")
    return before + "{}" + after
