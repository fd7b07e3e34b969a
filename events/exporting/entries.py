"""Events with all that belongs to them, read a batch at a time."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Count, Model, QuerySet
from django.db.models.base import ModelState
from django.utils import timezone

from events.domain.dates import page_path
from events.models import Event, Occurrence, Organiser, Picture, Recurrence, Venue
from events.models.fields import id_array
from events.schedule import ScheduleError, expand
from events.schedule.expansion import wall_start
from events.schedule.series import is_exception
from events.span import Span

EVENTS_IN_BATCH = 1000
DATES_IN_BATCH = 10_000

_UNUSED = frozenset({"aliases", "created_at", "folded", "is_demo", "source"})

Instance = TypeVar("Instance", bound=Model)


@dataclass(slots=True)
class Entry:
    event: Event
    dates: list[Occurrence] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    recurrence: Recurrence | None = None
    """None too for a rule that cannot be followed, so that its dates are listed instead."""
    ruled: dict[datetime, Span] = field(default_factory=dict)
    """The dates that its rule alone gives, by their original start."""

    def follow(self, recurrence: Recurrence) -> None:
        try:
            spans = expand(recurrence.rule, recurrence.span, self.event.zone, timezone.localdate()).spans
        except ScheduleError:
            return
        self.recurrence, self.ruled = recurrence, {wall_start(span): span for span in spans}

    @property
    def unruly_dates(self) -> list[Occurrence]:
        """The dates that are not just as a rule gives them."""
        if not self.recurrence:
            return self.dates
        return [each for each in self.dates if is_exception(each) or self.ruled.get(original(each)) != each.span]

    @property
    def path(self) -> str:
        return page_path(self.event.pk)


def original(occurrence: Occurrence) -> datetime:
    return datetime.combine(occurrence.original_date, occurrence.original_time)


def in_batches(events: QuerySet[Event]) -> Iterator[list[Entry]]:
    """In the order in which they were added. No transaction or cursor stays open between batches."""
    ids = list(events.order_by("pk").values_list("pk", flat=True).distinct())
    for first in range(0, len(ids), EVENTS_IN_BATCH):
        for batch in _within_dates_limit(ids[first : first + EVENTS_IN_BATCH]):
            yield load(Event.objects.among(batch), Occurrence.objects.filter(event__in=id_array(batch)))


def public_dates(ids: Collection[int]) -> list[Entry]:
    """The occurrences with these ids that are public, with their events but without rules."""
    dates = Occurrence.objects.public().filter(pk__in=id_array(ids))
    return _grouped(Event.objects.public().filter(pk__in=dates.values("event")), dates)


def public_batches(ids: Sequence[int]) -> Iterator[dict[int, Entry | None]]:
    """By id in the order asked, with public dates but without rules or pictures. None for what is not public."""
    for batch in _within_dates_limit(ids):
        dates = Occurrence.objects.filter(event__in=id_array(batch), skipped=False)
        entries = _grouped(Event.objects.public().among(batch), dates)
        yield dict.fromkeys(batch) | {entry.event.pk: entry for entry in entries}


def load(events: QuerySet[Event], dates: QuerySet[Occurrence]) -> list[Entry]:
    entries = {entry.event.pk: entry for entry in _grouped(events, dates)}
    ids = id_array(entries)
    for picture in Picture.objects.filter(event__in=ids):
        entries[picture.event_id].pictures.append(picture)
    for recurrence in _instances(Recurrence.objects.filter(event__in=ids)):
        entries[recurrence.event_id].follow(recurrence)
    return list(entries.values())


def _grouped(events: QuerySet[Event], dates: QuerySet[Occurrence]) -> list[Entry]:
    """Joined here, because `select_related` and `prefetch_related` take longer than all the rest of an export."""
    entries = {event.id: Entry(event) for event in _instances(events.order_by("pk"))}
    occurrences = [each for each in _instances(dates) if each.event_id in entries]
    found = [entry.event for entry in entries.values()]
    _attach("venue", Venue, [*found, *occurrences])
    _attach("organiser", Organiser, found)
    for occurrence in occurrences:
        entry = entries[occurrence.event_id]
        occurrence._state.fields_cache["event"] = entry.event
        entry.dates.append(occurrence)
    tags = Event.tags.through.objects.filter(event__in=id_array(entries)).values_list("event", "tag__name")
    for id, name in sorted(tags, key=lambda pair: pair[1].casefold()):
        entries[id].tags.append(name)
    return list(entries.values())


def _instances(rows: QuerySet[Instance]) -> list[Instance]:
    """For reading only. Skipping `Model.__init__` makes them in a fifth of the time."""
    model, instances = rows.model, []
    names = [each.attname for each in model._meta.concrete_fields if each.attname not in _UNUSED]
    for values in rows.values_list(*names):
        instance = model.__new__(model)
        instance.__dict__ = dict(zip(names, values, strict=True))
        instance._state = ModelState()
        instance._state.fields_cache = {}
        instances.append(instance)
    return instances


def _attach(name: str, model: type[Model], holders: Sequence[Model]) -> None:
    column = f"{name}_id"
    ids = [vars(holder)[column] for holder in holders]
    related: dict[Any, Model | None] = {None: None}
    if wanted := set(filter(None, ids)):
        related |= {each.pk: each for each in _instances(model._default_manager.filter(pk__in=id_array(wanted)))}
    for holder, id in zip(holders, ids, strict=True):
        holder._state.fields_cache[name] = related.get(id)


def _within_dates_limit(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    dates = Occurrence.objects.filter(event__in=id_array(ids))
    if dates.count() <= DATES_IN_BATCH:
        yield ids
        return
    counts = dict(dates.order_by().values_list("event").annotate(Count("pk")))
    batch: list[int] = []
    total = 0
    for id in ids:
        batch.append(id)
        total += counts.get(id, 0)
        if total >= DATES_IN_BATCH or id == ids[-1]:
            yield batch
            batch, total = [], 0
