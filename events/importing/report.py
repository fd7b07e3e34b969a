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
MAX_PROBLEMS = 10_000


class Outcome(TextChoices):
    ADDED = "added", _("added")
    CHANGED = "changed", _("changed")
    WITHDRAWN = "withdrawn", _("withdrawn")
    UNCHANGED = "unchanged", _("unchanged")
    KEPT = "kept", _("left alone, as the version here is newer or was edited by hand")
    DELETED = "deleted", _("left out as deleted here")
    PRIVATE = "private", _("left out as private")
    REPEATED = "repeated", _("joined to an earlier row of the same event")


class Example(NamedTuple):
    title: str
    when: str
    place: str
    changes: str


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
    is_written: bool = False

    def count(self, outcome: Outcome, content: Content, changes: Iterable[str] = ()) -> None:
        self.counts[outcome] += 1
        if len(self.examples[outcome]) < MAX_EXAMPLES:
            self.examples[outcome].append(
                Example(content.title, _when(content), _where(content), ", ".join(changes).replace("_", " "))
            )

    @property
    def unmapped(self) -> list[str]:
        return [column.name for column in self.columns if column.field == KEEP and column.samples]

    @property
    def left_out_deleted(self) -> bool:
        return bool(self.counts[Outcome.DELETED])

    @property
    def has_changes(self) -> bool:
        return any(self.counts[outcome] for outcome in (Outcome.ADDED, Outcome.CHANGED, Outcome.WITHDRAWN))

    def to_json(self) -> Any:
        return TypeAdapter(Report).dump_python(self, mode="json")

    @staticmethod
    def from_json(value: Any) -> "Report":
        return TypeAdapter(Report).validate_python(value or {})

    def outcomes(self) -> Iterator[tuple[Outcome, int, list[Example]]]:
        return ((outcome, count, self.examples[outcome]) for outcome, count in self.counts.items() if count)

    def summary(self) -> str:
        always = (Outcome.ADDED, Outcome.CHANGED, Outcome.UNCHANGED)
        parts = [f"{count:,} {outcome.label}" for outcome, count in self.counts.items() if count or outcome in always]
        if self.bad_rows.count:
            parts.append(_("%s skipped as bad") % f"{self.bad_rows.count:,}")
        return "; ".join(parts) + "."


def _when(content: Content) -> str:
    """With the month in words, so that a mix-up of day and month shows."""
    if not content.series and not content.dates:
        return ""
    zone = "" if content.first.all_day else content.details.get("time_zone", "")
    parts = [f"{describe_span(content.first)} {zone}".strip()]
    if content.series or len(content.dates) > 1:
        parts.append(str(_("and further dates")))
    return ", ".join(parts)


def _where(content: Content) -> str:
    place = content.place
    return ", ".join(filter(None, (place.name, place.city, place.country))) or content.details.get("place_note", "")
