"""Finds the time of day that a message asks about."""

import re
from datetime import time

from chat.builtin.languages import ENGLISH
from chat.builtin.reading.request import Request
from chat.builtin.reading.sentence import CLAUSE_ENDS, TAKEN, Sentence, pattern
from chat.builtin.reading.when.stories import is_a_habit

LAST_MINUTE = 24 * 60 - 1
NOON = 12 * 60
DAWN = 5 * 60
# How far from "at 7" a start may be, in minutes.
LEEWAY = {"at": 30, "around": 60, "about": 60}

PARTS_OF_THE_DAY: dict[str, tuple[time | None, time | None]] = {
    "morning": (time(5), time(11, 59)),
    "lunchtime": (time(11, 30), time(14)),
    "afternoon": (time(12), time(17, 59)),
    "long_afternoon": (time(12), time(20)),  # Spain's lasts until dinner.
    "daytime": (time(6), time(17, 59)),
    "evening": (time(17), None),
    "night": (time(17), None),
    "late_night": (time(21), None),
    "not_late": (None, time(20)),
    "after_noon": (time(12), None),
}
_OTHER_PART = {
    **dict.fromkeys(["evening", "night"], "daytime"),
    **dict.fromkeys(["daytime", "afternoon", "long_afternoon", "lunchtime"], "evening"),
    **{"morning": "after_noon", "late_night": "not_late"},
}
_OTHER_NAMES = {"am": "morning", "pm": "afternoon", "lunch": "lunchtime", "day": "daytime", "nite": "night"}
_PART = pattern(
    "(morning|lunch(?:time)?|(?:long_)?afternoon|day(?:time)?|evening|late_night|night|nite|am|pm)s?(?: hours| time)?"
)

_HOUR = r"(?:[01]?\d|2[0-3])(?:[:.][0-5]\d)?"
_CERTAIN = rf"(?:{_HOUR} ?(?:[ap]m|oclock)|(?:[01]?\d|2[0-3]):[0-5]\d|noon|midday|midnight)"
_CLOCK = f"(?:{_CERTAIN}|{_HOUR})"
_BETWEEN = pattern(f"(?:from |between )?({_CLOCK}) (?:to|-|and|until|till) ({_CERTAIN})")
_BOUND = "after|from|later than|past|before|by|until|till|earlier than|at|around|about"
_CERTAIN_TIME = pattern(f"(?:({_BOUND}) (?:of )?)?({_CERTAIN})")
_ROUGH_HOUR = pattern(f"(?:at |around |about )?({_HOUR}) ?ish")
_BARE_HOUR = pattern(f"(after|from|past|before|by|at|around) ({_HOUR})")
_AFTER_A_BOUND = (
    "pls",
    "and",
    "but",
    "that",
    "thats",
    "which",
    "for",
    "near",
    "at",
    "with",
    "if",
    "so",
    "@downtown",
    "~",
)
_OPPOSITES = {
    **dict.fromkeys(["after", "past", "later than"], "before"),
    **dict.fromkeys(["before", "earlier than", "until", "till"], "after"),
}


def read_clock_times(sentence: Sentence, request: Request) -> None:
    """Comes before the dates, which would take the 5 of "May 5 pm"."""
    if match := sentence.take_all(_BETWEEN, "time"):
        last = _minutes(match[2])
        first = _minutes(match[1])
        if re.fullmatch(_HOUR, match[1]) and ":" not in match[1]:
            first = first % NOON + (NOON if first % NOON + NOON <= last else 0)
        request.arguments.update(time_from=_time(first), time_to=_time(last))
    if match := sentence.take_all(_ROUGH_HOUR, "time"):
        _ask_for(request, "around", _minutes(match[1]))
    for match, span in sentence.find(_CERTAIN_TIME):
        minutes = _in_its_half_of_the_day(sentence, match[2])
        if minutes < DAWN and is_a_habit(sentence, span):
            sentence.take(span, "story")
        elif match[1] or match[2][0].isdigit():
            _ask_for(request, _bound(sentence, span, match[1] or "at"), minutes)
            sentence.take(span, "time")


def read_parts_of_the_day(sentence: Sentence, request: Request) -> None:
    parts = []
    for match, span in sentence.find(_PART):
        if _tells_the_time(sentence, span, match[1]) and is_a_habit(sentence, span):
            sentence.take(span, "story")
        elif _tells_the_time(sentence, span, match[1]):
            name = _OTHER_NAMES.get(match[1], match[1])
            parts.append(_OTHER_PART[name] if sentence.is_negated(span) else name)
            sentence.take(span, "time")
    for match, span in sentence.find(_BARE_HOUR):
        goes_on = match[1] in ("after", "before") and sentence.key(span.stop) in _AFTER_A_BOUND
        if goes_on or sentence.key(span.stop) in (*CLAUSE_ENDS, TAKEN, "on", "in", "please"):
            minutes = _minutes(match[2]) % (NOON if "morning" in parts else 2 * NOON)
            _ask_for(request, _bound(sentence, span, match[1]), minutes)
            sentence.take(span, "time")
    for way in ("earlier", "later"):
        if sentence.take_phrase(way, "time") and not (parts or request.states("hours")):
            request.wants_hours = way
    if parts and not request.states("hours"):
        earliest, latest = PARTS_OF_THE_DAY[parts[-1]]
        if len(parts) == 2 and "late_night" not in parts:  # "Afternoon or evening".
            (earliest, _), (_, latest) = sorted(
                (PARTS_OF_THE_DAY[part] for part in parts), key=lambda part: part[0] or time.min
            )
        request.arguments.update(time_from=earliest, time_to=latest)


def _bound(sentence: Sentence, span: range, word: str) -> str:
    """ "Nothing after 9" means before 9."""
    return _OPPOSITES.get(word, word) if sentence.is_negated(span) else word


def _tells_the_time(sentence: Sentence, span: range, name: str) -> bool:
    """True of "Friday night" and "in the morning", but not of "quiz night" or "Sunday lunch"."""
    before = sentence.before(span.start)
    if name in ("day", "lunch"):
        return before.endswith(("during the", "in the") if name == "day" else (" at", "during", "over"))
    if name in ("am", "pm"):
        return sentence.taken_as(span.start - 1) == "date" and not sentence.key(span.stop).isalpha()
    if sentence.taken_as(span.start - 1) == "date" or name not in ("evening", "night", "nite"):
        return True
    if name == "evening":
        is_in_a_name = sentence.is_content(span.start - 1) or sentence.key(span.stop) in ("of", "with")
        return not is_in_a_name or sentence.language is not ENGLISH
    return name == "night" and before.endswith((" at", "in the", "during the"))


def _in_its_half_of_the_day(sentence: Sentence, clock: str) -> int:
    minutes, keys = _minutes(clock), sentence.view.split()
    if clock.endswith("m") or not clock[0].isdigit():
        return minutes
    if "morning" in keys:
        return minutes % NOON
    return minutes % NOON + NOON if {"evening", "afternoon", "long_afternoon"}.intersection(keys) else minutes


def _minutes(clock: str) -> int:
    if not (digits := re.match(r"(\d+)(?:[:.](\d\d))?", clock)):
        return LAST_MINUTE if clock == "midnight" else NOON
    minutes = int(digits[1]) * 60 + int(digits[2] or 0)
    if clock.endswith(("am", "pm")):
        return minutes % NOON + (NOON if clock.endswith("pm") else 0)
    means_pm = 60 <= minutes < (8 if digits[2] else 10) * 60 and not clock.startswith("0")
    return minutes + NOON * means_pm


def _time(minutes: int) -> time:
    return time(*divmod(min(max(minutes, 0), LAST_MINUTE), 60))


def _ask_for(request: Request, bound: str, minutes: int) -> None:
    if bound in LEEWAY:
        request.arguments.update(time_from=_time(minutes - LEEWAY[bound]), time_to=_time(minutes + LEEWAY[bound]))
    else:
        is_earliest = bound in ("after", "from", "later than", "past")
        request.arguments["time_from" if is_earliest else "time_to"] = _time(minutes)
