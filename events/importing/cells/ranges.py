"""A start that holds its end too: "25 March 2030, 7-9pm", "3-5 May 2030" or "2030-03-25 to 2030-03-27"."""

import re
from collections.abc import Callable
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from events.importing.cells.moments import read_clock
from events.importing.cells.text import quoted
from events.importing.errors import BadValue
from events.importing.record import Cells

_CLOCK = r"\d\d?(?:[:.]\d\d)?(?: ?[ap]\.?m\.?)?"
_TO = r"(?:-|–|—|to|until|bis)"
_TIMES = re.compile(rf"(.*\d)[ ,@–-]* (?:at |from )?({_CLOCK}) ?{_TO} ?({_CLOCK})", re.IGNORECASE)
_DAYS = re.compile(rf"(.*?\d{{4}}.*?) {_TO} (.*\d{{4}}.*)", re.IGNORECASE)
_LIKE_AN_OFFSET = re.compile(r".*\d:\d\d-(0[1-9]|1[0-2])(:[03]0)?")
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_MONTH = r"[^\W\d]{3,}\.?"
_DAYS_THEN_MONTH, _MONTH_THEN_DAYS = [
    re.compile(rf"{pattern},? (?P<year>\d{{4}})", re.IGNORECASE)
    for pattern in (
        rf"(?P<first>{_DAY})(?: (?P<month>{_MONTH}))?? ?{_TO} ?(?P<last>{_DAY}) (?P<last_month>{_MONTH})",
        rf"(?P<month>{_MONTH}) (?P<first>{_DAY}) ?{_TO} ?(?:(?P<last_month>{_MONTH}) )?(?P<last>{_DAY})",
    )
]
_PLAIN_LENGTH = len("2030-03-25 19:30")
_LONGEST = 100


def split_range(cells: Cells, zone: ZoneInfo, moment: Callable[[str], date]) -> Cells:
    """The same cells, with the end moved out of the start."""
    text = cells["start"]
    if len(text) > _LONGEST or (len(text) <= _PLAIN_LENGTH and text[:4].isdigit()):
        return cells
    if match := _DAYS_THEN_MONTH.fullmatch(text) or _MONTH_THEN_DAYS.fullmatch(text):
        first = f"{match['first']} {match['month'] or match['last_month']} {match['year']}"
        last = f"{match['last']} {match['last_month'] or match['month']} {match['year']}"
        return {"end": last} | cells | {"start": first}
    if match := _DAYS.fullmatch(text):
        return {"end": match[2]} | cells | {"start": match[1]}
    if not (match := _TIMES.fullmatch(text)):
        return cells
    day, start, end = match.groups()
    if _LIKE_AN_OFFSET.fullmatch(text) and isinstance(instant := moment(text), datetime):
        if instant.utcoffset() == instant.astimezone(zone).utcoffset():
            return cells
        if (read_clock(end) or instant.time()) <= instant.time():
            if "end" in cells:
                return cells
            message = _("%(text)s may end with a time or a UTC offset. Write “%(start)s to %(end)s”, or add seconds.")
            raise BadValue(message % {"text": quoted(text), "start": start, "end": end})
    return {"start_time": f"{start} to {end}"} | cells | {"start": day}
