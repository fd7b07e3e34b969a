"""Finds the compounds that a word is part of, in languages that write them as one word.

There is no dictionary. A word counts as a part if what stands before and after it looks like a word too.
"""

import re
from collections.abc import Iterator
from itertools import islice
from os.path import commonprefix

from events.search.text.languages import respelt, stems_in

COMPOUNDING = frozenset({"da", "de", "nl", "no", "sv"})
# In letters. Shorter pieces are too often an accident: Schwein has nothing to do with Wein.
SHORTEST_PART = 4
SHORTEST_FIRST_PART = 3
SHORTEST_MIDDLE_PART = 5
LONGEST_ENDING = 5
MAX_CANDIDATES = 1000

_VOWEL = re.compile("[aeiouy]")
_AFFIXES = frozenset({"dis", "dist", "ins", "kon", "kons", "subs", "tran", "ation", "ationen", "atie", "asjon"})


def compounds_with(language: str, word: str, spellings: str) -> Iterator[str]:
    """`spellings` are respelt words, each between two line ends."""
    word = respelt(language, word)
    if len(word) < SHORTEST_PART or word[:SHORTEST_PART] not in spellings:
        return
    [stem] = stems_in(language, [word])
    start = word[: max(SHORTEST_PART, len(commonprefix([word, stem])))]  # noqa: RUF071
    for at in islice(_places_of(start, spellings), MAX_CANDIDATES):
        before, rest = spellings[spellings.rindex("\n", 0, at) + 1 : at], spellings[at : spellings.index("\n", at)]
        lengths = range(len(start), min(len(rest), len(word) + LONGEST_ENDING) + 1)
        parts = [rest[:length] for length in lengths if is_a_split(before, rest[:length], rest[length:])]
        if stem in stems_in(language, parts):
            yield before + rest


def is_a_split(before: str, part: str, after: str) -> bool:
    if len(part) < (SHORTEST_MIDDLE_PART if before and after else SHORTEST_PART) or not (before or after):
        return False
    return _may_be_a_word(before, SHORTEST_FIRST_PART) and _may_be_a_word(after, SHORTEST_PART)


def _may_be_a_word(piece: str, shortest: int) -> bool:
    return not piece or (len(piece) >= shortest and piece not in _AFFIXES and bool(_VOWEL.search(piece)))


def _places_of(text: str, within: str) -> Iterator[int]:
    at = -1
    while (at := within.find(text, at + 1)) >= 0:
        yield at
