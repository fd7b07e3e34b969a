"""What visitors asked for and how well it went, summed up from the outcomes that turns were stored with."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, FloatField, Func, IntegerField, Max, Min, Q, QuerySet, Sum
from django.db.models.functions import Left, Length, Lower, TruncDate
from django.utils import timezone

from chat import answers
from chat.admin.searches import Arguments, describe, describe_pin, places_of, topics_of
from chat.agents import DEFAULT_AGENT
from chat.core.verdict import SEARCH_TOOL, Search
from chat.models import Turn
from chat.models.answers import MAX_QUESTION_LENGTH

TOP = 10
TOP_UNANSWERED = 15
CAUSE_LENGTH = 200
COUNTED = ("answered", "nothing", "unanswered", "failure", "crisis", "stopped")
"""The outcomes, as the chart stacks them."""


class Percentile(Aggregate):
    function = "percentile_cont"
    template = "%(function)s(%(fraction)s) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = FloatField()


class SearchCount(Func):
    template = "jsonb_array_length(jsonb_path_query_array(%(expressions)s, '$[*] ? (@.found %(found)s)'))"
    output_field = IntegerField()


@dataclass(frozen=True)
class Day:
    date: date
    questions: int = 0
    answered: int = 0
    nothing: int = 0
    unanswered: int = 0
    failure: int = 0
    crisis: int = 0
    stopped: int = 0
    searches: int = 0
    empty_searches: int = 0
    helpful: int = 0
    unhelpful: int = 0
    tokens_read: int = 0
    tokens_written: int = 0
    median_first_word_ms: float | None = None

    @property
    def outcomes(self) -> list[int]:
        return [getattr(self, kind) for kind in COUNTED]


class Ranked(NamedTuple):
    label: str
    times: int


class Unanswered(NamedTuple):
    question: str
    times: int
    nearest: answers.Match | None


class Report:
    """The last `length` days in the site's zone, today included."""

    def __init__(self, length: int) -> None:
        first = timezone.localdate() - timedelta(days=length - 1)
        self._dates = [first + timedelta(days=offset) for offset in range(length)]
        self._turns = Turn.objects.filter(started_at__gte=timezone.make_aware(datetime.combine(first, time())))

    def days(self) -> list[Day]:
        figures = {
            "questions": Count("id", filter=~Q(question="")),  # A flow's opening is a turn, but nobody asked it.
            **{kind: Count("id", filter=Q(outcome=kind)) for kind in COUNTED},
            "searches": Sum(SearchCount("searches", found=">= 0")),
            "empty_searches": Sum(SearchCount("searches", found="== 0")),
            "helpful": Count("id", filter=Q(feedback=Turn.Feedback.UP)),
            "unhelpful": Count("id", filter=Q(feedback=Turn.Feedback.DOWN)),
            "tokens_read": Sum("prompt_tokens"),
            "tokens_written": Sum("completion_tokens"),
            "median_first_word_ms": Percentile("first_word_ms", fraction=0.5),
        }
        rows = self._turns.values_list(TruncDate("started_at")).annotate(
            **{f"{name}_of_day": figure for name, figure in figures.items()}
        )
        by_date = {day: Day(day, **dict(zip(figures, values, strict=True))) for day, *values in rows}
        return [by_date.get(day, Day(day)) for day in self._dates]

    def latency_ms(self) -> dict[str, float | None]:
        return self._turns.aggregate(
            median_first_word=Percentile("first_word_ms", fraction=0.5),
            slow_first_word=Percentile("first_word_ms", fraction=0.95),
            median_reply=Percentile("duration_ms", fraction=0.5),
        )

    def topics(self) -> list[Ranked]:
        return self._most_sought(topics_of)

    def places(self) -> list[Ranked]:
        return self._most_sought(places_of)

    def found_nothing(self) -> list[Ranked]:
        empty = (
            ([describe(each), describe_pin(pin)], times) for each, pin, times in self._searches if not each["found"]
        )
        return _rank(([", ".join(filter(None, parts))], times) for parts, times in empty)

    def unanswered(self) -> Iterator[Unanswered]:
        """The events chat's, most asked first. One leaves the list once it is an answer's question or phrasing."""
        turns = self._turns.filter(outcome__in=["unanswered", "nothing"], conversation__agent=DEFAULT_AGENT)
        short = turns.alias(length=Length("question")).filter(length__lte=MAX_QUESTION_LENGTH)
        asked = short.values(key=Lower("question")).annotate(text=Min("question"), times=Count("*"))
        rows = asked.annotate(latest=Max("started_at")).order_by("-times", "-latest").values_list("text", "times")
        library = answers.current_library()
        for question, times in islice((row for row in rows if library.place_of(row[0]) is None), TOP_UNANSWERED):
            yield Unanswered(question, times, answers.match(question).probable)

    def failures(self) -> Iterable[Mapping[str, Any]]:
        causes = (
            self._turns.filter(outcome=Turn.Outcome.FAILURE)
            .exclude(failure="")
            .values(cause=Left("failure", CAUSE_LENGTH))
        )
        return causes.annotate(times=Count("*"), latest=Max("started_at")).order_by("-latest")[:TOP]

    def unhelpful(self) -> QuerySet[Turn]:
        rated = self._turns.filter(feedback=Turn.Feedback.DOWN)
        return rated.only("conversation_id", "number", "question", "started_at").order_by("-started_at")[:TOP]

    @cached_property
    def _searches(self) -> list[tuple[Search, Arguments, int]]:
        """Each with its page's pinned filter, and how often the two came together."""
        rows = self._turns.exclude(searches=[]).values_list("searches", "pinned").annotate(times=Count("*"))
        return [(search, pinned, times) for searches, pinned, times in rows for search in searches]

    def _most_sought(self, read: Callable[[Arguments], list[str]]) -> list[Ranked]:
        ours = (row for row in self._searches if row[0]["tool"] == SEARCH_TOOL)
        return _rank(([*read(search["arguments"]), *read(pinned)], times) for search, pinned, times in ours)


def _rank(counted: Iterable[tuple[list[Any], int]]) -> list[Ranked]:
    """Labels that differ only in letter case count as one."""
    times: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for labels, count in counted:
        for key, label in {str(label).casefold(): str(label) for label in labels if label}.items():
            times[key] += count
            spelling[key] = min(label, spelling.get(key, label))
    return [Ranked(spelling[key], count) for key, count in times.most_common(TOP)]
