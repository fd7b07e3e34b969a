"""What the words in the index say of each event: whether it has a phrase, or the words of a concept."""

from collections.abc import Callable, Iterable
from math import log, log1p
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from events.search.index.arrays import Ints, Mask
from events.search.index.postings import FIELD_WEIGHTS
from events.search.index.segment import SegmentReader
from events.search.index.snapshot import Snapshot
from events.search.meaning.library import Concept
from events.search.meaning.names import spellings
from events.search.query import word_matches
from events.search.text.analysis import stem
from events.search.text.syntax import Phrase
from eventsite.lib.encoder import Vectors

NARROWER, SAME_STEM = 0.8, 0.25
STRONGEST_WORD = 0.3  # One word may be there by chance, even in a title. Several of a concept's words seldom are.
ENGLISH_PROSE = ("the", "and", "with", "you", "your")
MULTILINGUAL = 0.1

# A segment outlives the snapshots that share it, so the concepts' words need not be sought in it after every edit.
_spelt: WeakKeyDictionary[SegmentReader, dict[str, list[NDArray[np.uint16]]]] = WeakKeyDictionary()


class Clue(NamedTuple):
    docs: Ints
    strengths: Vectors
    """For a word, about 1 in the title, 0.7 in a tag and 0.2 in the description."""
    rarity: float = 1
    """1 for a word that no event has, down to 0 for one that they all have."""

    @property
    def nbytes(self) -> int:
        return self.docs.nbytes + self.strengths.nbytes


Finder = Callable[[Snapshot, Phrase], Clue]


def of_phrase(snapshot: Snapshot, phrase: Phrase) -> Clue:
    """In any of its forms, as search by words would find it."""
    docs, scores = word_matches.match_phrase(snapshot, phrase)
    return _clue(snapshot, docs, scores / (snapshot.rarity(docs) * len(phrase)))


def of_stem(snapshot: Snapshot, phrase: Phrase) -> Clue:
    """By its English stem alone, which is ten times as quick."""
    if len(phrase) > 1:
        return of_phrase(snapshot, phrase)
    return _clue(snapshot, *snapshot.impacts("text", [stem(phrase[0])]))


def of_concept(snapshot: Snapshot, concept: Concept) -> Clue:
    """Each word takes away a part of the doubt that is left."""
    doubt = _doubt(snapshot, _as_spelt, concept.words)
    if concept.narrower_words:
        doubt *= 1 - NARROWER * (1 - _doubt(snapshot, _as_spelt, concept.narrower_words))
    if (silent := without_english_prose(snapshot)).any():
        doubt *= np.where(silent, _doubt(snapshot, phrase_finder(snapshot), concept.foreign_words), 1)
    docs = (doubt < 1).nonzero()[0]
    return Clue(docs, 1 - doubt.take(docs))


def phrase_finder(snapshot: Snapshot) -> Finder:
    """Other languages' forms of a word are worth seeking only if many events may be in those."""
    foreign = np.count_nonzero(without_english_prose(snapshot))
    return of_phrase if foreign > MULTILINGUAL * len(snapshot.live_docs) else of_stem


def without_english_prose(snapshot: Snapshot) -> Mask:
    """Events in another language, or with hardly any text. That they lack a concept's words says little."""
    return snapshot.remember(_lacking, ENGLISH_PROSE)


def weighted_sum(snapshot: Snapshot, docs: Ints, clues: Iterable[tuple[Ints, Vectors]]) -> Vectors:
    total = np.zeros(snapshot.size, np.float32)
    for having, amounts in clues:
        np.add.at(total, having, amounts)
    return total.take(docs)


def _clue(snapshot: Snapshot, docs: Ints, impacts: NDArray[Any]) -> Clue:
    in_title, *_, in_description = FIELD_WEIGHTS
    strengths = np.log1p(impacts.astype(np.float32) / in_description) / log1p(in_title / in_description)
    return Clue(docs, strengths.astype(np.float32, copy=False), _rarity(snapshot, docs))


def _as_spelt(snapshot: Snapshot, phrase: Phrase) -> Clue:
    """Other words of the same stem count for little: a market says nothing of marketing."""
    word = of_stem(snapshot, phrase)
    if len(phrase) > 1 or not word.docs.size:
        return word
    has_it = np.zeros(snapshot.size, bool)
    for reader, span in snapshot.segments():
        known = _spelt.setdefault(reader, {})
        if phrase[0] not in known:
            known[phrase[0]] = [docs for docs in map(reader.words.docs_of, spellings(phrase[0])) if docs.size]
        for docs in known[phrase[0]]:
            has_it[span][docs] = True
    exact = has_it.take(word.docs)
    rarity = _rarity(snapshot, word.docs[exact])
    return Clue(word.docs, word.strengths * np.where(exact, rarity, SAME_STEM * word.rarity).astype(np.float32))


def _rarity(snapshot: Snapshot, docs: Ints) -> float:
    return snapshot.rarity(docs) / 100 / log(2 * snapshot.event_count + 3)


def _doubt(snapshot: Snapshot, find: Finder, phrases: Iterable[Phrase]) -> Vectors:
    doubt = np.ones(snapshot.size, np.float32)
    for phrase in phrases:
        word = find(snapshot, phrase)
        doubt[word.docs] *= 1 - np.minimum(word.strengths * word.rarity, STRONGEST_WORD)
    return doubt


def _lacking(snapshot: Snapshot, stems: tuple[str, ...]) -> Mask:
    mask = snapshot.live.copy()
    mask[snapshot.impacts("text", stems).docs] = False
    return mask
