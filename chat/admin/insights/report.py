"""What visitors asked for and how well it went, summed up from the stored turns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, FloatField, Max, Q, QuerySet, Sum
from django.db.models.functions import Left, TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import ValidationError

from chat.models import Turn
from events.places import country_name, find_country
from events.search import SearchQuery
from events.search.query import CONDITIONS

TOP = 10
CAUSE_LENGTH = 200

_COORDINATES = re.compile(r"[-+\d.\s]+,[-+\d.\s]+")
_TOPIC = ("search", "tags", "any_tags")
_PLACE = ("venue", "locality", "near", "country")
_CONDITIONS = [name for names in CONDITIONS.values() for name in names if name not in ("radius_km", "sort")]
_OTHER_CONDITIONS = set(_CONDITIONS) - {*_TOPIC, *_PLACE, "organiser", "date_from", "date_to"}


class Percentile(Aggregate):
    function = "percentile_cont"
    template = "%(function)s(%(fraction)s) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = FloatField()


@dataclass(frozen=True)
class Day:
    date: date
    questions: int = 0
    searches: int = 0
    found_nothing: int = 0
    helpful: int = 0
    unhelpful: int = 0
    failures: int = 0
    tokens_read: int = 0
    tokens_written: int = 0
    median_first_word_ms: float | None = None


class Ranked(NamedTuple):
    label: str
    times: int


class Report:
    """The last `length` days in the site's zone, today included."""

    def __init__(self, length: int) -> None:
        first = timezone.localdate() - timedelta(days=length - 1)
        self._dates = [first + timedelta(days=offset) for offset in range(length)]
        since = timezone.make_aware(datetime.combine(first, time()))
        # A flow's opening is a turn, but nobody asked it.
        self._turns: QuerySet[Turn] = Turn.objects.filter(started_at__gte=since).exclude(question="")

    def days(self) -> list[Day]:
        rows = self._turns.values(date=TruncDate("started_at")).annotate(
            questions=Count("*"),
            searches=Count("found"),
            found_nothing=Count("id", filter=Q(found=0)),
            helpful=Count("id", filter=Q(feedback=Turn.Feedback.UP)),
            unhelpful=Count("id", filter=Q(feedback=Turn.Feedback.DOWN)),
            failures=Count("id", filter=~Q(failure="")),
            tokens_read=Sum("prompt_tokens"),
            tokens_written=Sum("completion_tokens"),
            median_first_word_ms=Percentile("first_word_ms", fraction=0.5),
        )
        by_date = {row["date"]: Day(**row) for row in rows}
        return [by_date.get(day, Day(day)) for day in self._dates]

    def latency_ms(self) -> dict[str, float | None]:
        return self._turns.aggregate(
            median_first_word=Percentile("first_word_ms", fraction=0.5),
            slow_first_word=Percentile("first_word_ms", fraction=0.95),
            median_reply=Percentile("duration_ms", fraction=0.5),
        )

    def topics(self) -> list[Ranked]:
        searches = _searches(self._turns, *_TOPIC)
        return _rank(([query.search, *(query.tags or []), *(query.any_tags or [])], times) for query, times in searches)

    def places(self) -> list[Ranked]:
        searches = _searches(self._turns, *_PLACE)
        return _rank(([_narrowest_place(query)], times) for query, times in searches)

    def found_nothing(self) -> list[Ranked]:
        searches = _searches(self._turns.filter(found=0), *_CONDITIONS)
        return _rank(([_describe(query)], times) for query, times in searches)

    def failures(self) -> Iterable[Mapping[str, Any]]:
        causes = self._turns.exclude(failure="").values(cause=Left("failure", CAUSE_LENGTH))
        return causes.annotate(times=Count("*"), latest=Max("started_at")).order_by("-latest")[:TOP]

    def unhelpful(self) -> QuerySet[Turn]:
        rated = self._turns.filter(feedback=Turn.Feedback.DOWN)
        return rated.only("conversation_id", "number", "question", "started_at").order_by("-started_at")[:TOP]


def _searches(turns: QuerySet[Turn], *arguments: str) -> Iterator[tuple[SearchQuery, int]]:
    """Each combination of these search arguments, and how often it was asked for."""
    paths = [f"search__{argument}" for argument in arguments]
    for *values, times in turns.exclude(search=None).values_list(*paths).annotate(times=Count("*")):
        with suppress(ValidationError):  # Another agent's tool may have the same name and other arguments.
            yield SearchQuery.model_validate(dict(zip(arguments, values, strict=True))), times


def _narrowest_place(query: SearchQuery) -> str | None:
    near = _("Near the visitor") if query.near and _COORDINATES.fullmatch(query.near) else query.near
    code = query.country and find_country(query.country)
    return query.venue or query.locality or near or (country_name(code) if code else query.country)


def _describe(query: SearchQuery) -> str:
    """Such as "jazz · Leeds · 2030-03-05 · free: true"."""
    dates = " – ".join(dict.fromkeys(str(day or "…") for day in (query.date_from, query.date_to)))
    tags = [*(query.tags or []), " / ".join(query.any_tags or [])]
    others = (
        f"{name}: {', '.join(value) if isinstance(value, list) else str(value).lower()}"
        for name, value in query.arguments().items()
        if name in _OTHER_CONDITIONS
    )
    parts = [query.search, *tags, _narrowest_place(query), query.organiser, dates.strip("…") and dates, *others]
    return " · ".join(filter(None, parts)) or _("Any event")


def _rank(counted: Iterable[tuple[list[Any], int]]) -> list[Ranked]:
    """Labels that differ only in letter case count as one."""
    times: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for labels, count in counted:
        for key, label in {str(label).casefold(): str(label) for label in labels if label}.items():
            times[key] += count
            spelling[key] = min(label, spelling.get(key, label))
    return [Ranked(spelling[key], count) for key, count in times.most_common(TOP)]
