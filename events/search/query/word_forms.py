"""The documents that have one word: by its English stem, by its stem in their own language, or in a compound."""

from itertools import starmap

import numpy as np

from events.search.index.arrays import run_starts
from events.search.index.codec import OWN_STEMS, own_term
from events.search.index.snapshot import Hits, Snapshot
from events.search.text.analysis import stem
from events.search.text.compounds import COMPOUNDING, compounds_with
from events.search.text.languages import stems_across, stems_in

COMPOUND_DIVISOR = 2


def having_word(snapshot: Snapshot, word: str) -> Hits:
    """Each with the BM25 score of its best form."""
    return snapshot.remember(_in_any_form, word) if snapshot.languages else snapshot.term(stem(word))


def _in_any_form(snapshot: Snapshot, word: str) -> Hits:
    own = list(starmap(own_term, stems_across(snapshot.languages, word).items()))
    forms = [snapshot.impacts("text", [stem(word)]), snapshot.impacts(OWN_STEMS, own)]
    if compounds := _compounds(snapshot, word):
        docs, impacts = snapshot.impacts(OWN_STEMS, compounds)
        forms.append(Hits(docs, np.maximum(impacts // COMPOUND_DIVISOR, 1)))
    docs, impacts = _best_of(forms) if any(form.docs.size for form in forms[1:]) else forms[0]
    return Hits(docs, impacts * snapshot.rarity(docs))


def _compounds(snapshot: Snapshot, word: str) -> list[str]:
    terms: set[str] = set()
    for language in COMPOUNDING.intersection(snapshot.languages):
        found = {
            each for reader in snapshot.readers for each in compounds_with(language, word, reader.spellings(language))
        }
        if found:
            terms.update(own_term(language, each) for each in stems_in(language, list(found)))
    return list(terms)


def _best_of(forms: list[Hits]) -> Hits:
    # Sorting by document, then by falling impact, puts each document's best first.
    pairs = np.concatenate([form.docs << 16 | 0xFFFF - form.scores for form in forms])
    pairs.sort(kind="stable")
    best = pairs.take(run_starts(pairs >> 16))
    return Hits(best >> 16, (0xFFFF - (best & 0xFFFF)).astype(np.int32))
