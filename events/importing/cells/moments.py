"""Dates and times as people write them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache

from django.utils import dates, translation
from django.utils.dateparse import parse_duration
from django.utils.translation import gettext as _

from events.importing.cells.text import quoted
from events.importing.cells.zones import find_zone
from events.importing.errors import BadValue, DateOrderUnclear
from events.importing.fields import plain
from events.span import zone_named

_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_MONTH_LANGUAGES = ("pt", "nl", "it", "es", "de", "fr", "en")
_CLOCK = (
    r"(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?)? ?"
    r"(?:(?P<half>[ap])\.? ?(?:m\.?)?|h|hrs|uhr)? ?(?P<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d\d:?(?:\d\d)?)?"
)
_NUMERIC_DATE = re.compile(
    r"(?:[^\W\d]+\.?,? )?(\d{1,4})(?: ?[./-] ?| )(\d\d?)(?: ?[./-] ?| )(\d{4}|\d\d?)(?![\d:])\.?"
)
_WORDY_DATES = [
    re.compile(r"(?:[^\W\d]+\.?,? )?(?:the )?" + pattern)
    for pattern in (
        r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?[ /-]?(?:of |de )?"
        r"(?P<month>[^\W\d]+)\.?,?[ /-]?(?:de )?(?P<year>\d{4}|\d\d)(?![\d:])",
        r"(?P<month>[^\W\d]+)\.?[ /-](?P<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[ /-])(?P<year>\d{4})",
        r"(?P<year>\d{4})[ /-](?P<month>[^\W\d]+)[ /-](?P<day>\d\d?)",
    )
]
_BEFORE_CLOCK = re.compile(r"^[ ,t@–-]*(?:(?:at|from|um|à) )?")
_WITH_OFFSET = re.compile(r"\d\d:\d\d:\d\d-\d\d:\d\d")
_WITH_ZONE = re.compile(r"(.+) \(?([a-z][a-z/_]+)\)?")
_RANGE = re.compile(r"(.+?) ?(?:-|–|—|\bto\b|\buntil\b|\bbis\b) ?(.+)")


def read_moment(text: str, is_day_first: Callable[[], bool]) -> date:
    """A date, or a datetime if the text has a time of day. Nothing that the text leaves out is filled in."""
    with suppress(ValueError):
        if text[4:5] == "-" == text[7:8] or (len(text) >= 8 and text[:8].isdigit() and text[8:9] in "T"):
            return date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
    try:
        return _written_moment(_tidy(text), is_day_first)
    except (ValueError, OverflowError):
        raise BadValue(_("%s is not a date; write it like 2030-03-25 or 2030-03-25 19:30.") % quoted(text)) from None


@lru_cache(maxsize=4096)
def read_clock(text: str) -> time | None:
    """A time of day, or None if the text is not one."""
    text = re.sub(r"^(12 ?)?midnight$", "0:00", re.sub(r"^(12 ?)?(noon|midday)$", "12:00", _tidy(text)))
    if re.fullmatch(r"0[.,](\d|\d{3,})", text):  # A spreadsheet's fraction of a day.
        return _from_serial(text).time()
    if (named := _WITH_ZONE.fullmatch(text)) and (zone := find_zone(named[2])):
        clock = read_clock(named[1])
        return clock.replace(tzinfo=zone_named(zone)) if clock and not clock.tzinfo else clock
    if not (match := re.fullmatch(_CLOCK, re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", text))):
        return None
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    offset = match["offset"] and (match["offset"].lstrip("zutcgm") or "Z")
    try:
        return time.fromisoformat(f"{0 if hour == 24 else hour:02}:{minute:02}:{second:02}{offset or ''}")
    except ValueError:
        return None


def read_clocks(text: str) -> tuple[time | None, time | None]:
    """A time, or a range such as "7-9pm". Neither, for "all day" and its like."""
    if plain(text) in ("allday", "tba", "tbc", "tbd", ""):
        return None, None
    if not _WITH_OFFSET.fullmatch(text) and (match := _RANGE.fullmatch(_tidy(text))):
        start, end = read_clock(match[1]), read_clock(match[2])
        if start is not None and end is not None:
            if re.search(r"\d ?p", match[2]) and match[1][-1].isdigit() and start.hour + 12 <= end.hour:
                start = start.replace(hour=start.hour + 12)
            elif re.fullmatch(r"[1-9]([:.]\d\d)?", match[2]) and end.hour < start.hour <= 12:
                end = end.replace(hour=end.hour + 12)  # "10-2" ends after lunch.
            return start.replace(tzinfo=start.tzinfo or end.tzinfo), end
    if (clock := read_clock(text)) is None:
        raise BadValue(_("%s is not a time; write it like 19:30 or 7:30 pm.") % quoted(text))
    return clock, None


def read_duration(text: str) -> timedelta:
    """ISO 8601, hours and minutes, or a bare number of minutes."""
    pattern = r"(?:(\d{1,4}(?:\.\d+)?) ?(?:hours?|hrs?|h|:) ?)?(?:(\d{1,5}) ?(?:minutes?|mins?|m|:00)?)?"
    with suppress(OverflowError):
        if match := re.fullmatch(pattern, _tidy(text)):
            return timedelta(hours=float(match[1] or 0), minutes=int(match[2] or 0))
        if (length := parse_duration(_tidy(text).upper() if text[0] in "Pp" else text)) is not None:
            return length
    raise BadValue(_("%s is not a duration; write it like 90 min or 1:30.") % quoted(text))


def settle_day_first(texts: Iterable[str]) -> bool:
    """Whether the day comes first in a column, which any number over 12 gives away."""
    unclear = ""
    proofs: dict[bool, str] = {}
    for text in texts:
        if (match := _NUMERIC_DATE.match(_tidy(text))) and len(match[1]) <= 2:
            first, second = int(match[1]), int(match[2])
            if (first > 12) != (second > 12) and max(first, second) <= 31:
                proofs.setdefault(first > 12, text)
            elif first != second:
                unclear = unclear or text
    if len(proofs) == 1:
        return True in proofs
    if proofs:
        message = _("The dates are written both ways: %(one)s has the day first, and %(other)s the month.")
        raise DateOrderUnclear(message % {"one": quoted(proofs[True]), "other": quoted(proofs[False])})
    raise DateOrderUnclear(_("The file does not show whether %s has the day or the month first.") % quoted(unclear))


def _tidy(text: str) -> str:
    return " ".join(text[:100].casefold().split()).lstrip("'")


def _written_moment(text: str, is_day_first: Callable[[], bool]) -> date:
    if re.fullmatch(r"[2-9]\d{4}([.,]\d+)?", text):
        moment = _from_serial(text)
        return moment if moment.time() != time() else moment.date()
    if re.fullmatch(r"\d{10}(\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    day, rest = _split_date(text, is_day_first)
    if not rest:
        return day
    clock_text = _BEFORE_CLOCK.sub("", rest)
    if (clock := read_clock(clock_text)) is None:
        raise ValueError(rest)
    return datetime.combine(day + timedelta(clock_text.startswith("24")), clock)


def _split_date(text: str, is_day_first: Callable[[], bool]) -> tuple[date, str]:
    if match := _NUMERIC_DATE.match(text):
        first, second, third = map(int, match.groups())
        if len(match[1]) == 4:
            return date(first, second, third), text[match.end() :]
        if len(match[3]) > 1 and len(match[1]) <= 2 and min(first, second) <= 12 and max(first, second) <= 31:
            day, month = (first, second) if first == second or is_day_first() else (second, first)
            return date(_year(match[3]), month, day), text[match.end() :]
    for pattern in _WORDY_DATES:
        if (match := pattern.match(text)) and (number := _months().get(plain(match["month"]))):
            return date(_year(match["year"]), number, int(match["day"])), text[match.end() :]
    raise ValueError(text)


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else datetime.strptime(digits, "%y").year


def _from_serial(text: str) -> datetime:
    return _SPREADSHEET_EPOCH + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))


@cache
def _months() -> dict[str, int]:
    months: dict[str, int] = {}
    for language in _MONTH_LANGUAGES:
        with translation.override(language):
            for number, name in dates.MONTHS.items():
                months |= {plain(str(name))[:length]: number for length in (3, 4, None)}
    del months["jui"]  # Both juin and juillet.
    return months
