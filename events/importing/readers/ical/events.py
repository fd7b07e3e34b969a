"""A VEVENT, with those that change its dates, as a row."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _
from icalendar.parser import unescape_backslash

from events.importing.cells.text import quoted
from events.importing.readers.export import export_row
from events.importing.readers.ical.components import Component, Property
from events.importing.readers.ical.times import Zones, name_of
from events.importing.record import Cells, Row
from events.span import ONE_DAY

_OWN_PREFIX = "X-EVENTSITE-"
_TEXTS = {"title": "SUMMARY", "location": "LOCATION", "status": "STATUS", "visibility": "CLASS"}


def event_row(
    where: str, master: Component | None, changes: list[Component], zones: Zones, is_cancellation: bool
) -> Row:
    """Without a master, the changes are to a series that was imported before, or else are all its dates."""
    main = master or changes[0]
    start = main.first("DTSTART" if "DTSTART" in main else "RECURRENCE-ID")
    zone = name_of(zones.of(start))
    is_utc = zone == "UTC"
    if is_utc:  # That fixes the instant, and leaves the zone to the place. A rule needs a clock to count by, though.
        zone = zones.default if "RRULE" in main else ""
    if f"{_OWN_PREFIX}UPDATED" in main:
        return _exported(where, main, zones)

    cells = _description(main) | {"id": main.text("UID"), "time_zone": zone, "calendar_zone": zones.default}
    dates = [_changed_date(change, main, zones, zone, is_cancellation) for change in changes]
    dates.sort(key=lambda change: ("and_later" not in change, change["original"]))
    warnings = []
    if "T" in start.value.upper() and "TZID" in start.parameters and not zones.of(start):
        warnings.append(_("Its time zone, %s, is not known. The place's is used.") % quoted(start.parameters["TZID"]))
    if len({frozenset(rule.value.upper().split(";")) for rule in main.all("RRULE")}) > 1 or "EXRULE" in main:
        return Row(where, _filled(cells), error=_("It has more than one rule, and an event can have only one."))
    if master:
        cells |= _times(master, zones, zone) | {"rule": _rule(master, zones), "revision": str(master.sequence)}
        if cells["rule"] and is_utc and not zone:
            cells["rule_in_utc"] = "yes"
        if is_cancellation:
            cells["status"] = "cancelled"
        if is_cancellation or (
            cells["status"].upper().startswith("CANCEL") and not (cells["title"] and cells["start"])
        ):
            cells["amends"], dates = "yes", []
        else:
            added = [_added_date(time, zones, zone) for time in _listed(master, "RDATE")]
            left_out = [{"original": zones.text(time, zone), "skipped": "yes"} for time in _listed(master, "EXDATE")]
            dates = [*added, *dates, *left_out]
    else:
        cells = _without_private_words(cells) | {"amends": "yes", "status": ""}
    return Row(where, _filled(cells), None, dates, "", tuple(warnings))


def _without_private_words(cells: Cells) -> Cells:
    """A private date hides itself, and not its whole series. It must not lend the series its title, either."""
    if cells["visibility"].upper() in ("", "PUBLIC"):
        return cells
    return {field: cells[field] for field in ("id", "time_zone", "calendar_zone")}


def _exported(where: str, event: Component, zones: Zones) -> Row:
    values = {"title": event.exact_text("SUMMARY"), "description": event.exact_text("DESCRIPTION")}
    values |= _times(event, zones, event.text(f"{_OWN_PREFIX}TIME-ZONE"))
    for name in event.lines:
        if name.startswith(_OWN_PREFIX):
            values[name.removeprefix(_OWN_PREFIX).lower().replace("-", "_")] = event.exact_text(name)
    return export_row(where, values)


def _description(event: Component) -> Cells:
    cells = {field: event.text(name) for field, name in _TEXTS.items()}
    cells |= {"description": event.text("DESCRIPTION") or event.text("X-ALT-DESC"), "url": event.text("URL")}
    if "CATEGORIES" in event:
        cells["tags"] = ",".join(unescape_backslash(tags.value) for tags in event.all("CATEGORIES"))
    if "GEO" in event:
        cells["latitude"], _semicolon, cells["longitude"] = event.text("GEO").partition(";")
    if "IMAGE" in event or "ATTACH" in event:
        attached = [file for file in event.all("ATTACH") if file.parameters.get("FMTTYPE", "").startswith("image/")]
        cells["image"] = "\n".join(file.value for file in event.all("IMAGE") + attached if "://" in file.value[:10])
    # Its address is where replies go, and not for visitors.
    if "@" not in (name := event.first("ORGANIZER").parameters.get("CN", "")):
        cells["organiser"] = name.strip()
    return cells


def _times(event: Component, zones: Zones, zone: str) -> Cells:
    start, end = (zones.text(event.first(name), zone) for name in ("DTSTART", "DTEND"))
    if start and "T" not in start and re.fullmatch(r"[\d-]+(T000000Z?)?", end):
        with suppress(ValueError, OverflowError):  # The last day is the one before DTEND.
            last = date.fromisoformat(end.partition("T")[0])
            end = str(last - ONE_DAY if last > date.fromisoformat(start) else last)
    is_all_day = "T" in start and event.text("X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE"
    return {"start": start, "end": end, "duration": event.text("DURATION"), "all_day": "yes" if is_all_day else ""}


def _rule(event: Component, zones: Zones) -> str:
    rule = event.text("RRULE").upper()
    if not rule or "T" in event.text("DTSTART").upper():
        return rule
    return re.sub(r"(?<=UNTIL=)\d{8}T\w+", lambda until: zones.last_day(until[0]), rule)


def _listed(event: Component, name: str) -> Iterator[Property]:
    for values, parameters in event.all(name):
        yield from (Property(value.strip(), parameters) for value in values.split(",") if value.strip())


def _added_date(time: Property, zones: Zones, zone: str) -> Cells:
    """A start alone, or a period: a start with an end or a duration."""
    opening, _slash, rest = time.value.partition("/")
    start = zones.text(time._replace(value=opening), zone)
    if not rest:
        return {"original": start}
    length = {"duration": rest} if "P" in rest.upper() else {"end": zones.text(time._replace(value=rest), zone)}
    return {"original": start, "start": start, **length}


def _changed_date(change: Component, main: Component, zones: Zones, zone: str, is_cancellation: bool) -> Cells:
    original = change.first("RECURRENCE-ID")
    cells = {field: change.text(name) for field, name in _TEXTS.items()} | _times(change, zones, zone)
    cells["original"] = zones.text(original, zone)
    if original.parameters.get("RANGE", "").upper() == "THISANDFUTURE":
        cells["and_later"] = "yes"
    if cells["title"] == main.text("SUMMARY"):
        del cells["title"]
    if is_cancellation:
        cells["status"] = "cancelled"
    if (description := change.text("DESCRIPTION")) != main.text("DESCRIPTION"):
        cells["note"] = description
    return _filled(cells) | {"original": cells["original"]}


def _filled(cells: Cells) -> Cells:
    return {field: text for field, text in cells.items() if text}
