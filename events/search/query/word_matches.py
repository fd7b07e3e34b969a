"""Finds and scores the documents that have a query's words."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from events.search.index.arrays import Ints, Mask
from events.search.index.postings import PLACE_WEIGHT
from events.search.index.segment import SegmentReader
from events.search.index.snapshot import NO_HITS, Hits, Snapshot
from events.search.query import place_names
from events.search.query.word_forms import having_word
from events.search.text.analysis import fingerprint, fold, stem
from events.search.text.syntax import ParsedText, Phrase, Term, parse

LONGEST_PLACE_NAME = 4


def understand(snapshot: Snapshot, text: str) -> ParsedText:
    """A pasted title is plain text, even if it has a word that starts with a minus."""
    parsed = parse(text)
    return parse(text, operators=False) if parsed.excluded and titled(snapshot, text).docs.size else parsed


def titled(snapshot: Snapshot, text: str) -> Hits:
    docs = ((snapshot.columns["title_as_typed"] == fingerprint(fold(text))) & snapshot.live).nonzero()[0]
    return Hits(docs, np.zeros(len(docs), np.int32))


def match(snapshot: Snapshot, parsed: ParsedText) -> Hits:
    choices = [any_of(snapshot, [match_term(snapshot, term) for term in choice]) for choice in parsed.required]
    for start, end, place in _place_names(snapshot, parsed) if len(choices) > 1 else ():
        choices[start:end] = [_or_held_in(snapshot, all_of(snapshot, choices[start:end]), place)]
    hits = all_of(snapshot, choices) if choices else Hits(snapshot.live_docs, np.zeros_like(snapshot.live_docs))
    if parsed.excluded:
        allowed = np.ones(snapshot.size, bool)
        for term in parsed.excluded:
            allowed[match_term(snapshot, term).docs] = False
        hits = _only(hits, allowed.take(hits.docs))
    return hits


def match_term(snapshot: Snapshot, term: Term) -> Hits:
    return all_of(snapshot, [match_phrase(snapshot, phrase) for phrase in term])


def match_phrase(snapshot: Snapshot, phrase: Phrase) -> Hits:
    hits = having_word(snapshot, phrase[0]) if len(phrase) == 1 else snapshot.remember(_adjacent, phrase)
    place = place_names.as_keyword(snapshot, phrase)
    return hits if place is None else _or_held_in(snapshot, hits, place)


def _place_names(snapshot: Snapshot, parsed: ParsedText) -> Iterator[tuple[int, int, Mask]]:
    """Runs of plain words that together name a place with events, such as "great britain", from last to first."""
    words = [choice[0][0] if len(choice) == len(choice[0]) == 1 else () for choice in parsed.required]
    end = len(words)
    while end > 1:
        for start in range(max(0, end - LONGEST_PLACE_NAME), end - 1):
            run = words[start:end]
            if all(run) and (place := place_names.as_keyword(snapshot, sum(run, ()))) is not None:
                yield start, end, place
                end = start + 1
                break
        end -= 1


def _or_held_in(snapshot: Snapshot, hits: Hits, place: Mask) -> Hits:
    """Add the events in a place, scored as if their place had the words."""
    scores = place * np.int32(PLACE_WEIGHT * snapshot.rarity(hits.docs))
    scores[hits.docs] = np.maximum(scores.take(hits.docs), hits.scores)
    return _scored(scores)


def _adjacent(snapshot: Snapshot, phrase: Phrase) -> Hits:
    stems = [stem(word) for word in phrase]
    hits = all_of(snapshot, [snapshot.term(each) for each in set(stems)])
    if not hits.docs.size:
        return hits
    adjacent = np.zeros(snapshot.size, bool)
    for reader, span in snapshot.segments():
        first, end = hits.docs.searchsorted([span.start, span.stop])
        if first < end:
            adjacent[span][_docs_with_phrase(reader, stems)] = True
    return _only(hits, adjacent.take(hits.docs))


def all_of(snapshot: Snapshot, several: list[Hits]) -> Hits:
    if len(several) == 1:
        return several[0]
    return reduce(lambda few, many: _both(few, many, snapshot.size), sorted(several, key=lambda hits: len(hits.docs)))


def any_of(snapshot: Snapshot, several: list[Hits]) -> Hits:
    if len(several) == 1:
        return several[0]
    scores = np.zeros(snapshot.size, np.int32)
    for hits in several:
        scores[hits.docs] += hits.scores
    return _scored(scores)


def _scored(scores: Ints) -> Hits:
    docs = (scores > 0).nonzero()[0]
    return Hits(docs, scores.take(docs))


def _both(few: Hits, many: Hits, size: int) -> Hits:
    if not few.docs.size:
        return NO_HITS
    if len(few.docs) * 25 < len(many.docs) + size // 10:
        places = many.docs.searchsorted(few.docs)
        kept = (many.docs.take(places, mode="clip") == few.docs).nonzero()[0]
        return Hits(few.docs.take(kept), few.scores.take(kept) + many.scores.take(places.take(kept)))
    spread = np.zeros(size, np.int32)
    spread[many.docs] = many.scores
    scores = spread.take(few.docs)
    kept = (scores > 0).nonzero()[0]
    return Hits(few.docs.take(kept), few.scores.take(kept) + scores.take(kept))


def _only(hits: Hits, mask: Mask) -> Hits:
    kept = mask.nonzero()[0]
    return Hits(hits.docs.take(kept), hits.scores.take(kept))


def _docs_with_phrase(reader: SegmentReader, stems: list[str]) -> Ints:
    positions = {each: reader.positions(each) for each in set(stems)}
    rarest, *others = sorted(range(len(stems)), key=lambda place: len(positions[stems[place]]))
    found = positions[stems[rarest]]
    for place in others:
        # Unsigned, so a place before the segment's first word wraps round to one that no word has.
        wanted = found + np.uint32((place - rarest) % 2**32)
        has = positions[stems[place]]
        found = found[has.take(has.searchsorted(wanted), mode="clip") == wanted]
    docs: Ints = reader.arrays["doc_starts"].searchsorted(found, side="right") - 1
    return docs
