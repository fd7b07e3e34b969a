"""Finds the days that a message asks about."""

import re

from dateutil.relativedelta import relativedelta
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from chat.builtin.lexicon import EVENT_WORDS, FILLERS, is_content
from chat.builtin.reading.when.calendar import DAY, HOLIDAY_NAMES, OPEN_END, SEASON_NAMES, Days, Today
from chat.builtin.reading.when.grammar import parse
from chat.builtin.reading.when.rules import MONTH, MONTHS, STEP, TO, WEEKDAY, WEEKDAYS, YEAR
from chat.builtin.request import Request
from chat.builtin.sentence import CLAUSE_ENDS, TAKEN, Sentence, pattern
from events.places import find_cities
from events.search import count_word

LONGEST_PHRASE = 14
MAX_ATTEMPTS = 300

_SHORT_FORMS = {
    **dict.fromkeys(["tmrw", "tmr", "tmw", "tmrrw", "tomoz", "tommorrow", "tommorow", "2moro"], "tomorrow"),
    **dict.fromkeys(["tonite", "2nite", "tonights", "tonigh"], "tonight"),
    **{"wknd": "weekend", "wkend": "weekend", "wk": "week", "nxt": "next", "xmas": "christmas", "2day": "today"},
}
_OFTEN_MISSPELT = [*MONTHS, *WEEKDAYS, "tomorrow", "tonight", "weekend", "christmas", "halloween", "thanksgiving"]
_SKIPPED = frozenset(["the", "of", "on", ","])
_OCCASION = pattern("|".join(sorted([*HOLIDAY_NAMES, *SEASON_NAMES], key=len, reverse=True)))
_DATE_WORD = re.compile(
    rf"\d[-/.\d]*(?:th)?|q[1-4]|{MONTH}|{WEEKDAY}|{STEP}|{TO}|(?:today|tomorrow|yesterday|day|week|weekend|workweek"
    "|fortnight|month|quarter|year)s?|the|of|on|,|an?|couple|few|several|right|now|(?:up)?coming|after|before|in|for|over"
    "|during|within|time|from|between|later|starting|beginning|commencing|rest|remainder|remaining|early|start|half|mid"
    "|middle|late|end|eve|final|work|by|up|since|onwards?|beyond|hours?|business|working"
    rf"|(?:{'|'.join(WEEKDAYS)})s"
)
_LEAD_INS = frozenset(["in", "on", "for", "during", "over", "through", "throughout", "from", "around", "at", "about"])
# Alone, these are dates only after a word such as "in".
_HAS_OTHER_SENSES = re.compile(r"may|march|mar|jan|sat|sun|wed|mon|fall|spring|(?:week|month|year|holiday)s?|\d+th")
_NEVER_ALONE = re.compile(r"quarters?|weeks|months|years|(?:\d+ )?(?:- |to |and |or )\d+|\d+ (?:days?|weeks?) later")
_WEEKDAYS = pattern(
    rf"(?<!\d )(?<!this )(?<!next )(?<!few )(?<!couple )(?<!couple of )"
    r"(?:(?:every|each|on an?) |(?=\w+s\b|weekday|weeknight))"
    f"(?:(weekday|weeknight)|(weekend)|({'|'.join(WEEKDAYS)}))s?"
)
_SHIFT = pattern(
    "the (day|week|weekend|month) (after|before)(?: that)?(?= [.,?!]|$)|the following (day|week|weekend|month)"
    "|the next (day)"
)
_PAST = pattern("(?<!half )(?<!quarter )(?:in the past|past|previous)(?! (?:1|ones?|page|life|lives)\\b)")
_RUN_TOGETHER = [
    (re.compile(rf"\b({MONTH}|{WEEKDAY})[-–]({MONTH}|{WEEKDAY})\b", re.IGNORECASE), r"\1 - \2"),
    (re.compile(rf"\b(\d\d?(?:st|nd|rd|th)?)-?({MONTH})(?:-?({YEAR}))?\b", re.IGNORECASE), r"\1 \2 \3"),
    (re.compile(rf"\b({MONTH})(\d\d?(?:st|nd|rd|th)?)\b", re.IGNORECASE), r"\1 \2"),
]
# How many days before and after it an occasion's events are held.
_RUN_UPS = {"christmas": (40, 6), "halloween": (21, 2), "easter": (14, 7), "thanksgiving": (7, 3), "valentine": (5, 2)}


def with_dates_spaced(text: str) -> str:
    """Makes words of "15Feb", "15-Feb-2030" and "Mon-Fri"."""
    for wanted, spaced in _RUN_TOGETHER:
        text = wanted.sub(spaced, text)
    return text


def read_days(sentence: Sentence, request: Request, today: Today) -> None:
    _respell(sentence)
    _read_weekdays(sentence, request)
    if match := sentence.take_all(_SHIFT, "date"):
        unit = (match[1] or match[3] or match[4]).removesuffix("end")
        request.shift = relativedelta(**{f"{unit}s": -1 if match[2] == "before" else 1})
    found = _phrases(sentence, today)
    occasions = [(span, days) for span, days in found if _describes_a_topic(sentence, span)]
    dates = [each for each in found if each not in occasions]
    for span, days in dates or occasions[-1:]:
        if sentence.is_negated(span):
            request.caveats.append("I can’t leave out particular dates.")
        elif dates:
            _ask_for(request, days, today, _phrase(sentence, span))
        else:
            request.occasion = sentence.text(span)
            _ask_for(request, _with_run_up(_phrase(sentence, span), days, today), today)
        sentence.take(span, "date")
    if not found and sentence.take_all(_PAST, "date"):
        request.arguments["date_to"] = today.day - DAY
        request.is_doubtful = True


def _respell(sentence: Sentence) -> None:
    for index, word in enumerate(sentence.words):
        if word.key in _SHORT_FORMS:
            sentence.respell(index, _SHORT_FORMS[word.key])
        elif len(word.key) > 5 and word.key not in FILLERS and word.key.removesuffix("s") not in _OFTEN_MISSPELT:
            near = extractOne(word.key, _OFTEN_MISSPELT, scorer=OSA.distance, score_cutoff=1)
            if near and len(near[0]) > 5 and not count_word(word.key) and not find_cities(word.key):
                sentence.respell(index, near[0])
    for index, word in enumerate(sentence.words):
        if word.key == "tonight":
            sentence.respell(index, "today")
            word.implies = "evening"
        elif word.key == "this" and sentence.key(index + 1) in ("morning", "afternoon", "evening", "lunchtime"):
            sentence.respell(index, "today")


def _phrase(sentence: Sentence, span: range) -> str:
    phrase = " ".join(key for key in map(sentence.key, span) if key not in _SKIPPED)
    is_a_long_weekend = phrase in ("easter", "thanksgiving") and sentence.key(span.start - 1) == "over"
    return f"{phrase} weekend" if is_a_long_weekend else phrase


def _phrases(sentence: Sentence, today: Today) -> list[tuple[range, Days]]:
    """The longest runs of words that are dates, from left to right."""
    in_names = {index for _, span in sentence.find(_OCCASION) for index in span}
    usable = [index in in_names or bool(_DATE_WORD.fullmatch(sentence.key(index))) for index in range(len(sentence))]
    found: list[tuple[range, Days]] = []
    attempts = 0
    for start in range(len(sentence)):
        if not usable[start] or sentence.key(start) in _SKIPPED or (found and start in found[-1][0]):
            continue
        stop = min([*usable, False].index(False, start), start + LONGEST_PHRASE)
        for span in (range(start, end) for end in range(stop, start, -1) if sentence.key(end - 1) not in _SKIPPED):
            if (attempts := attempts + 1) > MAX_ATTEMPTS:
                return found
            if (days := parse(_phrase(sentence, span), today)) and _reads_as_a_date(sentence, span):
                found.append((span, days))
                break
    return found


def _reads_as_a_date(sentence: Sentence, span: range) -> bool:
    phrase, before, after = _phrase(sentence, span), sentence.key(span.start - 1), sentence.key(span.stop)
    if phrase == "now":
        return before in ("on", "happening", "events", "open", "playing", "showing")
    if _NEVER_ALONE.fullmatch(phrase):
        return False
    if not _HAS_OTHER_SENSES.fullmatch(phrase):
        return True
    has_article = before == "the"
    before = sentence.key(span.start - 2) if has_article else before
    if phrase[0].isdigit():
        is_noun = after in (*CLAUSE_ENDS, TAKEN, "morning", "afternoon", "evening", "night") or (
            after in FILLERS and after not in ("time", "1", "place")
        )
        in_digits = sentence.words[span.start].text[0].isdigit()
        return is_noun and (in_digits or (has_article and before in ("on", "for")))
    if phrase in ("week", "month", "year"):
        return has_article and before in _LEAD_INS
    ends_a_request = after in CLAUSE_ENDS and (before in ("", TAKEN, *EVENT_WORDS) or phrase in ("may", "march", "sat"))
    is_season = phrase in ("fall", "spring", "holiday") and _describes_a_topic(sentence, span)
    return before in _LEAD_INS or ends_a_request or is_season or (phrase in MONTHS and after in EVENT_WORDS)


def _describes_a_topic(sentence: Sentence, span: range) -> bool:
    """True of "Christmas markets" and "summer camp", but not of "markets at Christmas"."""
    phrase, after = _phrase(sentence, span), sentence.key(span.stop)
    if not _OCCASION.fullmatch(phrase) or phrase.endswith((" day", " eve")):
        return False
    return after in EVENT_WORDS or is_content(after)


def _with_run_up(name: str, days: Days, today: Today) -> Days:
    before, after = next((run_up for word, run_up in _RUN_UPS.items() if word in name), (0, 0))
    days = parse(name, today.moved_to(today.day - after * DAY)) or days
    return Days(days.first - before * DAY, days.last + after * DAY)


def _ask_for(request: Request, days: Days, today: Today, phrase: str = "") -> None:
    request.is_doubtful |= "date_from" in request.arguments
    request.arguments["date_from"] = max(days.first, today.day) if days.last >= today.day else days.first
    request.arguments["date_to"] = None if days.last == OPEN_END else days.last
    either = re.fullmatch(f"(?:(?:{STEP}) )?({WEEKDAY}) (?:or|and) (?:next )?({WEEKDAY})", phrase)
    if either and days.last - days.first > DAY:
        request.arguments["weekdays"] = list(dict.fromkeys(name[:3] for name in either.groups()))
    elif phrase.endswith("weekends"):
        request.arguments["weekdays"] = ["sat", "sun"]


def _read_weekdays(sentence: Sentence, request: Request) -> None:
    names = [name[:3] for name in WEEKDAYS]
    wanted: set[str] = set()
    for match, span in sentence.find(_WEEKDAYS):
        days = set(names[:5] if match[1] else names[5:] if match[2] else [match[3][:3]])
        wanted |= set(names) - days if sentence.is_negated(span) else days
        sentence.take(span, "date")
        if match[1] == "weeknight":
            sentence.words[span.start].implies = "evening"
    if wanted:
        request.arguments["weekdays"] = sorted(wanted, key=names.index)
