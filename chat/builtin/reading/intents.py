"""Finds what a message does besides naming conditions: it greets, points at a card, asks about it, or drops one."""

from typing import get_args

from chat.builtin.reading.names import TITLE
from chat.builtin.reading.request import Fact, Pleasantry, Request
from chat.builtin.reading.sentence import Sentence, pattern
from events.search.query import CONDITIONS

_CARD = pattern(r"@card (\d+)(?:th)?|^(?:the )?(\d\d?)(?: \W)?$")
_NEIGHBOURS = {"next_card": 1, "previous_card": -1}
_DROPS = {
    "any_date": ["dates", "hours"],
    "any_hour": ["hours"],
    "any_attendance": ["online"],
    **{f"any_{name}": [name] for name in ("place", "price", "topic", "genre", "age", "language", "organiser")},
    "start_over": list(CONDITIONS),
}


def read_intents(sentence: Sentence, request: Request) -> None:
    request.hints = set(sentence.hints)
    sentence.take_phrase(TITLE[1:], "title")
    for name in get_args(Pleasantry):
        if sentence.take_phrase(name, "small talk"):
            request.pleasantry = name
    for phrase, conditions in _DROPS.items():
        if sentence.take_phrase(phrase, "dropped condition"):
            request.dropped.update(conditions)

    for likeness in ("similar", "same_venue"):
        if sentence.take_phrase(likeness, "card"):
            request.like_the_card = likeness

    asked = {fact: span for fact in get_args(Fact) if (span := sentence.take_phrase(f"ask_{fact}", "question"))}
    request.facts = sorted(asked, key=lambda fact: asked[fact].start)
    if card := sentence.take_all(_CARD, "card"):
        request.position = max(int(card[1] or card[2]), 1) - 1
    if sentence.take_phrase("last_card", "card"):
        request.position = -1
    for phrase, step in _NEIGHBOURS.items():
        if sentence.take_phrase(phrase, "card"):
            request.step = step
