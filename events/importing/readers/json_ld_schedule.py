"""A schema.org Schedule as a recurrence rule."""

import re
from datetime import date
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from events.importing.readers.graph import Graph, Node
from events.importing.record import Cells
from events.schedule import ScheduleError, first_match
from events.span import Span

_FREQUENCIES = {"D": "DAILY", "W": "WEEKLY", "M": "MONTHLY", "Y": "YEARLY"}


def read_schedule(event: Node, graph: Graph) -> tuple[Cells, list[Cells] | None, str]:
    """Cells that replace the event's own, its other dates, and what is wrong if anything is."""
    schedules = graph.all(event, "eventSchedule")
    if not schedules:
        return {}, None, ""
    rules = [_rule(schedule, graph) for schedule in schedules]
    if len(schedules) > 1 and any(rules):
        return {}, None, _("It has several schedules that repeat, and an event can have only one.")
    first, *others = (_times(schedule, event, graph, bool(rules[0])) for schedule in schedules)
    if rules[0]:
        try:
            # A schedule starts on a day from which it applies, and a rule on its first date.
            opening = first_match(rules[0], Span(date.fromisoformat(first["start"])), ZoneInfo("UTC"))
        except ValueError as error:
            return {}, None, str(error) if isinstance(error, ScheduleError) else _("Its schedule has no start date.")
        first |= {"start": str(opening.start_date), "rule": rules[0]}
    dates = [{field: text for field, text in other.items() if text} for other in others]
    dates += [{"original": text, "skipped": "yes"} for text in graph.texts(schedules[0], "exceptDate")]
    return first | {"time_zone": graph.text(schedules[0], "scheduleTimezone")}, dates, ""


def _times(schedule: Node, event: Node, graph: Graph, repeats: bool) -> Cells:
    day, _t, clock = (graph.text(schedule, "startDate") or graph.text(event, "startDate")).partition("T")
    return {
        "start": day,
        "start_time": graph.text(schedule, "startTime").rpartition("T")[2] or clock,
        "end": "" if repeats else graph.text(schedule, "endDate"),
        "end_time": graph.text(schedule, "endTime").rpartition("T")[2],
        "duration": graph.text(schedule, "duration") or graph.text(event, "duration"),
    }


def _rule(schedule: Node, graph: Graph) -> str:
    days = [re.sub(r"^(?:.*[/:])?([+-]?\d*\w\w)\w*$", r"\1", day[:100]) for day in graph.texts(schedule, "byDay")]
    frequency = graph.text(schedule, "repeatFrequency").upper() or ("WEEKLY" if days else "")
    if not frequency:
        return ""
    period = re.fullmatch(r"P(\d+)([DWMY])", frequency)
    weeks = graph.texts(schedule, "byMonthWeek")
    parts = {
        "FREQ": _FREQUENCIES[period[2]] if period else frequency,
        "INTERVAL": period[1] if period else "",
        "BYDAY": ",".join(week + day for week in weeks[:5] or [""] for day in days),
        "BYMONTH": ",".join(graph.texts(schedule, "byMonth")),
        "BYMONTHDAY": ",".join(graph.texts(schedule, "byMonthDay")),
        "COUNT": graph.text(schedule, "repeatCount"),
        "UNTIL": graph.text(schedule, "endDate")[:10].replace("-", ""),
    }
    return ";".join(f"{name}={value}" for name, value in parts.items() if value)
