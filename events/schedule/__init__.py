"""Recurring events: from an RFC 5545 rule to the rows of its dates."""

from events.schedule.expansion import MAX_DATES, Expansion, expand, first_match
from events.schedule.rule import Rule, ScheduleError
from events.schedule.series import apply_recurrence, roll_horizons

__all__ = [
    "MAX_DATES",
    "Expansion",
    "Rule",
    "ScheduleError",
    "apply_recurrence",
    "expand",
    "first_match",
    "roll_horizons",
]
