"""Content lines, and the calendar around them.

They are written here because the icalendar package builds a whole calendar in memory, takes several times as long,
and turns the text "C:\\New" into two lines. The tests read them back with it.
"""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import lru_cache

from icalendar import Timezone

LINE_OCTETS = 75

_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
# As many octets as follow the space on a continued line, without cutting a character in two.
_PIECE = re.compile(rb".{1,%d}(?![\x80-\xbf])" % (LINE_OCTETS - 1), re.DOTALL)


def text(name: str, *values: str) -> str:
    """Several values make a list. Without any, the line is empty and `encode` leaves it out."""
    escaped = ",".join(
        value.replace("\\", "\\\\").replace(";", "\\;").replace(",", "\\,").replace("\n", "\\n") for value in values
    )
    return escaped and f"{name}:{escaped}"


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
    encoded = ((line if line.isprintable() else _CONTROLS.sub("", line)).encode() for line in lines if line)
    return b"".join(
        (line if len(line) <= LINE_OCTETS else b"\r\n ".join(_PIECE.findall(line))) + b"\r\n" for line in encoded
    )


def opening(headers: Iterable[str], zones: dict[str, tuple[int, int]]) -> bytes:
    """`zones` has the first and the last year in which each is used."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Event Chat//EN", "CALSCALE:GREGORIAN", *headers]
    return encode(lines) + b"".join(_zone(name, *years) for name, years in sorted(zones.items()))


CLOSING = b"END:VCALENDAR\r\n"


@lru_cache(maxsize=512)
def _zone(name: str, first_year: int, last_year: int) -> bytes:
    zone = Timezone.from_tzid(name, first_date=date(first_year - 1, 1, 1), last_date=date(last_year + 2, 1, 1))
    return bytes(zone.to_ical())
