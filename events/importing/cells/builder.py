"""Puts the cells of a row together into a record."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.translation import gettext as _

from events.domain.descriptions import plain_text
from events.domain.sources import hash64
from events.domain.zones import choose_zone
from events.importing import limits
from events.importing.cells import details as read
from events.importing.cells.announcements import announced
from events.importing.cells.dates import (
    DateSet,
    SeriesWithoutDates,
    ends_before_it_starts,
    rule_and_changes,
    rule_zones,
)
from events.importing.cells.organisers import OrganiserPolicy
from events.importing.cells.prices import AGE_FIELDS, PRICE_FIELDS, read_ages, read_price
from events.importing.cells.state import PRIVACY_FIELDS, STATE_FIELDS, is_private, read_state
from events.importing.cells.surroundings import surroundings_of
from events.importing.cells.text import line, markdown, quoted, within
from events.importing.cells.when import EndsBeforeStart, SpanReader
from events.importing.cells.where import PLACE_FIELDS, Whereabouts, read_place
from events.importing.cells.zones import find_zone
from events.importing.errors import BadValue
from events.importing.fields import FIELDS, parts_fed_by
from events.importing.record import Cells, Content, Date, Place, Record, Row, Series, fingerprint
from events.importing.report import Report
from events.models import Attendance, Status
from events.models.event import MAX_DESCRIPTION_LENGTH
from events.schedule import ScheduleError
from events.schedule.expansion import starting_at, wall_start
from events.schedule.rule import FruitlessRule
from events.span import Span, zone_named

_BASIC_FIELDS = frozenset(
    {"title", "calendar_zone", "description", "start", "start_time", "end", "end_time", "id", *PLACE_FIELDS}
)
_ALL_PARTS = parts_fed_by(frozenset(FIELDS))
_AMENDED_PARTS = frozenset({"dates"})
_CANCELLED_PARTS = frozenset({"status"})
_NOTHING = Content({})


class RecordBuilder:
    """For the rows of one file. `fields` are its columns, if it has a fixed set of them.

    `home_zone` stands in for the site's time zone.
    """

    def __init__(
        self,
        report: Report,
        organisers: OrganiserPolicy,
        is_day_first: Callable[[], bool],
        *,
        rows: Callable[[], Iterator[Row]],
        fields: frozenset[str] | None,
        forgives_ends: bool,
        trusts_exports: bool,
        home_zone: str = "",
    ) -> None:
        self._report, self._organisers = report, organisers
        self._forgives_ends, self._trusts_exports = forgives_ends, trusts_exports
        self._spans = SpanReader(is_day_first)
        self._speaks_of = None if fields is None else parts_fed_by(fields)
        self._home_zone = home_zone or settings.TIME_ZONE
        self._surroundings = surroundings_of(rows(), self._home_zone)
        self._dates_so_far = self._fruitless_rules = 0
        self._warnings: list[str] = []
        self._warn = self._warnings.append

    def build(self, row: Row) -> Record:
        """A row that cannot be read goes on the report, unless it is private and so of no interest."""
        cells = row.cells
        self._warnings[:] = row.warnings
        is_hidden = False
        if not PRIVACY_FIELDS.isdisjoint(cells):  # The title of a private row stays out of the report, which is stored.
            is_hidden = is_private(cells, partial(self._report.warnings.add, row.where, ""))
        try:
            if row.error:
                raise BadValue(row.error)
            record = self._record(row)
        except (BadValue, ScheduleError) as error:
            self._fruitless_rules += isinstance(error, FruitlessRule)
            limits.check_fruitless_rules(self._fruitless_rules)
            record = Record(row.where, Content({"title": line(cells.get("title", "")[:500])}), cells.get("id", ""))
            if isinstance(error, SeriesWithoutDates) and self._forgives_ends and not is_hidden:
                # Google leaves these behind when a series is replaced. Like a private row, one withdraws its event.
                self._report.warnings.add(row.where, record.content.title, str(error))
                is_hidden = True
            record.is_bad = not is_hidden
            if record.is_bad:
                self._report.bad_rows.add(row.where, cells.get("title", ""), str(error))
        else:
            for warning in () if is_hidden else self._warnings:
                self._report.warnings.add(row.where, record.content.title, warning)
        record.is_private = is_hidden
        if record.uid or record.source_id:
            record.key = hash64(str(record.uid or record.source_id))
        return record

    def _record(self, row: Row) -> Record:
        cells = row.cells
        verbatim = "uid" in cells and "updated" in cells
        record = Record(row.where, _NOTHING, within(500, cells.get("id", ""), "id"), speaks_of=self._speaks_of)
        if verbatim:
            self._mark_as_export(record, cells)
            if row.extra is None:
                record.speaks_of = (record.speaks_of or _ALL_PARTS) - {"extra"}
        if "amends" in cells:
            record.amends, record.speaks_of = True, _AMENDED_PARTS if row.dates else _CANCELLED_PARTS
        title = within(500, cells.get("title", "") if verbatim else line(cells.get("title", "")), "title")
        if not title and not record.amends:
            raise BadValue(_("It has no title."))

        where = self._where(cells, verbatim)
        organiser = self._organisers.allowed(
            read.read_organiser(cells, str if verbatim else line, self._warn) if "organiser" in cells else None
        )
        zone, rule_zone = rule_zones(cells, zone_named(self._zone(cells, where, self._organisers.zone_of(organiser))))
        details: dict[str, Any] = {"title": title, "time_zone": zone.key}
        if text := cells.get("description"):
            text = text if verbatim else markdown(text)
            details["description"] = within(MAX_DESCRIPTION_LENGTH, text, "description")
        if row.extra:
            details["extra"] = row.extra
        tags: tuple[str, ...] = ()
        pictures: tuple[tuple[str, str], ...] = ()
        if where.note or not _BASIC_FIELDS.issuperset(cells):
            details |= self._further_details(cells, where, verbatim)
            tags = read.read_tags(cells["tags"], verbatim, self._warn) if "tags" in cells else ()
            pictures = read.read_pictures(cells, str if verbatim else line, self._warn) if "image" in cells else ()
        if not verbatim and (state := announced(title, tags)):
            details |= state | ({"status": details["status"]} if details.get("status") == Status.CANCELLED else {})
            record.speaks_of = record.speaks_of and record.speaks_of.union(state)
            if "published" in state:
                self._warn(_("Its title or a tag marks it as private or unfinished, so the event is a draft."))
        dates, series = self._dates(row, zone, rule_zone, where.place, verbatim)
        revision = int(cells.get("revision", 0))
        record.hold(Content(details, where.place, organiser, tags, pictures, dates, series, revision))
        if dates or series:
            record.fingerprint = fingerprint(title, record.content.first, where.place)
        return record

    def _mark_as_export(self, record: Record, cells: Cells) -> None:
        try:
            uid, updated = UUID(cells["uid"]), datetime.fromisoformat(cells["updated"])
        except ValueError:
            raise BadValue(_("Its uid or its time of update is not as it was exported.")) from None
        if self._trusts_exports:
            record.uid, record.exported_at = uid, updated.replace(tzinfo=updated.tzinfo or UTC)
        else:
            record.source_id = str(uid)

    def _where(self, cells: Cells, verbatim: bool) -> Whereabouts:
        stated = cells.get("time_zone") or cells.get("calendar_zone")
        zone = (stated and find_zone(stated)) or ""
        where = read_place(tuple(map(cells.get, PLACE_FIELDS)), verbatim, self._surroundings, zone)
        self._warnings += where.warnings
        return where

    def _zone(self, cells: Cells, where: Whereabouts, organisers_zone: str) -> str:
        if "time_zone" not in cells:
            usual = organisers_zone or self._home_zone
            return choose_zone(of_place=where.zone, of_calendar=cells.get("calendar_zone"), of_organiser=usual)
        if not (zone := find_zone(cells["time_zone"])):
            raise BadValue(_("%s is not a time zone; try one such as Europe/London.") % quoted(cells["time_zone"]))
        return zone

    def _further_details(self, cells: Cells, where: Whereabouts, verbatim: bool) -> dict[str, Any]:
        note = cells.get("place_note", where.note)
        details: dict[str, Any] = {"place_note": within(500, note if verbatim else line(note), "place")}
        for field in ("url", "booking_url"):
            if field in cells:
                details[field] = read.read_link(cells[field], self._warn)
        if where.is_online or "online" in cells or "attendance" in cells:
            has_place = bool(where.place.name or where.place.city)
            attendance = read.read_attendance(cells, is_online=where.is_online, has_place=has_place)
            details["attendance"] = "" if attendance == Attendance.IN_PERSON else attendance
        if "languages" in cells:
            details["languages"] = read.read_languages(cells["languages"], self._warn)
        details = {name: value for name, value in details.items() if value}
        if "step_free" in cells and (is_step_free := read.read_step_free(cells["step_free"], self._warn)) is not None:
            details["step_free"] = is_step_free
        if not STATE_FIELDS.isdisjoint(cells):
            details |= read_state(cells, self._warn)
        if not PRICE_FIELDS.isdisjoint(cells):
            details |= read_price(cells, where.place.country, str if verbatim else line)
        if not AGE_FIELDS.isdisjoint(cells):
            details |= read_ages(cells)
        return details

    def _dates(
        self, row: Row, zone: ZoneInfo, rule_zone: ZoneInfo, place: Place, verbatim: bool
    ) -> tuple[tuple[Date, ...], Series | None]:
        cells = row.cells
        has_first = ("start" in cells or "amends" not in cells) and not (verbatim and row.dates and "rule" not in cells)
        first = self._span(cells, zone) if has_first else None
        if first and "rule" not in cells and not row.dates:
            return (Date(wall_start(first), first),), None
        rule, changes = rule_and_changes(cells.get("rule", ""))
        changes += row.dates or ()
        if first and rule and not verbatim and ends_before_it_starts(rule, first, zone):
            if not any("start" in change for change in changes):
                raise SeriesWithoutDates(_("The series ends before it starts, so it has no dates."))
            first, rule = None, ""
        dates = DateSet(first, rule, zone, rule_zone)
        for change in changes:
            original = self._spans.moment(change.get("original") or change.get("start", ""))
            if "start" in change:
                revise = partial(self._revised, change, zone, first, place, verbatim)
                dates.change(original, revise, and_later="and_later" in change)
            elif "skipped" in change:
                dates.leave_out(original)
            else:
                dates.change(original, partial(self._revised, change, zone, first, place, verbatim))
        self._dates_so_far += len(dates)
        limits.check_dates(self._dates_so_far)
        return dates.listed(), dates.series

    def _revised(
        self, cells: Cells, zone: ZoneInfo, first: Span | None, place: Place, verbatim: bool, row: Date
    ) -> Date:
        span = self._span(cells, zone) if "start" in cells else row.span
        if first and not verbatim and span.end_date is None and span.all_day == first.all_day:
            span = starting_at(wall_start(span), first)
        tidy = str if verbatim else line
        title = tidy(cells.get("title", ""))
        state = ({} if verbatim else announced(title)) | read_state(cells, self._warn)
        if is_private(cells, self._warn) or state.get("published") is False:
            return Date(row.original, row.span, skipped=True)
        own_place = self._where(cells, verbatim).place
        note = cells.get("note", "")
        return Date(
            row.original,
            span,
            "skipped" in cells,
            state.get("status", Status.SCHEDULED.value),
            within(500, title, "title"),
            (note if verbatim else line(plain_text(markdown(note[:MAX_DESCRIPTION_LENGTH]))))[:1000],
            own_place if own_place.name and (verbatim or own_place != place) else None,
        )

    def _span(self, cells: Cells, zone: ZoneInfo) -> Span:
        try:
            return self._spans.span(cells, zone)
        except EndsBeforeStart as error:
            if not self._forgives_ends:
                raise
            self._warn(_("It ends before it starts, so its end was left out."))
            return error.without_end
