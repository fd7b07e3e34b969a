from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from events.domain.wording import describe_span
from events.importing.fields import KEEP
from events.importing.record import Content

MAX_EXAMPLES = 20
MAX_LISTED = MAX_QUESTIONS = 200
MAX_PROBLEMS = 10_000


class Outcome(TextChoices):
    ADDED = "added", _("added")
    CHANGED = "changed", _("changed")
    WITHDRAWN = "withdrawn", _("withdrawn")
    UNCHANGED = "unchanged", _("unchanged")
    KEPT = "kept", _("left alone, as the version here is newer, edited by hand or another source's")
    LEFT = "left", _("no longer in the source, and still published")
    DELETED = "deleted", _("left out as deleted here")
    PRIVATE = "private", _("left out as private")
    REPEATED = "repeated", _("joined to an earlier row of the same event")


_LISTED = (Outcome.CHANGED, Outcome.WITHDRAWN, Outcome.LEFT)


class Difference(NamedTuple):
    """In words."""

    part: str
    here: str
    source: str


class Example(NamedTuple):
    title: str
    when: str
    place: str
    changes: str = ""
    differences: tuple[Difference, ...] = ()

    @classmethod
    def of(cls, content: Content) -> "Example":
        return cls(content.title, describe_dates(content), describe_where(content))

    def __str__(self) -> str:
        return " | ".join(filter(None, (self.title, self.when, self.place)))


class Clash(NamedTuple):
    """A value of the source's that was not taken."""

    event_id: int
    title: str
    difference: Difference


class Question(NamedTuple):
    """Is this row, which came, the same event as that one, which left?"""

    key: str
    where: str
    old: Example
    new: Example
    is_same: bool | None


class Column(NamedTuple):
    name: str
    field: str
    samples: list[str]


class Problem(NamedTuple):
    where: str
    title: str
    message: str

    def __str__(self) -> str:
        return f"{self.where} ({self.title}): {self.message}" if self.title else f"{self.where}: {self.message}"


@dataclass
class Problems:
    count: int = 0
    listed: list[Problem] = field(default_factory=list)

    def add(self, where: str, title: str, message: str) -> None:
        self.count += 1
        if self.count <= MAX_PROBLEMS:
            self.listed.append(Problem(where, " ".join(title[:80].split()), message))


@dataclass
class Report:
    """What an import did, or would do."""

    rows: int = 0
    counts: dict[Outcome, int] = field(default_factory=lambda: dict.fromkeys(Outcome, 0))
    examples: dict[Outcome, list[Example]] = field(default_factory=lambda: {outcome: [] for outcome in Outcome})
    bad_rows: Problems = field(default_factory=Problems)
    warnings: Problems = field(default_factory=Problems)
    columns: list[Column] = field(default_factory=list)
    day_first_question: str = ""
    """Why the file could not settle the order of day and month."""
    source: str = ""
    source_id: int | None = None
    """Empty if the source is new, and nothing was written."""
    is_new_source: bool = False
    possible_sources: list[int] = field(default_factory=list)
    """Those of which the file may be a version, if its rows leave that in doubt."""
    questions: list[Question] = field(default_factory=list)
    unanswered: int = 0
    clashes: list[Clash] = field(default_factory=list)
    clash_count: int = 0
    is_written: bool = False
    run_id: int | None = None

    def count(self, outcome: Outcome, content: Content, differences: Iterable[Difference] = ()) -> None:
        """`differences` are gone through only for the few rows that become examples."""
        self.counts[outcome] += 1
        if self.wants_example(outcome):
            listed = tuple(differences)
            changes = ", ".join(each.part for each in listed)
            self.examples[outcome].append(Example.of(content)._replace(changes=changes, differences=listed))

    def wants_example(self, outcome: Outcome) -> bool:
        return len(self.examples[outcome]) < (MAX_LISTED if outcome in _LISTED else MAX_EXAMPLES)

    def ask(self, question: Question) -> None:
        self.unanswered += question.is_same is None
        if len(self.questions) < MAX_QUESTIONS:
            self.questions.append(question)

    @property
    def unmapped(self) -> list[str]:
        return [column.name for column in self.columns if column.field == KEEP and column.samples]

    @property
    def left_out_deleted(self) -> bool:
        return bool(self.counts[Outcome.DELETED])

    @property
    def lacks_columns(self) -> bool:
        return bool(self.columns) and not {"title", "start"} <= {column.field for column in self.columns}

    @property
    def has_departures(self) -> bool:
        return bool(self.counts[Outcome.LEFT])

    @property
    def has_changes(self) -> bool:
        return any(self.counts[outcome] for outcome in (Outcome.ADDED, Outcome.CHANGED, Outcome.WITHDRAWN))

    def to_json(self) -> Any:
        return TypeAdapter(Report).dump_python(self, mode="json")

    @staticmethod
    def from_json(value: Any) -> "Report":
        report, blank = TypeAdapter(Report).validate_python(value or {}), Report()
        # One that an earlier release stored knows fewer outcomes.
        report.counts, report.examples = blank.counts | report.counts, blank.examples | report.examples
        return report

    def outcomes(self) -> Iterator[tuple[Outcome, int, list[Example]]]:
        return ((outcome, count, self.examples[outcome]) for outcome, count in self.counts.items() if count)

    def summary(self) -> str:
        always = (Outcome.ADDED, Outcome.CHANGED, Outcome.UNCHANGED)
        parts = [f"{count:,} {outcome.label}" for outcome, count in self.counts.items() if count or outcome in always]
        if self.bad_rows.count:
            parts.append(_("%s skipped as bad") % f"{self.bad_rows.count:,}")
        if self.clash_count:
            parts.append(_("values not taken: %s") % f"{self.clash_count:,}")
        return "; ".join(parts) + "."


def describe_dates(content: Content) -> str:
    """With the month in words, so that a mix-up of day and month shows."""
    if not content.series and not content.dates:
        return ""
    zone = "" if content.first.all_day else content.details.get("time_zone", "")
    parts = [f"{describe_span(content.first)} {zone}".strip()]
    if content.series or len(content.dates) > 1:
        parts.append(str(_("and further dates")))
    return ", ".join(parts)


def describe_where(content: Content) -> str:
    place = content.place
    return ", ".join(filter(None, (place.name, place.city, place.country))) or content.details.get("place_note", "")
