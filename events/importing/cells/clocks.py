"""Times of day as people write them: "19:30", "7.30pm", "20h30", "de 7 a 9 de la tarde", "晚上7点半"."""

import re
from datetime import time
from functools import cache, lru_cache, partial
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext as _

from events.importing import words
from events.importing.cells.text import quoted
from events.importing.cells.zones import find_zone
from events.importing.errors import BadValue
from events.span import zone_named

MINUTES_IN_DAY = 24 * 60

_word = partial(words.pattern, "times")
_WITH_OFFSET = re.compile(r"\d\d:\d\d:\d\d-\d\d:\d\d")
_WITH_ZONE = re.compile(r"(.+) \(?([a-z][a-z/_]+)\)?")
_CHINESE_DIGITS = dict(zip("零一二三四五六七八九两兩", "012345678922", strict=True))
_CHINESE_NUMBER = re.compile(f"[{''.join(_CHINESE_DIGITS)}十]+")


class Clock(NamedTuple):
    time: time
    is_sure: bool = True
    """False if it may as well mean twelve hours later, as "7.30" may."""
    is_digital: bool = False
    """Written as a 24-hour clock would be, with a colon and without am or pm."""


@lru_cache(maxsize=4096)
def read_clock(text: str) -> Clock | None:
    """None if the text is not one time of day."""
    text = _in_digits(_tidy(text))
    if re.fullmatch(r"0[.,](\d|\d{3,})", text):  # A spreadsheet's fraction of a day.
        return Clock(time(*divmod(round(float(text.replace(",", ".")) * MINUTES_IN_DAY) % MINUTES_IN_DAY, 60)))
    if (named := _WITH_ZONE.fullmatch(text)) and (zone := find_zone(named[2])):
        clock = read_clock(named[1])
        return clock and clock._replace(time=clock.time.replace(tzinfo=clock.time.tzinfo or zone_named(zone)))
    for name, hour in (("noon", 12), ("midnight", 0)):
        if _named_hour(name).fullmatch(text):
            return Clock(time(hour))
    # A number cell drops the last zero of 19.30, and the colon of 1930 is often left out.
    text = re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", re.sub(r"^(\d\d?)[.,](\d)$", r"\1.\g<2>0", text))
    return _clock(match) if (match := _clock_pattern().fullmatch(text)) else None


@lru_cache(maxsize=4096)
def read_clocks(text: str) -> tuple[Clock | None, Clock | None]:
    """A time, or a range such as "7-9pm". Neither, for "all day" and its like."""
    tidy = _tidy(text)
    if not any(map(str.isalnum, tidy)) or re.fullmatch(_word("no_time") + r"\.?", tidy.replace("-", " ")):
        return None, None
    if found := read_clock_range(tidy):
        return found
    if (clock := read_clock(tidy)) is None:
        raise BadValue(_("%s is not a time; write it like 19:30 or 7:30 pm.") % quoted(text))
    return clock, None


@lru_cache(maxsize=4096)
def read_clock_range(text: str) -> tuple[Clock, Clock | None] | None:
    """The end is None where it is left open, as in "7pm-late"."""
    text = _tidy(text)
    if _WITH_OFFSET.fullmatch(text):
        return None
    for link in _link_pattern().finditer(text):
        before, after = text[: link.start()], text[link.end(1) :].strip()
        if (start := read_clock(before)) and ((end := read_clock(after)) or is_open_end(after)):
            return start, end
    if (match := re.fullmatch(rf"(.+?) ?{_word('open_end')}", text)) and (start := read_clock(match[1])):
        return start, None
    return None


def is_open_end(text: str) -> bool:
    return not text or _tidy(text).rstrip(".") in words.phrases("times", "open_end")


def ordinary_times(start: Clock, end: Clock | None) -> tuple[time, time | None]:
    """Where am or pm is left out, the reading that makes the shortest event: "9-1am" starts at 21:00."""
    if start.is_sure and not (end and (not end.is_sure or end.time.tzinfo)):
        return start.time, end and end.time
    starts = _readings(start) if end and end.is_sure and not end.is_digital else [start.time]
    if not start.is_sure and not (end and end.is_sure) and _is_too_early(start, has_end=bool(end)):
        starts = _readings(start)[1:]
    if not end:
        return starts[0], None
    # After "20:00" or "09:00", an end such as "10:00" is on the 24-hour clock too.
    is_as_written = start.is_digital and end.is_digital and (start.time == end.time or start.time.hour > 12)
    ends = [end.time] if is_as_written and end.time.hour >= 10 else _readings(end)
    first, last = min(product(starts, ends), key=lambda pair: _minutes_between(*pair))
    return first.replace(tzinfo=first.tzinfo or last.tzinfo), last


def _readings(clock: Clock) -> list[time]:
    return [clock.time] if clock.is_sure else [clock.time, clock.time.replace(hour=(clock.time.hour + 12) % 24)]


def _is_too_early(start: Clock, *, has_end: bool) -> bool:
    """Programs write 5:30 for the dawn, but people who write "5.30", "2-4" or "2:00-4:00" mean the afternoon."""
    return start.time.hour <= (6 if not start.is_digital else 4 if has_end else 0)


def _minutes_between(start: time, end: time) -> int:
    return ((end.hour - start.hour) * 60 + end.minute - start.minute) % MINUTES_IN_DAY or MINUTES_IN_DAY


def _clock(match: re.Match[str]) -> Clock | None:
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    half = match["half"] or match["half_first"]
    if half and hour <= 12:
        is_night = half in words.phrases("times", "night")
        is_pm = 4 < hour < 12 if is_night else half in words.phrases("times", "pm") and (half, hour) != ("中午", 11)
        hour = hour % 12 + 12 * is_pm
    offset = match["offset"] and (match["offset"].lstrip("zutcgm") or "Z")
    try:
        found = time.fromisoformat(f"{0 if hour == 24 else hour:02}:{minute:02}:{second:02}{offset or ''}")
    except ValueError:
        return None
    has_unit = match["mark"] in ("h", "u") or match["unit"] in ("h", "u", "uhr", "heures")
    is_sure = bool(half or offset or has_unit or match["second"]) or hour > 12 or match["hour"].startswith("0")
    return Clock(found, is_sure, not half and (match["mark"] == ":" or has_unit))


def _tidy(text: str) -> str:
    text = words.folded(text[:100]).lstrip("'")
    aside, label = _aside_patterns()
    if any(map(str.isdigit, rest := aside.sub(" ", text, 1).strip())):
        text = rest
    return label.sub("", text)


def _in_digits(text: str) -> str:
    if text.isascii():
        return text

    def number(match: re.Match[str]) -> str:
        tens, ten, units = ("".join(_CHINESE_DIGITS.get(c, c) for c in part) for part in match[0].partition("十"))
        return f"{tens or 1}{units or 0}" if ten else tens

    return _CHINESE_NUMBER.sub(number, text).replace("半", "30").removesuffix("分")


@cache
def _clock_pattern() -> re.Pattern[str]:
    half = f"{_word('am')}|{_word('pm')}|{_word('night')}"
    return re.compile(
        rf"(?:{_word('from')}[.:]? ?)?(?:(?P<half_first>(?![ap] ?\d)(?:{half})) ?)?(?P<hour>\d\d?)"
        rf"(?: ?(?P<mark>[:.,]|{_word('hours')}) ?(?P<minute>\d\d)(?:min)?(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?)? ?"
        rf"(?:(?P<unit>{_word('hours')})\.? ?)?(?P<half>{half})?\.? ?"
        r"(?P<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d\d:?(?:\d\d)?)?"
    )


@cache
def _aside_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The time of the doors, as in "8pm (doors 7pm)" or "7 for 7.30pm", and the words that only label a time."""
    doors = rf"{_word('doors')}:? ?(?:{_word('from')} )?"
    clock = rf"\d\d?(?:[:.h]\d\d)?(?: ?(?:[ap]\.?m|{_word('hours')}))?"
    aside = rf"[ ,;/|(]*(?:{doors}{clock}|^{clock} (?:for|doors)\b)[ ,;/|).]*"
    return re.compile(aside), re.compile(rf"^{doors}| (?:{_word('exactly')}|doors)$")


@cache
def _named_hour(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{_word('from')} ?)?(?:12(?:[:.]00)? ?)?{_word(name)}\.?")


@cache
def _link_pattern() -> re.Pattern[str]:
    """Finds every place where a word such as "to" begins, as the first may be the "a" of "9am"."""
    return re.compile(rf"(?=({_word('to')}))")
