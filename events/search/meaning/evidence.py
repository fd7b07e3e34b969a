"""How well each event suits a wish. That depends on no other event's score, so filters only ever take matches away."""

from math import log, log1p
from typing import NamedTuple

import numpy as np

from events.search.index import keys
from events.search.index.arrays import Ints
from events.search.index.postings import FIELD_WEIGHTS
from events.search.index.snapshot import Snapshot
from events.search.meaning.library import Concept
from events.search.meaning.wish import Sense, Wish
from events.search.query import word_matches
from events.search.text.syntax import Phrase
from eventsite.lib.encoder import Vectors

# The weights of a logistic regression. The sum is the log-odds that an event suits.
OWN_VECTOR, TYPICAL_LISTING, CONCEPT_WORDS, OWN_WORDS, BIAS = 3.9, 5.8, 6.8, 3.0, -6.3
UNRELATED, UNRELATED_MARGIN = -12, 0.1
TAGGED = 0.3
ENOUGH_WORDS = 0.499


class Evidence(NamedTuple):
    docs: Ints
    strengths: Vectors
    """About 1 for a word in the title, and 0.2 for one in the description."""
    rarity: float = 1
    """1 for a word that no event has, down to 0 for one that they all have."""

    @property
    def nbytes(self) -> int:
        return self.docs.nbytes + self.strengths.nbytes


def log_odds(snapshot: Snapshot, docs: Ints, wish: Wish) -> Vectors:
    """Zero or more for a document that suits. One without a vector is judged by the wish's words alone."""
    words = [snapshot.remember(_of_phrase, phrase) for phrase in wish.keywords.wanted]
    if not (sense := wish.sense):
        return _by_words(snapshot, docs, words)
    odds, has_vector = sense.vectors.products(snapshot, docs, OWN_VECTOR * sense.own + TYPICAL_LISTING * sense.listing)
    odds += CONCEPT_WORDS * np.sqrt(_concept_words(snapshot, docs, sense))
    odds += OWN_WORDS * _own_words(snapshot, docs, words) + BIAS
    odds += UNRELATED * max(0, sense.unrelated - sense.likeness + UNRELATED_MARGIN)
    return odds if has_vector.all() else np.where(has_vector, odds, _by_words(snapshot, docs, words))


def _own_words(snapshot: Snapshot, docs: Ints, words: list[Evidence]) -> Vectors:
    total = sum(word.rarity for word in words)
    return _sum(snapshot, docs, [(word, word.rarity / total) for word in words])


def _concept_words(snapshot: Snapshot, docs: Ints, sense: Sense) -> Vectors:
    return _sum(snapshot, docs, [(snapshot.remember(_of_concept, each), weight) for each, weight in sense.concepts])


def _by_words(snapshot: Snapshot, docs: Ints, words: list[Evidence]) -> Vectors:
    """An event suits if it has half of the words. Rare words count for more, but not those that no event has."""
    rarest = max((word.rarity for word in words if word.docs.size), default=1)
    rarities = [min(word.rarity, rarest) for word in words]
    shares = np.zeros(snapshot.size, np.float32)
    for word, rarity in zip(words, rarities, strict=True):
        shares[word.docs] += rarity / sum(rarities)
    shares = shares.take(docs)
    odds = np.where(shares > ENOUGH_WORDS, shares - ENOUGH_WORDS + _own_words(snapshot, docs, words), shares - 1)
    return np.where(shares > 0, odds, -np.inf).astype(np.float32)


def _sum(snapshot: Snapshot, docs: Ints, weighted: list[tuple[Evidence, float]]) -> Vectors:
    total = np.zeros(snapshot.size, np.float32)
    for evidence, weight in weighted:
        np.add.at(total, evidence.docs, weight * evidence.strengths)
    return total.take(docs)


def _of_phrase(snapshot: Snapshot, phrase: Phrase) -> Evidence:
    docs, scores = word_matches.match_phrase(snapshot, phrase)
    rarity, (in_title, *_, in_description) = snapshot.rarity(docs), FIELD_WEIGHTS
    strengths = np.log1p(scores / (rarity * in_description * len(phrase))) / log1p(in_title / in_description)
    return Evidence(docs, strengths.astype(np.float32), rarity / 100 / log(2 * snapshot.event_count + 3))


def _of_concept(snapshot: Snapshot, concept: Concept) -> Evidence:
    """Each word takes away a part of the doubt that is left."""
    doubt = np.ones(snapshot.size, np.float32)
    for phrase in concept.words:
        word = _of_phrase(snapshot, phrase)
        doubt[word.docs] *= 1 - np.minimum(word.strengths * word.rarity, 0.9)
    if concept.tag and (tagged := snapshot.having(keys.tag(concept.tag))) is not None:
        doubt[tagged] *= 1 - TAGGED
    docs = (doubt < 1).nonzero()[0]
    return Evidence(docs, 1 - doubt.take(docs))
