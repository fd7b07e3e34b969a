"""What a title such as "Cancelled: Chess" or a tag such as "Private" says of its event's state."""

import re
from functools import cache, lru_cache
from typing import Any

from events.importing import words
from events.importing.cells.state import MARKS, NEWS, PUNCTUATION, meaning_of
from events.importing.fields import plain

_DRAFT = {"published": False}
_LEADING_CAPITALS = re.compile(r"[^a-z]{1,30}(?= \S*[a-z])")
_TRAILING_CAPITALS = re.compile(r"(?<=[a-z] )[^a-z]{1,30}$")
_LETTERS = re.compile("[a-z]+")
_LONGEST = 60


def announced(title: str, tags: tuple[str, ...] = ()) -> dict[str, Any]:
    """The details that they settle. "Cancelled Plans" and "Private Lives" settle none."""
    state = _announcement(title)[0]
    return state | _DRAFT if tags and any(map(_hides, tags)) else state


def bare_title(title: str) -> str:
    """Without its announcement."""
    text = _announcement(title)[1]
    return (text and title.replace(text, "", 1).strip(f" {MARKS}")) or title


def _announcement(title: str) -> tuple[dict[str, Any], str]:
    """Its meaning and its text. It is set off by punctuation, or by capitals at either end of the title."""
    if title.isascii() and _keywords().isdisjoint(_LETTERS.findall(title.lower())):
        return {}, ""
    parts = []
    if len(pieces := [*filter(None, map(str.strip, PUNCTUATION.split(title)))]) > 1:
        if mark := next(filter(_hides, (pieces[0], pieces[-1])), None):
            return _DRAFT, mark
        parts = pieces
    if title[:3].isupper() and (capitals := _LEADING_CAPITALS.match(title)):
        parts.append(capitals[0])
    if title[-3:].isupper() and (capitals := _TRAILING_CAPITALS.search(title)):
        parts.append(capitals[0])
    for text in parts:
        meaning = meaning_of(text) if len(text) <= _LONGEST else ""
        # "Full" and "Completo" are ordinary words in a title.
        if meaning in NEWS and (meaning != "sold_out" or plain(text) == "soldout" or text.isupper()):
            return NEWS[meaning], text
    return {}, ""


@lru_cache(maxsize=4096)
def _hides(text: str) -> bool:
    return words.folded(text) in words.phrases("status", "marks")


@cache
def _keywords() -> frozenset[str]:
    """Every announcement has one of these, so most titles need no closer look."""
    phrases = [phrase for key in (*NEWS, "marks") for phrase in words.phrases("status", key)]
    return frozenset(word for text in phrases for word in (plain(text), max(_LETTERS.findall(text) or [""], key=len)))
