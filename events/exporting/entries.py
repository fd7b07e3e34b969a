"""Events with all that belongs to them, read a batch at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Count, QuerySet
from django.utils import timezone

from events.models import Event, Occurrence, Picture, Recurrence
from events.schedule import ScheduleError, expand
from events.schedule.expansion import wall_start
from events.schedule.series import is_exception
from events.span import Span

EVENTS_IN_BATCH = 500
DATES_IN_BATCH = 10_000


@dataclass
class Entry:
    event: Event
    dates: list[Occurrence]
    tags: list[str]
    pictures: list[Picture]

    @cached_property
    def recurrence(self) -> Recurrence | None:
        """None too for a rule that cannot be followed, so that its dates are listed instead."""
        return self.event.recurrence if self.ruled else None

    @cached_property
    def ruled(self) -> dict[datetime, Span]:
        """The dates that its rule alone gives, by their original start."""
        if not (recurrence := getattr(self.event, "recurrence", None)):
            return {}
        try:
            spans = expand(recurrence.rule, recurrence.span, self.event.zone, timezone.localdate()).spans
        except ScheduleError:
            return {}
        return {wall_start(span): span for span in spans}

    @cached_property
    def unruly_dates(self) -> list[Occurrence]:
        """The dates that are not just as a rule gives them."""
        return [each for each in self.dates if is_exception(each) or self.ruled.get(original(each)) != each.span]


def original(occurrence: Occurrence) -> datetime:
    return datetime.combine(occurrence.original_date, occurrence.original_time)


def in_batches(events: QuerySet[Event]) -> Iterator[list[Entry]]:
    """In the order in which they were added. No transaction or cursor stays open between batches."""
    ids = list(events.order_by("pk").values_list("pk", flat=True).distinct())
    for first in range(0, len(ids), EVENTS_IN_BATCH):
        for batch in _within_dates_limit(ids[first : first + EVENTS_IN_BATCH]):
            yield load(Event.objects.filter(pk__in=batch), Occurrence.objects.filter(event__in=batch))


def load(events: QuerySet[Event], dates: QuerySet[Occurrence]) -> list[Entry]:
    """Four queries, grouped here because `prefetch_related` takes longer than all the rest of an export."""
    found = events.select_related("venue", "organiser", "recurrence").order_by("pk")
    entries = {event.pk: Entry(event, [], [], []) for event in found}
    for occurrence in dates.select_related("venue"):
        if entry := entries.get(occurrence.event_id):
            occurrence.event = entry.event
            entry.dates.append(occurrence)
    for id, name in Event.tags.through.objects.filter(event__in=entries).values_list("event", "tag__name"):
        entries[id].tags.append(name)
    for picture in Picture.objects.filter(event__in=entries):
        entries[picture.event_id].pictures.append(picture)
    for entry in entries.values():
        entry.tags.sort(key=str.casefold)
    return list(entries.values())


def _within_dates_limit(ids: Sequence[int]) -> Iterator[list[int]]:
    counts = dict(Occurrence.objects.filter(event__in=ids).order_by().values_list("event").annotate(Count("pk")))
    batch: list[int] = []
    dates = 0
    for id in ids:
        batch.append(id)
        dates += counts.get(id, 0)
        if dates >= DATES_IN_BATCH or id == ids[-1]:
            yield batch
            batch, dates = [], 0
