"""A calendar's times and zones, as the text that cells hold."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from icalendar import Timezone
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from events import places
from events.importing.cells.zones import find_zone
from events.importing.readers.ical.components import Calendar, Component, Property
from events.models.fields import time_zone_names

_UTC_NAMES = ("UTC", "Etc/UTC", "GMT", "Etc/GMT")
_MAX_DEFINED_ZONES = 100
# Rules of other shapes are no clock changes, and can keep the library busy for hours.
_CLOCK_CHANGE = re.compile(
    r"(FREQ=YEARLY|INTERVAL=1|WKST=\w\w|BYMONTH=\d\d?|BYDAY=[+-]?\d?\w\w|BYMONTHDAY=[\d,-]{1,30}|UNTIL=\w+|COUNT=\d+"
    r"|BYHOUR=\d\d?|BYMINUTE=\d\d?)?"
)


class Zones:
    def __init__(self, calendar: Calendar) -> None:
        self._definitions = {Component(text).text("TZID").strip('"'): text for text in calendar.zones}
        self._found: dict[str, tzinfo | None] = {}
        self._defined = 0
        default = find_zone(calendar.properties.text("X-WR-TIMEZONE"))
        self.default = default if default and default not in _UTC_NAMES else ""
        """The zone that the calendar as a whole says it is in."""

    def of(self, time: Property) -> tzinfo | None:
        """None for a date, a floating time, and a zone that is neither known nor defined."""
        if "T" not in time.value.upper():
            return None
        if time.value.upper().endswith("Z"):
            return ZoneInfo("UTC")
        return self._named(time.parameters.get("TZID", "").strip('" ') or self.default)

    def text(self, time: Property, event_zone: str) -> str:
        """With an offset, unless it is by the event's own clock."""
        value, zone = time.value.upper(), self.of(time)
        if zone and not value.endswith("Z") and name_of(zone) != event_zone:
            with suppress(ValueError):
                return datetime.fromisoformat(value).replace(tzinfo=zone).isoformat()
        return value

    def instant(self, time: Property) -> date | str:
        """Equal for two spellings of one moment."""
        with suppress(ValueError):
            return datetime.fromisoformat(self.text(time, ""))
        return time.value

    def last_day(self, until: str) -> str:
        """Outlook ends an all-day series at its last midnight, in UTC; the zone is the only one that it defines."""
        zone = self._named(self.default or (next(iter(self._definitions)) if len(self._definitions) == 1 else ""))
        with suppress(ValueError, OverflowError):
            if zone and until.endswith("Z") and (local := datetime.fromisoformat(until).astimezone(zone)).hour == 0:
                return f"{local:%Y%m%d}" if local.minute == 0 else until[:8]
        return until[:8]

    def _named(self, name: str) -> tzinfo | None:
        if name not in self._found:
            known = find_zone(name) if name else None
            is_abbreviation = len(name) <= 4 and known not in _UTC_NAMES
            defined = self._from_definition(name) if is_abbreviation or not known else None
            if defined:
                self._found[name] = _alike(defined, [known, *_zones_named_in(name), self.default]) or defined
            else:
                known = known or next(_zones_named_in(name), None)
                self._found[name] = ZoneInfo("UTC" if known in _UTC_NAMES else known) if known else None
        return self._found[name]

    def _from_definition(self, name: str) -> tzinfo | None:
        if not (text := self._definitions.get(name)) or self._defined >= _MAX_DEFINED_ZONES:
            return None
        self._defined += 1
        rules = [rule.value.upper() for rule in Component(text).all("RRULE")]
        if len(rules) > 100 or not all(_CLOCK_CHANGE.fullmatch(part) for rule in rules for part in rule.split(";")):
            return None
        # Outlook's rules start in 1601, and would be followed from there.
        text = re.sub(r"(?m)^DTSTART:160\d", "DTSTART:1971", text)
        with suppress(ValueError, KeyError, TypeError, IndexError, AttributeError):
            zone: tzinfo = Timezone.from_ical(text).to_tz(lookup_tzid=False)  # type: ignore[attr-defined]
            zone.utcoffset(datetime.now())
            return zone
        return None


def name_of(zone: tzinfo | None) -> str:
    return zone.key if isinstance(zone, ZoneInfo) else ""


def _zones_named_in(name: str) -> Iterator[str]:
    """As in "(UTC+01:00) Amsterdam, Berlin, Bern"."""
    if match := re.fullmatch(r"\((?:UTC|GMT)[^)]*\) ?(.+)", name[:200]):
        for part in re.split(r" ?[,/:(] ?", match[1]):
            cities = places.find_cities(part)
            if zone := find_zone(part.removesuffix(" Time")) or (cities and cities[0].time_zone):
                yield zone


def _alike(defined: tzinfo, likely: list[str | None]) -> ZoneInfo | None:
    """A named zone whose clock reads the same all this year, so that a series follows its changes."""
    new_year = datetime(timezone.localdate().year, 1, 1, 12)
    offsets = {(noon := new_year + timedelta(days)): defined.utcoffset(noon) for days in range(365)}
    names = [
        *likely,
        settings.TIME_ZONE,
        "Europe/London",
        "Europe/Berlin",
        "America/New_York",
        *WINDOWS_TO_OLSON.values(),
    ]
    zones = (ZoneInfo(name) for name in names if name and name in time_zone_names())
    return next((zone for zone in zones if all(zone.utcoffset(noon) == at for noon, at in offsets.items())), None)
