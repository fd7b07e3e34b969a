"""Finds the days that a message asks about."""

import re

from dateutil.relativedelta import relativedelta
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from chat.builtin.languages import ENGLISH
from chat.builtin.reading.request import Request, Topic
from chat.builtin.reading.sentence import CLAUSE_ENDS, TAKEN, Sentence, pattern
from chat.builtin.reading.when.calendar import DAY, OPEN_END, Days, Today
from chat.builtin.reading.when.grammar import parse
from chat.builtin.reading.when.rules import HOLIDAY, MONTH, MONTHS, SEASON, STEP, TO, WEEKDAY, WEEKDAYS
from chat.builtin.reading.when.stories import is_an_aside, is_remembered
from events.places import find_cities
from events.search import count_word

LONGEST_PHRASE = 14
MAX_ATTEMPTS = 300
MAX_DAYS_LEFT_OUT = 31
SOON = 45 * DAY

_OFTEN_MISSPELT = {name: name for name in [*MONTHS, *WEEKDAYS, "tomorrow", "weekend"]} | {
    "christmas": "holiday:christmas_day",
    "halloween": "holiday:halloween",
}
_SKIPPED = frozenset(["the", "of", "on", ","])
# The date in "next Friday, 15 March" says which Friday.
_NEEDLESS_STEP = re.compile(rf"^(?:next|this) (?=(?:{WEEKDAY}) (?:\d\d?(?:th)? (?:{MONTH})|(?:{MONTH}) \d\d?(?:th)?)$)")
_OCCASION = re.compile(f"{HOLIDAY}|{SEASON}")
_DATE_WORD = re.compile(
    rf"\d[-/.\d]*(?:th)?|q[1-4]|{MONTH}|{WEEKDAY}|{STEP}|{TO}|(?:today|tomorrow|yesterday|day|week|weekend|workweek"
    "|fortnight|month|quarter|year)s?|the|of|on|,|an?|couple|few|several|right|now|(?:up)?coming|after|before|in|for|over"
    "|during|within|time|from|between|later|starting|beginning|commencing|rest|remainder|remaining|early|start|half|mid"
    "|middle|late|end|eve|final|work|by|up|since|onwards?|beyond|hours?|business|working"
    rf"|(?:{'|'.join(WEEKDAYS)})s|{HOLIDAY}|{SEASON}"
)
_LEAD_INS = frozenset(["in", "on", "for", "during", "over", "through", "throughout", "from", "around", "at", "about"])
# Alone, these are dates only after a word such as "in".
_HAS_OTHER_SENSES = re.compile(r"may|march|mar|jan|sat|sun|wed|mon|fall|spring|(?:week|month|year|holiday)s?|\d+th")
_NEVER_ALONE = re.compile(r"quarters?|weeks|months|years|(?:\d+ )?(?:- |to |and |or )\d+|\d+ (?:days?|weeks?) later")
_WEEKDAYS = pattern(
    rf"(?<!\d )(?<!this )(?<!next )(?<!few )(?<!couple )(?<!couple of )"
    r"(?:(?:every|each|on an?) |(?=\w+s\b|weekday))"
    f"(?:(weekday)|(weekend)|({'|'.join(WEEKDAYS)}))s?"
)
_SHIFT = pattern(
    "(?:the )?(day|week|weekend|month) (after|before)(?: that)?(?= [.,?!]|$)|the following (day|week|weekend|month)"
    "|the next (day)"
)
# How many days before and after it an occasion's events are held.
_RUN_UPS = {
    "holiday:christmas_day": (40, 6),
    "holiday:halloween": (21, 2),
    "holiday:easter_sunday": (14, 7),
    "holiday:thanksgiving_day": (7, 3),
    "holiday:valentines_day": (5, 2),
}


def read_days(sentence: Sentence, request: Request, today: Today) -> None:
    _respell(sentence)
    _read_weekdays(sentence, request)
    if match := sentence.take_all(_SHIFT, "date"):
        unit = (match[1] or match[3] or match[4]).removesuffix("end")
        request.shift = relativedelta(**{f"{unit}s": -1 if match[2] == "before" else 1})
    found = _phrases(sentence, today)
    for span, days in list(found):
        if _is_part_of_a_story(sentence, span, days, today):
            found.remove((span, days))
            sentence.take(span, "aside")
    has_dates = not all(_describes_a_topic(sentence, span) for span, _ in found)
    for span, days in found:
        phrase, is_negated = _phrase(sentence, span), sentence.is_negated(span)
        if _describes_a_topic(sentence, span) or (is_negated and _OCCASION.fullmatch(phrase)):
            word = re.sub("^holiday:|_(?:day|sunday|season)$", "", phrase).replace("_", " ")
            if is_negated:
                request.unwanted.append(Topic(word))
            else:
                request.occasion = sentence.text(span) if sentence.language is ENGLISH else word
            if not (has_dates or is_negated):
                _ask_for(request, _with_run_up(phrase, days, today), today)
            sentence.take(span, "unwanted" if is_negated else "occasion")
            continue
        if is_negated:
            _leave_out(request, days, phrase, sentence.text(span))
        else:
            _ask_for(request, days, today, phrase)
        sentence.take(span, "date")
    if sentence.take_phrase("past", "date") and not found:
        request.arguments["date_to"] = today.day - DAY
        request.is_doubtful = True


def _is_part_of_a_story(sentence: Sentence, span: range, days: Days, today: Today) -> bool:
    """Days close at hand may well be why the visitor asks: "my aunt lands on Friday"."""
    if sentence.is_negated(span) or _describes_a_topic(sentence, span):
        return False
    is_remote = days.last < today.day or (
        _phrase(sentence, span).removeprefix("in ") in MONTHS and days.first > today.day + SOON
    )
    return is_remembered(sentence, span) or (is_remote and is_an_aside(sentence, span))


def _respell(sentence: Sentence) -> None:
    for index, word in enumerate(sentence.words if sentence.language is ENGLISH else ()):
        if len(word.key) > 5 and sentence.is_content(index) and word.key.removesuffix("s") not in _OFTEN_MISSPELT:
            near = extractOne(word.key, list(_OFTEN_MISSPELT), scorer=OSA.distance, score_cutoff=1)
            if near and len(near[0]) > 5 and not count_word(word.key) and not find_cities(word.key):
                sentence.respell(index, _OFTEN_MISSPELT[near[0]], "grammar")


def _phrase(sentence: Sentence, span: range) -> str:
    phrase = " ".join(key for key in map(sentence.key, span) if key not in _SKIPPED)
    phrase = _NEEDLESS_STEP.sub("", phrase)
    is_a_long_weekend = (
        phrase.startswith(("holiday:easter", "holiday:thanks")) and sentence.key(span.start - 1) == "over"
    )
    return f"{phrase} weekend" if is_a_long_weekend and len(span) == 1 else phrase


def _phrases(sentence: Sentence, today: Today) -> list[tuple[range, Days]]:
    """The longest runs of words that are dates, from left to right."""
    usable = [
        sentence.is_for_the_grammar(at) and bool(_DATE_WORD.fullmatch(sentence.key(at))) for at in sentence.places
    ]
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
    if not _HAS_OTHER_SENSES.fullmatch(phrase) or (sentence.language is not ENGLISH and phrase in MONTHS):
        return True
    if re.fullmatch(WEEKDAY, phrase) and after in ("morning", "afternoon", "evening", "night"):
        return True
    has_article = before == "the"
    before = sentence.key(span.start - 2) if has_article else before
    if phrase[0].isdigit():
        is_noun = after in (*CLAUSE_ENDS, TAKEN, "morning", "afternoon", "evening", "night") or (
            not sentence.is_content(span.stop) and after not in ("time", "1", "place", "date")
        )
        in_digits = sentence.words[span.start].text[0].isdigit()
        return is_noun and (in_digits or (has_article and before in ("on", "for")))
    if phrase in ("week", "month", "year"):
        return has_article and before in _LEAD_INS
    ends_a_request = after in CLAUSE_ENDS and (
        before in ("", TAKEN, "not")
        or sentence.is_hinted("events", span.start - 1)
        or phrase in ("may", "march", "sat")
    )
    is_season = phrase in ("fall", "spring", "holiday") and _describes_a_topic(sentence, span)
    return (
        before in _LEAD_INS
        or ends_a_request
        or is_season
        or (phrase in MONTHS and sentence.is_hinted("events", span.stop))
    )


def _describes_a_topic(sentence: Sentence, span: range) -> bool:
    """True of "Christmas markets" and "marché de Noël", but not of "markets at Christmas"."""
    phrase, before = _phrase(sentence, span), span.start - 1
    if not _OCCASION.fullmatch(phrase) or re.search(r"(?i)\b(?:day|eve)$", sentence.text(span)):
        return False
    if phrase.startswith("holiday:") and phrase not in _RUN_UPS:
        return False
    if sentence.is_content(span.stop) or sentence.is_hinted("events", span.stop):
        return True
    noun = before - (sentence.key(before) == "of")
    return sentence.language is not ENGLISH and (sentence.is_content(noun) or sentence.is_hinted("events", noun))


def _with_run_up(name: str, days: Days, today: Today) -> Days:
    before, after = _RUN_UPS.get(name, (0, 0))
    days = parse(name, today.moved_to(today.day - after * DAY)) or days
    return Days(days.first - before * DAY, days.last + after * DAY)


def _leave_out(request: Request, days: Days, phrase: str, as_typed: str) -> None:
    """ "Not Sunday" means no Sunday at all, and "not this Sunday" one day."""
    if re.fullmatch(f"weekend|(?:{WEEKDAY})(?: (?:or|and) (?:{WEEKDAY}))?", phrase):
        unwanted = ["sat", "sun"] if phrase == "weekend" else [name[:3] for name in phrase.split()]
        allowed = request.arguments.get("weekdays", [name[:3] for name in WEEKDAYS])
        request.arguments["weekdays"] = [name for name in allowed if name not in unwanted]
    elif len(left_out := [*request.arguments.get("not_dates", ()), *days.each()]) <= MAX_DAYS_LEFT_OUT:
        request.arguments["not_dates"] = left_out
    else:
        request.ignored.append(as_typed)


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
    if wanted:
        request.arguments["weekdays"] = sorted(wanted, key=names.index)
