"""Rows of one file that are one event: the same in id, title, start and place, and disagreeing in no fact."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from events.importing.identity.sketch import Facts
from events.importing.record import Content, Record
from events.importing.report import Outcome, Report


class Repeats:
    """The first row of an event may be written before a later one is read, so the later ones wait here."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._facts: dict[int, Facts] = {}
        self._later: dict[int, list[Record]] = {}

    def without(self, records: list[Record]) -> list[Record]:
        """Gives each record its `identity`, and returns those that are the first of theirs."""
        firsts = []
        for record in records:
            facts, identity = Facts.of(record.content), record.fingerprint ^ (record.key or 0)
            while (first := self._facts.get(identity)) and not _are_one(first, facts):
                identity += 1
            record.identity = identity
            if first:
                self._facts[identity] = _with_gaps_filled(first, facts)
                self._later.setdefault(identity, []).append(record)
                self._report.count(Outcome.REPEATED, record.content)
            else:
                self._facts[identity] = facts
                firsts.append(record)
        return firsts

    def joined(self, record: Record) -> Record:
        """With what its repeats so far add."""
        if record.identity not in self._later:
            return record
        return record.hold(self.added_to(record.content, record.identity))

    def added_to(self, content: Content, identity: int) -> Content:
        for later in self._later.pop(identity):
            content = content.joined(later.content)
            lost = [name for name, value in later.content.details.items() if content.details[name] != value]
            lost += ["pictures"] * bool(set(later.content.pictures) - set(content.pictures))
            if lost := [name.replace("_", " ") for name in lost if name != "title"]:
                message = _("It repeats an earlier row, whose values are kept where they differ: %s.")
                self._report.warnings.add(later.where, content.title, message % ", ".join(lost))
        return content

    def remaining(self) -> Iterator[Record]:
        """One row for each event that still has repeats to add."""
        return iter([later[0] for later in self._later.values()])


def _are_one(first: Facts, later: Facts) -> bool:
    return first.repeats == later.repeats and later.agrees_with(first)


def _with_gaps_filled(first: Facts, later: Facts) -> Facts:
    return first._replace(
        organiser=first.organiser or later.organiser,
        room=first.room or later.room,
        span=first.span if first.span.end_date else later.span,
    )
