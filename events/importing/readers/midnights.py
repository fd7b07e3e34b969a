"""Databases and data frames write a whole day as its midnight, as in "2030-05-16 00:00:00.0"."""

import re
from collections.abc import Iterable

from events.importing.record import Cells

_ZERO = r"(?:0?0:00(?P<seconds>:00(?:\.0+)?)?|12:00:00 ?[Aa][Mm])"
_OFFSET = r" ?(?P<offset>Z|UTC|[+-]\d\d(?::?\d\d)?)?"
_MIDNIGHT = re.compile(rf"(?:^|(?<=\d)[ T]){_ZERO}{_OFFSET}$")
_DAYS_END = re.compile(rf"(?:^|(?<=\d)[ T])(?:{_ZERO}|23:59(?::(?:00|59)(?:\.\d+)?)?){_OFFSET}$")
_PATTERNS = {"start": _MIDNIGHT, "end": _DAYS_END, "start_time": _MIDNIGHT, "end_time": _DAYS_END}


def fields_of_whole_days(rows: Iterable[Cells]) -> tuple[str, ...]:
    """Those whose times mean nothing, because the file has no other time in them."""
    pairs = {("start", "end"): _Evidence(), ("start_time", "end_time"): _Evidence()}
    for number, cells in enumerate(rows):
        for fields, evidence in pairs.items():
            for field in fields:
                if field in cells:
                    evidence.add(field, cells[field])
        if number >= 200 and not any(evidence.midnights and not evidence.has_times for evidence in pairs.values()):
            break
    return tuple(field for fields, evidence in pairs.items() if evidence.means_days for field in fields)


def without_midnights(cells: Cells, fields: tuple[str, ...]) -> Cells:
    days = cells | {field: _PATTERNS[field].sub("", cells[field]) for field in fields if field in cells}
    return {field: text for field, text in days.items() if text}


class _Evidence:
    def __init__(self) -> None:
        self.midnights = 0
        self.has_times = self.has_seconds = self.has_end = self.is_utc = False

    def add(self, field: str, text: str) -> None:
        if match := _PATTERNS[field].search(text[:100]):
            self.midnights += 1
            self.has_seconds |= match[0].count(":") > 1
            self.has_end |= field.startswith("end")
            self.is_utc |= match["offset"] in ("Z", "UTC", "+00", "+00:00", "+0000")
        elif field.endswith("time") or ":" in text or len(text) > len("Wednesday, 25 September 2030"):
            self.has_times = True

    @property
    def means_days(self) -> bool:
        """One "00:00" may have been typed for a midnight mass, and midnight in UTC is the evening in America."""
        return not self.has_times and (self.has_seconds or self.midnights > 1) and (self.has_end or not self.is_utc)
