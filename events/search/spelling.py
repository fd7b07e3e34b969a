"""Corrects and completes words against those of published events."""

import re
from bisect import bisect_left
from collections import Counter

import numpy as np
from rapidfuzz.distance import OSA

from events.search import matching
from events.search.analysis import letter_set, stem, words_of
from events.search.index.snapshot import Snapshot
from events.search.syntax import ParsedText

MAX_CORRECTIONS = 3
ONE_TYPO_FROM = 4
TWO_TYPOS_FROM = 8
CANDIDATES = 8

_TYPED_WORD = re.compile(r"[\w'’]+")


def correct(snapshot: Snapshot, text: str, parsed: ParsedText) -> str | None:
    """The text with each word that no event has replaced by a near one, or None if there is nothing to correct."""
    unknown = {word for word in parsed.words if not snapshot.term(stem(word)).docs.size}
    if not unknown or len(unknown) > MAX_CORRECTIONS:
        return None
    corrected = text
    for word in sorted(unknown):
        attempts = [_replace(corrected, word, near) for near in snapshot.remember(_near_words, word)]
        fitting = (each for each in attempts if matching.match(snapshot, matching.understand(snapshot, each)).docs.size)
        corrected = next(fitting, attempts[0] if attempts else corrected)
    return corrected if corrected != text else None


def completions(snapshot: Snapshot, text: str, limit: int) -> list[str]:
    if not (words := words_of(text)):
        return []
    prefix = words.pop().encode()
    counts: Counter[str] = Counter()
    for reader, span in snapshot.segments():
        first, end = (bisect_left(reader.words, bound) for bound in (prefix, prefix + b"\xff"))
        totals = reader.words.totals(snapshot.live[span], first, end)
        for place in totals.nonzero()[0].tolist():
            counts[reader.words[first + place].decode()] += int(totals[place])
    return [" ".join([*words, word]) for word, _ in counts.most_common(limit)]


def _replace(text: str, word: str, replacement: str) -> str:
    return _TYPED_WORD.sub(lambda typed: replacement if words_of(typed[0]) == [word] else typed[0], text)


def _near_words(snapshot: Snapshot, word: str) -> list[str]:
    """The closest first, and then the commonest."""
    typos = (len(word) >= ONE_TYPO_FROM) + (len(word) >= TWO_TYPOS_FROM)
    if not typos or not word.isalpha():
        return []
    counts: Counter[str] = Counter()
    for reader, span in snapshot.segments():
        alike = np.bitwise_count(reader.arrays["word_letters"] ^ np.uint32(letter_set(word))) <= 2 * typos
        alike &= np.abs(reader.arrays["word_lengths"] - len(word)) <= typos
        for place in alike.nonzero()[0].tolist():
            if OSA.distance(word, near := reader.words[place].decode()) <= typos:
                counts[near] += int(reader.words.totals(snapshot.live[span], place, place + 1)[0])
    return sorted(+counts, key=lambda near: (OSA.distance(word, near), -counts[near], near))[:CANDIDATES]
