"""The documents that have one word: by its English stem, by its stem in their own language, or in a compound."""

from itertools import starmap

import numpy as np

from events.search.index import keys
from events.search.index.arrays import Ints, run_starts
from events.search.index.codec import OWN_STEMS, own_term
from events.search.index.snapshot import Hits, Snapshot
from events.search.text.analysis import stem
from events.search.text.compounds import COMPOUNDING, compounds_with
from events.search.text.languages import stems_across, stems_in

COMPOUND_DIVISOR = 2
ENGLISH_FROM_EVENTS = 3
MAIN_LANGUAGE_SHARE = 0.05


def having_word(snapshot: Snapshot, word: str) -> Hits:
    """Each with the BM25 score of its best form."""
    hits = snapshot.remember(_with_other_forms, word) if snapshot.languages else None
    return hits or snapshot.term(stem(word))


def _with_other_forms(snapshot: Snapshot, word: str) -> Hits | None:
    """None if there are none, so that the words of one English stem share a single copy of its documents."""
    english = snapshot.term(stem(word))
    # An English word that looks like a form of another language's word is mostly an accident, and slow to look for.
    languages = snapshot.remember(_main_languages, None) if _is_english(snapshot, english.docs) else snapshot.languages
    if not (languages and (others := [form for form in _other_forms(snapshot, word, languages) if form.docs.size])):
        return None
    docs, impacts = _best_of([Hits(english.docs, english.scores // snapshot.rarity(english.docs)), *others])
    return Hits(docs, impacts * snapshot.rarity(docs))


def _is_english(snapshot: Snapshot, docs: Ints) -> bool:
    """Whether several of the events that have a word, and most of them, are written in English."""
    if len(docs) < ENGLISH_FROM_EVENTS or (is_english := snapshot.having(keys.written_in(None))) is None:
        return False
    marks = is_english.take(docs)
    count = snapshot.count_events(docs[marks]) if snapshot.has_parted_events else int(np.count_nonzero(marks))
    return count >= ENGLISH_FROM_EVENTS and 2 * count > snapshot.count_events(docs)


def _main_languages(snapshot: Snapshot, _: None) -> set[str]:
    docs_of = {language: snapshot.impacts("key", [keys.written_in(language)]).docs for language in snapshot.languages}
    least = MAIN_LANGUAGE_SHARE * snapshot.event_count
    return {language for language, docs in docs_of.items() if snapshot.count_events(docs) >= least}


def _other_forms(snapshot: Snapshot, word: str, languages: set[str]) -> list[Hits]:
    forms = [snapshot.impacts(OWN_STEMS, list(starmap(own_term, stems_across(languages, word).items())))]
    for language in COMPOUNDING & languages:
        if found := compounds_with(language, word, [reader.spellings(language) for reader in snapshot.readers]):
            terms = [own_term(language, each) for each in set(stems_in(language, list(found)))]
            docs, impacts = snapshot.impacts(OWN_STEMS, terms)
            forms.append(Hits(docs, np.maximum(impacts // COMPOUND_DIVISOR, 1)))
    return forms


def _best_of(forms: list[Hits]) -> Hits:
    # Sorting by document, then by falling impact, puts each document's best first.
    pairs = np.concatenate([form.docs << 16 | 0xFFFF - form.scores for form in forms])
    pairs.sort(kind="stable")
    best = pairs.take(run_starts(pairs >> 16))
    return Hits(best >> 16, (0xFFFF - (best & 0xFFFF)).astype(np.int32))
