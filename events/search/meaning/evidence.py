"""How well each event suits a wish. That depends on no other event's score, so filters only ever take matches away."""

import numpy as np

from events.search.index import keys
from events.search.index.arrays import Ints
from events.search.index.snapshot import Snapshot
from events.search.meaning import clues
from events.search.meaning.clues import Clue, weighted_sum
from events.search.meaning.tags import LEAST_LIKENESS
from events.search.meaning.wish import Sense, Wish
from eventsite.lib.encoder import Vectors

# The weighted sum is the log-odds that an event suits.
BIAS = -5.3
OWN_VECTOR, TYPICAL_LISTING, ANY_LISTING = 5.0, 5.5, -5.5
CONCEPT_WORDS, WORD_STRENGTH, WORD_SHARE = 6.8, 1.6, 1.9
TAG = 10.0
UNRELATED, UNRELATED_MARGIN = -13.0, 0.1

BENEFIT_OF_THE_DOUBT = 0.03
SMALL_CATALOGUE, FEW_EVENTS = 0.35, 300
PROMINENT, MENTIONED, RARE = 0.45, 0.15, 0.5
HALF, MOST, ALL = 0.499, 0.501, 0.999


def log_odds(snapshot: Snapshot, docs: Ints, wish: Wish) -> Vectors:
    """Zero or more for a document that suits."""
    clue_of = clues.phrase_finder(snapshot) if wish.sense else clues.of_phrase
    wanted, *refused = (
        [snapshot.remember(clue_of, phrase) for phrase in phrases]
        for phrases in (wish.keywords.wanted, *wish.keywords.refused)
    )
    if refused and not wanted:
        odds = np.zeros(len(docs), np.float32)
    elif wish.sense:
        odds = _by_meaning(snapshot, docs, wish.sense, wanted)
    else:
        odds = _by_words(snapshot, docs, wanted)
    for words in refused:  # The rarer words decide, so "not classical music" leaves other music in.
        share, strength = _share_and_strength(snapshot, docs, words)
        odds[(share > MOST) & (strength > MENTIONED)] = -np.inf
    return odds


def _by_meaning(snapshot: Snapshot, docs: Ints, sense: Sense, words: list[Clue]) -> Vectors:
    vector = OWN_VECTOR * sense.own + TYPICAL_LISTING * sense.listing + ANY_LISTING * sense.any_listing
    odds, has_vector = sense.vectors.products(snapshot, docs, vector)
    share, strength = _share_and_strength(snapshot, docs, words)
    odds += CONCEPT_WORDS * np.sqrt(_concept_words(snapshot, docs, sense))
    for tag, likeness in sense.tags.items():
        if (tagged := snapshot.having(keys.tag(tag))) is not None:
            odds += tagged.take(docs) * np.float32(TAG * (min(likeness, 1) - LEAST_LIKENESS))
    odds += WORD_STRENGTH * strength + WORD_SHARE * share**2
    odds += _bias(snapshot) + UNRELATED * max(0, sense.unrelated - sense.likeness + UNRELATED_MARGIN)
    # A name means nothing to the model, so an event that has all the words suits if they are prominent, or rare.
    least = 0 if all(word.rarity > RARE for word in words) else PROMINENT
    named = ((share > ALL) & (strength > least)).nonzero()[0]
    odds[named] = np.maximum(odds[named], strength[named] - least)
    return odds if has_vector.all() else np.where(has_vector, odds, _by_words(snapshot, docs, words))


def _bias(snapshot: Snapshot) -> float:
    """Among few events, fewer seem to suit by chance, so less evidence will do."""
    return BIAS + SMALL_CATALOGUE * max(0, 1 - snapshot.event_count / FEW_EVENTS)


def _by_words(snapshot: Snapshot, docs: Ints, words: list[Clue]) -> Vectors:
    """An event suits if it has half of the words. A word that no event has weighs as much as the rarest other."""
    rarest = max((word.rarity for word in words if word.docs.size), default=1)
    capped = [word._replace(rarity=min(word.rarity, rarest)) for word in words]
    share, strength = _share_and_strength(snapshot, docs, capped)
    odds = np.where(share > HALF, share - HALF + strength, share - 1)
    odds[share == 0] = -np.inf
    return odds


def _share_and_strength(snapshot: Snapshot, docs: Ints, words: list[Clue]) -> tuple[Vectors, Vectors]:
    """How many of the words each document has, and how prominently. Rare words count for more."""
    total = sum(word.rarity for word in words)
    weighted = [(word, word.rarity / total) for word in words]
    return (
        weighted_sum(snapshot, docs, [(word.docs, np.full_like(word.strengths, weight)) for word, weight in weighted]),
        weighted_sum(snapshot, docs, [(word.docs, word.strengths * weight) for word, weight in weighted]),
    )


def _concept_words(snapshot: Snapshot, docs: Ints, sense: Sense) -> Vectors:
    weighted = [(snapshot.remember(clues.of_concept, concept), weight) for concept, weight in sense.concepts]
    found = weighted_sum(snapshot, docs, [(clue.docs, clue.strengths * weight) for clue, weight in weighted])
    found += clues.without_english_prose(snapshot).take(docs) * np.float32(BENEFIT_OF_THE_DOUBT)
    return found
