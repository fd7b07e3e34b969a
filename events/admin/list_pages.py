"""One page of the list of events, with as few passes over the whole catalogue as can be."""

from datetime import date

from django.contrib.postgres.aggregates import StringAgg
from django.core.paginator import Page, Paginator
from django.db.models import Exists, F, OrderBy, OuterRef, Q, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Coalesce, Now, TruncDate
from django.utils import timezone
from django.utils.functional import cached_property

from events.models import Event, Occurrence

FEW = 2000


def not_over(today: date | TruncDate) -> Q:
    return Q(skipped=False) & (Q(start_date__gte=today) | Q(end_date__gte=today))


def _first_day(dates: QuerySet[Occurrence]) -> Subquery:
    return Subquery(dates.filter(event=OuterRef("pk")).values("start_date")[:1])


class NextOrLastDay(Coalesce):
    def __init__(self) -> None:
        super().__init__(
            _first_day(Occurrence.objects.filter(not_over(TruncDate(Now())))),
            _first_day(Occurrence.objects.filter(skipped=False).order_by("-start_date")),
        )


class EventPages(Paginator[Event]):
    """Finds a page's ids first, since sorting whole rows takes twice as long."""

    object_list: QuerySet[Event]

    @cached_property
    def count(self) -> int:
        """A search that finds few would read every event again for its page, so its ids are kept."""
        if not self.object_list.query.where:
            return self.object_list.count()
        joined = self.object_list.order_by().aggregate(ids=StringAgg(Cast("pk", TextField()), ","))["ids"] or ""
        if (count := joined.count(",") + bool(joined)) <= FEW:
            ids = map(int, joined.split(",")) if joined else []
            self.object_list = Event.objects.among(ids).order_by(*self.object_list.query.order_by)
        return count

    def page(self, number: int | str) -> Page[Event]:
        number = self.validate_number(number)
        rows = slice((number - 1) * self.per_page, number * self.per_page)
        ids = self._ids_by_day(rows) or list(self.object_list.values_list("pk", flat=True)[rows])
        events = Event.objects.select_related("venue", "organiser", "recurrence").in_bulk(ids)
        return Page([events[id] for id in ids if id in events], number, self)

    def _ids_by_day(self, rows: slice) -> list[int]:
        """Walks the dates in order and keeps each that its event shows, instead of working out every event's."""
        by_day, *others = self.object_list.query.order_by
        is_by_day = isinstance(by_day, OrderBy) and isinstance(by_day.expression, NextOrLastDay)
        if not is_by_day or not set(others) <= {"-id", "-pk"} or self.count <= FEW or rows.stop > FEW:
            return []
        ahead = not_over(timezone.localdate())
        day, id = OuterRef("start_date"), OuterRef("pk")
        fellows = Occurrence.objects.filter(event=OuterRef("event"), skipped=False)
        earlier = Q(start_date__lt=day) | Q(start_date=day, pk__lt=id)
        later = Q(start_date__gt=day) | Q(start_date=day, pk__gt=id)
        is_next, is_last = (
            ahead & ~Exists(fellows.filter(ahead, earlier)),
            ~ahead & ~Exists(fellows.filter(ahead | later)),
        )
        shown = Occurrence.objects.filter(is_next | is_last, skipped=False, event__in=self.object_list.order_by())
        order = OrderBy(F("start_date"), descending=by_day.descending)  # type: ignore[union-attr]
        ids = list(shown.order_by(order, "-event").values_list("event", flat=True)[rows])
        return ids if len(ids) == self.per_page else []  # The last page also has the events without a date.
