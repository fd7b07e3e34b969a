"""Reads the text of an RRULE (RFC 5545, section 3.3.10)."""

import re
from dataclasses import dataclass
from datetime import datetime, time
from typing import Self
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from events.span import EARLIEST_DATE, LATEST_DATE

FREQUENCIES = ("SECONDLY", "MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY")
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
MAX_RULE_LENGTH = 1000


class ScheduleError(ValueError):
    """A rule that cannot be read or goes past a limit. The message is for the person who gave it."""


class FruitlessRule(ScheduleError):
    """The search for its dates was given up."""


def bare_rule(text: str) -> str:
    """In capitals, without spaces or the property's name."""
    return "".join(text.upper().split()).removeprefix("RRULE:")


@dataclass(frozen=True)
class Rule:
    """Negative numbers count from the end. A weekday is (n, day): the nth such day, or with n = 0 every one."""

    frequency: str
    interval: int
    count: int | None
    until: datetime | None
    week_start: int
    months: frozenset[int]
    week_numbers: frozenset[int]
    year_days: frozenset[int]
    month_days: frozenset[int]
    weekdays: frozenset[tuple[int, int]]
    hours: frozenset[int]
    minutes: frozenset[int]
    seconds: frozenset[int]
    positions: frozenset[int]

    @classmethod
    def parse(cls, text: str, zone: ZoneInfo) -> Self:
        """`until` becomes a wall-clock time in `zone`."""
        parts = _Parts(text)
        rule = cls(
            frequency=parts.choice("FREQ", FREQUENCIES),
            interval=max(parts.numbers("INTERVAL", 1, 1_000_000), default=1),
            count=max(parts.numbers("COUNT", 1, 10**9), default=None),
            until=parts.until(zone),
            week_start=WEEKDAYS.index(parts.choice("WKST", WEEKDAYS, "MO")),
            months=parts.numbers("BYMONTH", 1, 12),
            week_numbers=parts.numbers("BYWEEKNO", -53, 53),
            year_days=parts.numbers("BYYEARDAY", -366, 366),
            month_days=parts.numbers("BYMONTHDAY", -31, 31),
            weekdays=parts.weekdays(),
            hours=parts.numbers("BYHOUR", 0, 23),
            minutes=parts.numbers("BYMINUTE", 0, 59),
            seconds=parts.numbers("BYSECOND", 0, 59),
            positions=parts.numbers("BYSETPOS", -366, 366),
        )
        parts.choice("RSCALE", ("GREGORIAN",), "GREGORIAN")
        parts.refuse_the_rest()
        return rule

    @property
    def endless(self) -> bool:
        return self.count is None and self.until is None


class _Parts:
    """The NAME=VALUE parts of a rule, each of which is taken once."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_RULE_LENGTH:
            raise ScheduleError(_("A rule can have at most %d characters.") % MAX_RULE_LENGTH)
        parts = bare_rule(text).split(";")
        self.values = dict(part.partition("=")[::2] for part in parts if part and not part.startswith("X-"))

    def choice(self, name: str, choices: tuple[str, ...], default: str = "") -> str:
        if (value := self.values.pop(name, default)) not in choices:
            raise ScheduleError(
                _("The rule's %(name)s must be one of %(choices)s.") % {"name": name, "choices": ", ".join(choices)}
            )
        return value

    def numbers(self, name: str, lowest: int, highest: int) -> frozenset[int]:
        items = self._items(name)
        for item in items:
            if not re.fullmatch(r"[+-]?[0-9]+", item) or not lowest <= int(item) <= highest or lowest < 0 == int(item):
                raise _unreadable(name, item)
        return frozenset(map(int, items))

    def weekdays(self) -> frozenset[tuple[int, int]]:
        items = self._items("BYDAY")
        for item in items:
            if item[-2:] not in WEEKDAYS or not re.fullmatch(r"([+-]?[0-5]?[0-9])?", item[:-2]):
                raise _unreadable("BYDAY", item)
        return frozenset((int(item[:-2] or 0), WEEKDAYS.index(item[-2:])) for item in items)

    def until(self, zone: ZoneInfo) -> datetime | None:
        if not (value := self.values.pop("UNTIL", "")):
            return None
        try:
            until = datetime.fromisoformat(value)
        except ValueError:
            raise _unreadable("UNTIL", value) from None
        if until.date() > LATEST_DATE:  # Some programs write the year 4500 or 9999 for "never".
            return None
        if until.date() < EARLIEST_DATE:
            raise _unreadable("UNTIL", value)
        if "T" not in value:
            return datetime.combine(until, time.max)
        return until.astimezone(zone).replace(tzinfo=None) if until.tzinfo else until

    def refuse_the_rest(self) -> None:
        for name, value in self.values.items():
            raise _unreadable(name, value)

    def _items(self, name: str) -> list[str]:
        return [item for item in self.values.pop(name, "").split(",") if item]


def _unreadable(name: str, value: str) -> ScheduleError:
    return ScheduleError(_("The rule has a part that makes no sense: %r.") % f"{name}={value}")
