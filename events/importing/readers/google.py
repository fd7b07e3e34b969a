"""What the JSON of Google's calendar says in ways of its own."""

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from events.span import ONE_DAY

Item = dict[str, Any]

_MEMBERS_OF_DELETED = {"kind", "etag", "id", "status", "recurringEventId", "originalStartTime"}


def as_plain_events(items: list[Item]) -> list[Item]:
    """A changed date of a series is an item of its own, and a deleted event is an id and nothing more."""
    series = {str(item.get("id")): item for item in items if isinstance(item.get("recurrence"), list)}
    events = []
    for item in items:
        if its_series := series.get(str(item.get("recurringEventId", ""))):
            its_series["recurrence"] += _leaving_out(item.get("originalStartTime"))
        if item.get("status") != "cancelled" or not item.keys() <= _MEMBERS_OF_DELETED:
            events.append(_with_last_day(item))
        elif not its_series:
            events.append(item | {"visibility": "private"})  # That withdraws its event.
    return events


def _leaving_out(start: Any) -> list[str]:
    with suppress(ValueError, TypeError, KeyError, OverflowError):
        if "dateTime" in start:
            return [f"EXDATE:{datetime.fromisoformat(start['dateTime']).astimezone(UTC):%Y%m%dT%H%M%SZ}"]
        return [f"EXDATE;VALUE=DATE:{date.fromisoformat(start['date']):%Y%m%d}"]
    return []


def _with_last_day(item: Item) -> Item:
    """The end of a whole day is the day after, as in iCalendar."""
    start, end = item.get("start"), item.get("end")
    if "summary" in item and isinstance(start, dict) and isinstance(end, dict):
        with suppress(ValueError, TypeError, KeyError, OverflowError):
            if not start.get("dateTime") and "time" not in start:
                end["date"] = str(max(date.fromisoformat(end["date"]) - ONE_DAY, date.fromisoformat(start["date"])))
    return item
