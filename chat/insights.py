"""What visitors asked for and how well it went, summed up from the stored turns."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, FloatField, Max, Q, QuerySet, Sum
from django.db.models.functions import Left, TruncDate
from django.utils import timezone

from chat.models import Turn
from events.places import country_name, find_country

TOP = 10
CAUSE_LENGTH = 200

_COORDINATES = re.compile(r"[-+\d.\s]+,[-+\d.\s]+")
_PRESENTATION = {"limit", "offset", "sort", "facets", "each_date"}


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
        rows = self._searches("search", "tags", "any_tags")
        return _rank(([words, *(tags or []), *(any_tags or [])], times) for words, tags, any_tags, times in rows)

    def places(self) -> list[Ranked]:
        rows = self._searches("venue", "locality", "near", "country")
        return _rank(([_narrowest(*place)], times) for *place, times in rows)

    def found_nothing(self) -> list[Ranked]:
        rows = self._turns.filter(found=0).values_list("search").annotate(times=Count("*"))
        return _rank(([_describe(search)], times) for search, times in rows)

    def failures(self) -> Iterable[dict[str, Any]]:
        causes = self._turns.exclude(failure="").values(cause=Left("failure", CAUSE_LENGTH))
        return causes.annotate(times=Count("*"), latest=Max("started_at")).order_by("-latest")[:TOP]

    def unhelpful(self) -> QuerySet[Turn]:
        rated = self._turns.filter(feedback=Turn.Feedback.DOWN)
        return rated.only("conversation_id", "number", "question", "started_at").order_by("-started_at")[:TOP]

    def _searches(self, *arguments: str) -> Iterable[tuple[Any, ...]]:
        """Each combination of these search arguments, then how often it was asked for."""
        paths = [f"search__{argument}" for argument in arguments]
        return self._turns.filter(search__has_any_keys=arguments).values_list(*paths).annotate(times=Count("*"))


def _narrowest(venue: str | None, locality: str | None, near: str | None, country: str | None) -> str | None:
    if near and _COORDINATES.fullmatch(near):
        near = None
    if country and (code := find_country(country)):
        country = country_name(code)
    return venue or locality or near or country


def _describe(search: dict[str, Any]) -> str:
    return " · ".join(
        f"{name}: {', '.join(value) if isinstance(value, list) else value}"
        for name, value in search.items()
        if name not in _PRESENTATION
    )


def _rank(counted: Iterable[tuple[list[Any], int]]) -> list[Ranked]:
    """Labels that differ only in letter case count as one."""
    times: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for labels, count in counted:
        for key, label in {str(label).casefold(): str(label) for label in labels if label}.items():
            times[key] += count
            spelling[key] = min(label, spelling.get(key, label))
    return [Ranked(spelling[key], count) for key, count in times.most_common(TOP)]
