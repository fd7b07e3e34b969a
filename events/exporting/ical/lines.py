"""Content lines, and the calendar around them.

They are written here because the icalendar package builds a whole calendar in memory, takes several times as long,
and turns the text "C:\\New" into two lines. The tests read them back with it.
"""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import lru_cache

from events.exporting.ical.zones import vtimezone

LINE_OCTETS = 75

_CONTROLS = bytes([*range(0x09), *range(0x0A, 0x20), 0x7F])
# As many octets as follow the space on a continued line, without cutting a character in two.
_PIECE = re.compile(rb".{1,%d}(?![\x80-\xbf])" % (LINE_OCTETS - 1), re.DOTALL)


def text(name: str, *values: str) -> str:
    """Several values make a list. Without any, the line is empty and `encode` leaves it out."""
    escaped = _escaped(values[0]) if len(values) == 1 else ",".join(map(_escaped, values))
    return escaped and f"{name}:{escaped}"


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace(";", "\\;").replace(",", "\\,").replace("\n", "\\n")


def moment(name: str, value: date) -> str:
    if not isinstance(value, datetime):
        return f"{name};VALUE=DATE:{compact(value)}"
    if value.tzinfo is UTC or value.fold:  # A local time always means the first pass through a repeated hour.
        return f"{name}:{compact(value.astimezone(UTC))}Z"
    return f"{name};TZID={value.tzinfo}:{compact(value)}"


def compact(value: date) -> str:
    return value.isoformat()[:19].replace("-", "").replace(":", "")


def encode(lines: Iterable[str]) -> bytes:
    """Control characters are dropped, so no value can start a line of its own."""
    encoded = [line.encode().translate(None, _CONTROLS) for line in lines if line]
    folded = [line if len(line) <= LINE_OCTETS else b"\r\n ".join(_PIECE.findall(line)) for line in encoded]
    return b"\r\n".join([*folded, b""])


def opening(headers: Iterable[str], zones: dict[str, tuple[int, int]]) -> bytes:
    """`zones` has the first and the last year in which each is used."""
    zones = zones or {"UTC": (2000, 2000)}  # A calendar must hold a component, even if it has no events.
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Event Chat//EN", "CALSCALE:GREGORIAN", *headers]
    return encode(lines) + b"".join(_zone(name, *years) for name, years in sorted(zones.items()))


CLOSING = b"END:VCALENDAR\r\n"


@lru_cache(maxsize=512)
def _zone(name: str, first_year: int, last_year: int) -> bytes:
    return encode(vtimezone(name, first_year, last_year))
