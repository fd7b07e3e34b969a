"""Finds the compounds that a word is part of, in languages that write them as one word.

There is no dictionary. A word counts as a part if what stands before and after it looks like a word too.
"""

import re
from collections.abc import Iterable, Iterator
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


def spellings_of(language: str, words: Iterable[str]) -> bytes:
    """Those of some respelt words that may be compounds, each between two line ends."""
    if language not in COMPOUNDING:
        return b""
    long_enough = (word for word in words if len(word) >= SHORTEST_FIRST_PART + SHORTEST_PART)
    return "\n".join(["", *long_enough, ""]).encode()


def compounds_with(language: str, word: str, spellings: Iterable[bytes]) -> set[str]:
    """Those among some results of `spellings_of`."""
    word = respelt(language, word)
    if len(word) < SHORTEST_PART:
        return set()
    [stem] = stems_in(language, [word])
    start = word[: max(SHORTEST_PART, len(commonprefix([word, stem])))]  # noqa: RUF071
    sought, found = start.encode(), set()
    holding = [each for each in spellings if sought in each]
    for before, rest in {cut for each in holding for cut in islice(_cut_before(sought, each), MAX_CANDIDATES)}:
        longest = min(len(rest) if before else len(rest) - SHORTEST_PART, len(word) + LONGEST_ENDING)
        parts = [rest[:end] for end in range(len(start), longest + 1) if is_a_split(before, rest[:end], rest[end:])]
        if parts and stem in stems_in(language, parts):
            found.add(before + rest)
    return found


def is_a_split(before: str, part: str, after: str) -> bool:
    if len(part) < (SHORTEST_MIDDLE_PART if before and after else SHORTEST_PART) or not (before or after):
        return False
    return _may_be_a_word(before, SHORTEST_FIRST_PART) and _may_be_a_word(after, SHORTEST_PART)


def _may_be_a_word(piece: str, shortest: int) -> bool:
    return not piece or (len(piece) >= shortest and piece not in _AFFIXES and bool(_VOWEL.search(piece)))


def _cut_before(text: bytes, spellings: bytes) -> Iterator[tuple[str, str]]:
    """Each word that holds the text, as what stands before it and the rest."""
    at = -1
    while (at := spellings.find(text, at + 1)) >= 0:
        first, end = spellings.rindex(b"\n", 0, at) + 1, spellings.index(b"\n", at)
        yield spellings[first:at].decode(), spellings[at:end].decode()
