"""Corrects words that no published event has."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import numpy as np
from rapidfuzz.distance import OSA

from events.search.index.arrays import Ints
from events.search.index.snapshot import Snapshot
from events.search.query import place_names, word_matches
from events.search.text.analysis import UNSPACED, letter_set, stem, title_key, words_of
from events.search.text.syntax import ParsedText, Phrase

MAX_CORRECTIONS = 3
CANDIDATES = 8
# In letters. A shorter word is corrected only if that completes a title.
ONE_TYPO_FROM = 4
TWO_TYPOS_FROM = 8
LONGEST_UNSPACED_RUN = 24
MOST_INITIALS = 5
TITLE_WORDS = range(3, 25)

_TYPED_WORD = re.compile(rf"(?:(?!{UNSPACED.pattern})[^\W_]|[\u0300-\u036f]|(?<=\w)['’](?=\w))+")
_BEFORE_DIGITS = re.compile(r"(?<=[A-Za-z])(?=\d+\b)")
_BETWEEN_INITIALS = re.compile(r"(?<=\b[A-Za-z])\.(?=[A-Za-z]\b)")
_LATIN_WORD = re.compile(r"\b[A-Za-z]{2,}\b")
_ONE_LETTER_WORDS = "ai"  # "acount" is likelier a typo than "a count".
_PARTICLES = "のでとにはをがへや的和"


def correct(snapshot: Snapshot, parsed: ParsedText) -> str | None:
    """The text to search for instead, or None if there is nothing to correct."""
    phrases = dict.fromkeys(phrase for choice in parsed.required for term in choice for phrase in term)
    runs = [phrase for phrase in phrases if UNSPACED.match(phrase[0]) and not _is_known(snapshot, phrase)]
    words = [word for word in dict.fromkeys(parsed.words) if not UNSPACED.match(word)]
    unknown = [word for word in words if not _is_known(snapshot, (word,))]
    if len(runs) + len(unknown) > MAX_CORRECTIONS:
        return None
    text = parsed.text
    if not runs and not unknown:
        return _as_title(snapshot, parsed)
    for run in runs:
        text = text.replace("".join(run), _parted(snapshot, run))
    for word in unknown:
        text = _with_word_corrected(snapshot, text, word)
    return text if text != parsed.text else None


def respace(snapshot: Snapshot, text: str) -> str | None:
    """The text with a gap opened or closed, if it then matches."""
    attempts = chain(_with_a_gap_opened(snapshot, text), _with_a_gap_closed(snapshot, text))
    return next((attempt for attempt in islice(attempts, CANDIDATES) if _finds(snapshot, attempt).size), None)


def typos_allowed(word: str) -> int:
    return 2 if len(word) >= TWO_TYPOS_FROM else 1


def _with_a_gap_opened(snapshot: Snapshot, text: str) -> Iterator[str]:
    """So that "k2" is "k-2", "kpop" is "k-pop" and "rem" is "r.e.m"."""
    for gap in _BEFORE_DIGITS.finditer(text):
        yield text[: gap.start()] + "-" + text[gap.start() :]
    for typed in _LATIN_WORD.finditer(text):
        word = typed[0].lower()
        if not _has_word(snapshot, word):
            if word[0] not in _ONE_LETTER_WORDS and _has_word(snapshot, word[1:]):
                yield f"{text[: typed.start() + 1]}-{text[typed.start() + 1 :]}"
            if len(word) <= MOST_INITIALS and _is_known(snapshot, tuple(word)):
                yield text[: typed.start()] + ".".join(typed[0]) + text[typed.end() :]


def _with_a_gap_closed(snapshot: Snapshot, text: str) -> Iterator[str]:
    """So that "bee keeping" is "beekeeping", "node.js" is "nodejs" and "r.e.m" is "rem"."""
    if (undotted := _BETWEEN_INITIALS.sub("", text)) != text:
        yield undotted
    for first, second in pairwise(_TYPED_WORD.finditer(text)):
        is_gap = text[first.end() : second.start()] in (" ", "-", ".") and "OR" not in (first[0], second[0])
        if is_gap and any(_has_word(snapshot, word) for word in words_of(first[0] + second[0])):
            yield text[: first.end()] + text[second.start() :]


def _has_word(snapshot: Snapshot, word: str) -> bool:
    return snapshot.may_have(stem(word)) and snapshot.term(stem(word)).docs.size > 0


def _finds(snapshot: Snapshot, text: str) -> Ints:
    return word_matches.match(snapshot, word_matches.understand(snapshot, text)).docs


def _is_known(snapshot: Snapshot, phrase: Phrase) -> bool:
    return word_matches.match_phrase(snapshot, phrase).docs.size > 0


def _with_word_corrected(snapshot: Snapshot, text: str, word: str) -> str:
    """Of the near words, take one that completes a title, else one that fits the other words, else the nearest."""
    attempts = [_replaced(text, word, near) for near in snapshot.remember(_near_words, word)]
    fitting = []
    for attempt in attempts:
        docs = _finds(snapshot, attempt)
        if docs.size:
            if len(attempt.split()) > 1 and _is_title(snapshot, attempt, docs):
                return attempt
            fitting.append(attempt)
    if not attempts or len(word) < ONE_TYPO_FROM or place_names.is_well_known(word):
        return text
    return (fitting or attempts)[0]


def _as_title(snapshot: Snapshot, parsed: ParsedText) -> str | None:
    """Corrects a typo that made another real word: words that find nothing, but are one letter from a title."""
    words = list(dict.fromkeys(parsed.words))
    if len(words) not in TITLE_WORDS or len(parsed.required) != sum(map(len, parsed.required)):
        return None
    hits = {word: word_matches.match_phrase(snapshot, (word,)) for word in words}
    for word in sorted(words, key=lambda word: len(hits[word].docs)):
        docs = word_matches.all_of(snapshot, [hits[other] for other in words if other != word]).docs
        for near in snapshot.remember(_near_words, word) if docs.size else ():
            if _is_title(snapshot, attempt := _replaced(parsed.text, word, near), docs):
                return attempt if attempt != parsed.text else None
    return None


def _is_title(snapshot: Snapshot, text: str, docs: Ints) -> bool:
    return title_key(text) in snapshot.columns["title_key"].take(docs)


def _replaced(text: str, word: str, replacement: str) -> str:
    def replace(typed: re.Match[str]) -> str:
        words = words_of(typed[0])
        return " ".join(replacement if each == word else each for each in words) if word in words else typed[0]

    return _TYPED_WORD.sub(replace, text)


def _near_words(snapshot: Snapshot, word: str) -> list[str]:
    """The closest first, and then the commonest. A missing space is a typo too."""
    if sum(map(str.isalpha, word)) < 3:
        return []
    typos = typos_allowed(word)
    counts: Counter[str] = Counter()
    letters = np.uint32(letter_set(word))
    for reader, span in snapshot.segments():
        # Each typo adds at most one letter that the word lacks, and takes away at most one that it has.
        sets = reader.arrays["word_letters"]
        alike = (np.bitwise_count(sets & ~letters) <= typos).nonzero()[0]
        alike = alike[np.bitwise_count(letters & ~sets.take(alike)) <= typos]
        alike = alike[np.abs(reader.arrays["word_lengths"].take(alike) - len(word)) <= typos]
        for place in alike.tolist():
            if OSA.distance(word, near := reader.words[place].decode()) <= typos:
                counts[near] += int(reader.words.totals(snapshot.live[span], place, place + 1)[0])
    for halves in ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1)):
        if all(snapshot.may_have(stem(half)) for half in sorted(halves, key=len, reverse=True)):
            counts[" ".join(halves)] = len(word_matches.match_phrase(snapshot, halves).docs)
    return sorted(+counts, key=lambda near: (OSA.distance(word, near), -counts[near], near))[:CANDIDATES]


def _parted(snapshot: Snapshot, run: Phrase) -> str:
    """Chinese and Japanese put no spaces between words: part a run into the longest pieces that events have."""
    pieces, rest = [], run if len(run) <= LONGEST_UNSPACED_RUN else ()
    while rest:
        length = next((n for n in range(len(rest), 1, -1) if _is_known(snapshot, rest[:n])), 1)
        if length > 1:
            pieces.append("".join(rest[:length]))
        elif rest[0] not in _PARTICLES:
            return "".join(run)
        rest = rest[length:]
    return " ".join(pieces) or "".join(run)
