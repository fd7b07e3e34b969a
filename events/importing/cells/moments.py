"""Dates as people write them, with or without a time of day."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache

from babel import Locale
from django.utils.dateparse import parse_duration
from django.utils.translation import gettext as _

from events.importing import words
from events.importing.cells.clocks import MINUTES_IN_DAY, read_clock, read_clocks
from events.importing.cells.text import quoted
from events.importing.errors import BadValue, DateOrderUnclear
from events.importing.fields import plain

_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LEADING_WORDS = r"(?:[^\W\d]+(?:-feira)?\.?,? ){0,3}?"  # Such as "Monday the" or "el lunes".
_NUMERIC_DATE = re.compile(
    _LEADING_WORDS + r"(\d{1,4})(?: ?[./年-] ?| )(\d\d?)(?: ?[./月-] ?| )(\d{4}|\d\d?)(?![\d:]) ?[.日号]?"
)
_WORDY_DATES = [
    re.compile(_LEADING_WORDS + pattern)
    for pattern in (
        r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.?o(?= )|°|\.)?[ /-]?(?:of |de )?"
        r"(?P<month>[^\W\d]+)\.?,?[ /-]?(?:del? )?(?P<year>\d{4}|\d\d)(?![\d:h])",
        r"(?P<month>[^\W\d]+)\.?[ /-](?P<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[ /-])(?P<year>\d{4})",
        r"(?P<year>\d{4})[ /-](?P<month>[^\W\d]+)[ /-](?P<day>\d\d?)",
    )
]
_BEFORE_CLOCK = re.compile(r"^(?:[ ,.;|·@–—-]|t(?=\d))*")


def read_moment(text: str, is_day_first: Callable[[], bool]) -> date:
    """A date, or a datetime if the text has a time of day. Nothing that the text leaves out is filled in."""
    with suppress(ValueError):
        if text[4:5] == "-" == text[7:8] or (len(text) >= 8 and text[:8].isdigit() and text[8:9] in "T"):
            return date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
    try:
        return _written_moment(_tidy(text), is_day_first)
    except (ValueError, OverflowError):
        raise BadValue(_("%s is not a date; write it like 2030-03-25 or 2030-03-25 19:30.") % quoted(text)) from None


def split_day(text: str) -> tuple[str, str]:
    """The date with which a folded text begins, if it does, and the rest."""
    match = _find_day(text)
    return (match[0], _clock_text(text[match.end() :])) if match else ("", text)


def is_moment(text: str) -> bool:
    """Whichever of the day and the month comes first."""
    for is_day_first in (lambda: True, lambda: False):
        with suppress(BadValue):
            return bool(read_moment(text, is_day_first))
    return False


def read_duration(text: str) -> timedelta:
    """ISO 8601, hours and minutes, or a bare number of minutes. One of six digits or more is in milliseconds."""
    if re.fullmatch(r"[0-9]{6,12}", text):
        return timedelta(seconds=int(text) // 1000)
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
    return words.folded(text[:100]).lstrip("'")


def _written_moment(text: str, is_day_first: Callable[[], bool]) -> date:
    if re.fullmatch(r"[2-9]\d{4}([.,]\d+)?", text):
        moment = _from_serial(text)
        return moment if moment.time() != time() else moment.date()
    if re.fullmatch(r"\d{10}(\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if not (match := _find_day(text)):
        raise ValueError(text)
    day, rest = _day(match, is_day_first), _clock_text(text[match.end() :])
    if not (clock := read_clock(rest)):
        if any(read_clocks(rest)):  # A range is not one moment.
            raise ValueError(rest)
        return day
    return datetime.combine(day + timedelta(rest.startswith("24")), clock.time)


def _find_day(text: str) -> re.Match[str] | None:
    wordy = (pattern.match(text) for pattern in _WORDY_DATES)
    return _NUMERIC_DATE.match(text) or next((m for m in wordy if m and plain(m["month"]) in _months()), None)


def _day(match: re.Match[str], is_day_first: Callable[[], bool]) -> date:
    if match.re is not _NUMERIC_DATE:
        return date(_year(match["year"]), _months()[plain(match["month"])], int(match["day"]))
    first, second, third = map(int, match.groups())
    if len(match[1]) == 4:
        return date(first, second, third)
    if len(match[3]) == 1 or len(match[1]) > 2 or min(first, second) > 12 or max(first, second) > 31:
        raise ValueError(match[0])
    day, month = (first, second) if first == second or is_day_first() else (second, first)
    return date(_year(match[3]), month, day)


def _clock_text(rest: str) -> str:
    """What follows a date, without the punctuation and the weekday that may stand before its time."""
    rest = _BEFORE_CLOCK.sub("", rest)
    return rest if not rest or rest[0].isdigit() else _BEFORE_CLOCK.sub("", _weekday().sub("", rest))


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else datetime.strptime(digits, "%y").year


def _from_serial(text: str) -> datetime:
    return _SPREADSHEET_EPOCH + timedelta(minutes=round(float(text.replace(",", ".")) * MINUTES_IN_DAY))


@cache
def _months() -> dict[str, int]:
    """Their names and abbreviations, and the first three or four letters where those are one month's alone."""
    numbers: dict[str, set[int]] = {}
    for language in (*words.LANGUAGES, "de_AT"):
        for width in ("wide", "abbreviated"):
            for number, name in Locale.parse(language).months["format"][width].items():
                for length in (3, 4, None):
                    numbers.setdefault(plain(name)[:length], set()).add(number)
    return {name: min(found) for name, found in numbers.items() if len(found) == 1} | {"maerz": 3, "mrz": 3}


@cache
def _weekday() -> re.Pattern[str]:
    days = [Locale.parse(language).days["format"] for language in (*words.LANGUAGES, "zh_Hant")]
    names = {
        words.folded(name).rstrip(".")
        for day in days
        for width in ("wide", "abbreviated")
        for name in day[width].values()
    }
    return re.compile(rf"^\(?(?:{'|'.join(map(re.escape, names))})(?![a-z-])\.?\)?")
