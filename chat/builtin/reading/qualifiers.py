"""Finds price, attendance, access, age and language."""

import re

from chat.builtin.languages.kinds import KIND_OF_WORD, term
from chat.builtin.reading.request import Request
from chat.builtin.reading.sentence import CLAUSE_ENDS, TAKEN, Sentence, pattern

ADULT = 18
MAX_AGES = 8

_YES_OR_NO = [
    ("free", "free", True),
    ("paid", "free", False),
    ("online", "online", True),
    ("in_person", "online", False),
]
# The dollar is many countries', so it names no currency.
_CURRENCIES = {"£": "GBP", "€": "EUR", "₹": "INR"}
_NUMBER = r"\d{1,7}(?:[.,]\d\d?)?"
_AMOUNT = pattern(
    f"(?:(?:under|for) )*(?:([$£€¥₹]) ({_NUMBER})|({_NUMBER}) ([$£€¥₹]))"
    "(?: or (?:less|under)| max(?:imum)?| tops)?(?: each| per person)?"
    f"|under ({_NUMBER})(?! (?:year_old|km|miles|minutes?|mins?|hours?|days?|weeks?|people|[ap]m|oclock))"
)
_LOWEST_PRICE = pattern(f"(?:over|above|more than|at least) (?:[$£€¥₹] {_NUMBER}|{_NUMBER} [$£€¥₹])")
_SEVERAL = r"\d\d?(?: (?:,|and|or|-|to|, and) (?:an? )?\d\d?)*"
_AGES = pattern(f"(?:aged )?({_SEVERAL}) year_old|aged ({_SEVERAL})")
_BARE_AGES = pattern(f"([a-z]+) (?:, |of )?({_SEVERAL})")
_HEAD_COUNT = pattern(r"\d\d?(?= (\S+))")
_UNDER_AGE = pattern(r"under (\d\d?)(s| year_old)?")
_LANGUAGE = pattern(r"@language (\w\w)")


def read_qualifiers(sentence: Sentence, request: Request) -> None:
    for phrase, name, value in _YES_OR_NO:
        if span := sentence.take_phrase(phrase, "price" if name == "free" else "attendance"):
            request.arguments[name] = value != sentence.is_negated(span)
    if access := sentence.take_phrase("step_free", "access"):
        request.step_free = sentence.text(access)
        request.arguments["step_free"] = True
    if sentence.take_phrase("cancelled", "status"):
        request.arguments["include_cancelled"] = True
        request.is_doubtful = True
    _read_ages(sentence, request)
    _read_price(sentence, request)
    for match, span in sentence.find(_LANGUAGE):
        if sentence.is_content(span.stop) and sentence.words[span.start].text.lower() == "in":  # In French cooking.
            sentence.take(range(span.start, span.start + 1), "filler")
            sentence.respell(span.stop - 1, sentence.text(span).split()[-1].lower(), "content")
        else:
            request.arguments["language"] = match[1]
            sentence.take(span, "language")


def _read_price(sentence: Sentence, request: Request) -> None:
    for _, span in sentence.find(_LOWEST_PRICE):
        if not {"not", "dont", "cant", "wont"}.intersection(sentence.before(span.start).split()):
            request.ignored.append(sentence.text(span))
            sentence.take(span, "ignored")
    if amount := sentence.take_all(_AMOUNT, "price"):
        request.arguments["max_price"] = float((amount[2] or amount[3] or amount[5]).replace(",", "."))
        request.arguments["currency"] = _CURRENCIES.get(amount[1] or amount[4])
    request.wants_cheaper = bool(sentence.take_phrase("cheaper", "price"))
    is_cheap, is_cheapest = (sentence.take_phrase(phrase, "price") for phrase in ("cheap", "cheapest"))
    if is_cheapest or request.wants_cheaper or (is_cheap and not amount):
        request.arguments["sort"] = "price"
    request.would_like_cheap = sentence.text(is_cheap) if is_cheap and not amount else ""
    if (amount or is_cheap) and request.arguments.get("free"):  # "Free or cheap".
        del request.arguments["free"]


def _is_an_audience(key: str) -> bool:
    return bool((kind := KIND_OF_WORD.get(term(key))) and kind.age)


def _read_ages(sentence: Sentence, request: Request) -> None:
    ages = []
    for match, span in sentence.find(_UNDER_AGE):
        is_money = sentence.key(span.stop) in ("$", "£", "€") or int(match[1]) > ADULT
        if match[2] or (_is_an_audience(sentence.key(span.start - 1)) and not is_money):
            ages.append(max(int(match[1]) - 1, 0))
            sentence.take(span, "age")
    for match, span in sentence.find(_BARE_AGES):
        if _is_an_audience(match[1]) and sentence.key(span.stop) in (*CLAUSE_ENDS, TAKEN, "~"):
            ages += [age for age in map(int, re.findall(r"\d+", match[2])) if age <= ADULT]
            sentence.take(range(span.start + 1, span.stop), "age")
    for match, span in sentence.find(_HEAD_COUNT):
        if _is_an_audience(match[1]) or match[1] in ("people", "tickets", "@adults"):
            sentence.take(range(span.start, span.start + 1), "filler")
    for match, span in sentence.find(_AGES):
        after = sentence.key(span.stop)
        if match[1] or after in (*CLAUSE_ENDS, TAKEN, "and", "years", "so", "but", "~") or after.startswith("@"):
            ages += map(int, re.findall(r"\d+", match[1] or match[2]))
            sentence.take(range(span.start, span.stop + (after == "years")), "age")
    if sentence.take_phrase("adults", "age") and not ages and not any(map(_is_an_audience, sentence.view.split())):
        ages = [ADULT]
    if ages := sorted(set(ages))[:MAX_AGES]:
        request.arguments |= {"ages": ages} if len(ages) > 1 else {"age": ages[0]}
