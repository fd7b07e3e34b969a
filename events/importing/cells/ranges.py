"""A start that holds its end too: "25 March 2030, 7-9pm", "du 3 au 5 mai 2030" or "2030-03-25 to 2030-03-27"."""

import re
from collections.abc import Callable
from datetime import date, datetime
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from events.importing import words
from events.importing.cells.clocks import read_clock, read_clock_range
from events.importing.cells.moments import split_day
from events.importing.cells.text import quoted
from events.importing.errors import BadValue
from events.importing.record import Cells

_ONE_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:T[\d.:+Z-]+| \d\d:\d\d(?::\d\d[\d.:+Z-]*)?)?")
_LIKE_AN_OFFSET = re.compile(r".*?(\d\d?:\d\d)-((?:0[1-9]|1[0-2])(?::[03]0)?)")
_LONGEST = 100


def split_range(cells: Cells, zone: ZoneInfo, moment: Callable[[str], date]) -> Cells:
    """The same cells, with the end moved out of the start."""
    text = cells["start"]
    if len(text) > _LONGEST or _ONE_MOMENT.fullmatch(text):
        return cells
    if not (parts := _parts(text)):
        return _with_clocks_apart(cells)
    if (unclear := _LIKE_AN_OFFSET.fullmatch(text)) and (clocks := read_clock_range(parts.get("start_time", ""))):
        instant, end = moment(text), clocks[1]
        if isinstance(instant, datetime) and end:
            if instant.utcoffset() == instant.astimezone(zone).utcoffset():
                return cells
            if end.time <= instant.time():
                if "end" in cells:
                    return cells
                message = _(
                    "%(text)s may end with a time or a UTC offset. Write “%(start)s to %(end)s”, or add seconds."
                )
                raise BadValue(message % {"text": quoted(text), "start": unclear[1], "end": unclear[2]})
    return parts | cells | {"start": parts["start"]}


def _with_clocks_apart(cells: Cells) -> Cells:
    """A time such as the "2.00" of "25/03/2030 2.00" is then read as it would be in a column of its own."""
    moved = {}
    for field in ("start", "end"):
        if f"{field}_time" not in cells and (parts := _day_and_typed_clock(cells.get(field, "")[:_LONGEST])):
            moved[field], moved[f"{field}_time"] = parts
    return cells | moved if moved else cells


@lru_cache(maxsize=16_384)
def _day_and_typed_clock(text: str) -> tuple[str, str] | None:
    """Not "2:00", which is how spreadsheets write the small hours."""
    day, rest = split_day(words.folded(text))
    clock = read_clock(rest) if day and rest else None
    return (day, rest) if clock and not clock.is_digital and not rest.startswith("24") else None


@lru_cache(maxsize=16_384)
def _parts(text: str) -> Cells | None:
    text = words.folded(text)
    for pattern in _day_ranges():
        if match := pattern.fullmatch(text):
            month, last_month = match["month"] or match["last_month"], match["last_month"] or match["month"]
            form = "{}年{}月{}日" if month.isdigit() else "{} {} {}"
            first, last = (match["year"], month, match["first"]), (match["year"], last_month, match["last"])
            return {"start": form.format(*first), "end": form.format(*last)}
    day, rest = split_day(text)
    if not day or not rest:
        return None
    if read_clock_range(rest):
        return {"start": day, "start_time": rest}
    for link in re.finditer(words.pattern("times", "to"), text):
        if link.start() >= len(day) and split_day(end := text[link.end() :].strip())[0]:
            return {"start": text[: link.start()], "end": end}
    return None


@cache
def _day_ranges() -> list[re.Pattern[str]]:
    since, to = words.pattern("times", "from"), words.pattern("times", "to")
    first, last = (rf"(?:[a-z]+,? )?(?P<{name}>\d\d?)(?:st|nd|rd|th|er|o|\.)?" for name in ("first", "last"))
    month, last_month = (rf"(?P<{name}>[a-z]{{3,}})\.?" for name in ("month", "last_month"))
    year = r",? (?:del? )?(?P<year>\d{4})"
    return [
        re.compile(rf"(?:{since} ?)?{pattern}")
        for pattern in (
            rf"{first}(?: (?:de )?{month})?? ?{to} ?{last} (?:de )?{last_month}{year}",
            rf"{month} {first} ?{to} ?(?:{last_month} )?{last}{year}",
            rf"(?P<year>\d{{4}})年(?P<month>\d\d?)月{first}[日号]? ?{to} ?(?:(?P<last_month>\d\d?)月)?{last}[日号]",
        )
    ]
