"""The two values of a part in words: the one that is here, and the source's."""

from functools import cache, partial
from itertools import takewhile
from operator import eq
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from events.domain.wording import describe_price, describe_span
from events.importing.record import Content
from events.importing.report import Difference
from events.importing.writer.catalogue import Catalogue
from events.importing.writer.occurrences import DateRow, Schedule, schedule_of
from events.importing.writer.parts import said
from events.importing.writer.stored import Stored
from events.models import Event, Organiser, Price, Status, Tag, Venue

_MAX_LENGTH = 300
_CONTEXT = 40
_MAX_DATES = 4


class Wording:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._venue, self._organiser, self._tag = (cache(partial(_name, model)) for model in (Venue, Organiser, Tag))

    def change(self, part: str, old: Any, new: Any) -> Difference:
        if part == "dates":
            return Difference(label(part), self._dates(old, new), self._dates(new, old))
        return _difference(part, self._value(part, old), self._value(part, new))

    def clash(self, part: str, here: Stored, content: Content) -> Difference:
        """The source's venue, organiser and tags may not be in the catalogue."""
        if part == "dates":
            return self.change(part, here.schedule, schedule_of(content, self._catalogue))
        if part == "place":
            theirs = ", ".join(filter(None, (content.place.name, content.place.street, *content.place[3:6])))
        elif part == "organiser":
            theirs = content.organiser.name if content.organiser else ""
        elif part == "tags":
            theirs = ", ".join(sorted(content.tags))
        else:
            theirs = self._value(part, dict(content.pictures) if part == "pictures" else said(part, content))
        return _difference(part, self._value(part, here.value(part)), theirs)

    def _value(self, part: str, value: Any) -> str:
        match part:
            case "place":
                return self._venue(value[0]) if value[0] else ", ".join(filter(None, value[1:]))
            case "organiser":
                return self._organiser(value[0]) if value[0] else ""
            case "tags":
                return ", ".join(sorted(map(self._tag, value)))
            case "pictures":
                return ", ".join(f"{address} {alt}".strip() for address, alt in value.items())
            case "price":
                kind, lowest, highest, currency = value
                amounts = describe_price(kind, lowest and float(lowest), highest and float(highest), currency)
                return amounts or str(Price(kind).label)
            case "ages":
                return "–".join("" if age is None else str(age) for age in value) if value != (None, None) else ""
        return _column(part, value[0])

    def _dates(self, schedule: Schedule, other: Schedule) -> str:
        """Those that the other lacks."""
        shared = {row[1:7] for row in other.rows.values()}
        rows = sorted((row for row in schedule.rows.values() if row[1:7] not in shared), key=lambda row: row.original)
        parts = [self._date(row) for row in rows[:_MAX_DATES]]
        if len(rows) > _MAX_DATES:
            parts.append(_("and %d more") % (len(rows) - _MAX_DATES))
        if schedule.series and (not other.series or schedule.series.rule != other.series.rule):
            parts.append(schedule.series.rule)
        return "; ".join(parts)

    def _date(self, row: DateRow) -> str:
        status = "" if row.status == Status.SCHEDULED else str(Status(row.status).label)
        state, venue = _("skipped") if row.skipped else status, self._venue(row.venue_id) if row.venue_id else ""
        notes = ", ".join(filter(None, (state, row.title, row.note, venue)))
        return describe_span(row.span) + (f" ({notes})" if notes else "")


def label(part: str) -> str:
    names = {"place": _("place"), "ages": _("ages"), "pictures": _("pictures"), "dates": _("dates")}
    return names.get(part) or str(getattr(Event._meta.get_field(part), "verbose_name", part))


def _column(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, dict):
        return "; ".join(f"{column}: {text}" for column, text in sorted(value.items()))
    if isinstance(value, list):
        return ", ".join(value)
    return str(dict(getattr(Event._meta.get_field(name), "choices", None) or ()).get(value, value or ""))


def _difference(part: str, here: str, source: str) -> Difference:
    """Long texts are shown from just before the point at which they part."""
    shared = sum(1 for _same in takewhile(bool, map(eq, here, source)))
    start = max(0, shared - _CONTEXT) if max(len(here), len(source)) > _MAX_LENGTH else 0
    here, source = (
        "…" * bool(start) + text[start : start + _MAX_LENGTH] + "…" * (len(text) > start + _MAX_LENGTH)
        for text in (here, source)
    )
    return Difference(label(part), here, source)


def _name(model: type[Model], pk: int) -> str:
    return str(model._default_manager.filter(pk=pk).first() or "")
