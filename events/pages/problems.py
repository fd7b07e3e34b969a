"""What is wrong with a filter, in a sentence for visitors. The search's own messages are for programs."""

from datetime import date

from django.utils.dateparse import parse_date
from django.utils.translation import gettext as _

from events.search.query import LABELS
from events.span import EARLIEST_DATE, LATEST_DATE


def problem_with_dates(values: dict[str, str]) -> str:
    """Also finds a year such as 0203, which the search would take."""
    days = {name: _day(values[name]) for name in ("date_from", "date_to") if name in values}
    for name, day in days.items():
        if not day:
            return _("The date under “%s” does not look right. Check its day, month and year.") % LABELS[name]
    if len(days) == 2 and str(days["date_to"]) < str(days["date_from"]):
        return _("The date under “%(date_to)s” is before the one under “%(date_from)s”.") % LABELS
    return ""


def problem_with(name: str | None, values: dict[str, str]) -> str:
    if name == "search":
        return _("That search is too long. Try fewer words.")
    if name == "near":
        if name in values:
            return _("No place called “%s” is known. Try a town nearby.") % values[name]
        return _("A distance needs a place to measure from.")
    if name in LABELS:
        return _("The value under “%s” cannot be used. Change it, or remove that filter.") % LABELS[name]
    return _("These filters cannot be used together.")


def _day(text: str) -> date | None:
    """The first and last dates of all stand for "ever"."""
    try:
        day = parse_date(text)
    except ValueError:
        return None
    return day if day and (EARLIEST_DATE <= day <= LATEST_DATE or day in (date.min, date.max)) else None
