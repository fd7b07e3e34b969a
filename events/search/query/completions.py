"""Completes what a visitor has begun to type, from published events."""

from bisect import bisect_left
from collections import Counter

import numpy as np

from events.search.index.arrays import Mask
from events.search.index.segment import Listing
from events.search.index.snapshot import Snapshot
from events.search.query import word_matches
from events.search.text.analysis import UNSPACED, fold, words_of


def completions(snapshot: Snapshot, text: str, limit: int) -> list[str]:
    """Titles, tags, venues and cities that begin with the text, and the text with its last word finished."""
    if not (typed := fold(text)):
        return []
    names = _commonest(snapshot, [reader.labels["names"] for reader in snapshot.readers], typed, snapshot.live, limit)
    counts = Counter({name.partition("\0")[0]: count for name, count in reversed(names.most_common())})
    spellings = {
        folded: name for folded, _, name in (name.partition("\0") for name, _ in reversed(names.most_common()))
    }

    *earlier, last = words_of(text) or [""]
    if last and typed.endswith(last) and not UNSPACED.match(last):
        within = np.zeros(snapshot.size, bool)
        within[
            word_matches.match_term(snapshot, tuple((word,) for word in earlier)).docs if earlier else snapshot.live
        ] = 1
        words = _commonest(snapshot, [reader.words for reader in snapshot.readers], last, within, limit)
        counts |= Counter(
            {typed.removesuffix(last) + word: count for word, count in words.items() if word not in earlier}
        )
    return [spellings.get(each, each) for each in sorted(counts, key=lambda each: (-counts[each], each))[:limit]]


def _commonest(snapshot: Snapshot, listings: list[Listing], prefix: str, within: Mask, limit: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for listing, (_, span) in zip(listings, snapshot.segments(), strict=True):
        first, end = (bisect_left(listing, prefix.encode() + beyond) for beyond in (b"", b"\xff"))
        totals = listing.totals(within[span], first, end)
        # What is common overall is near the top of some segment.
        for place in np.argsort(-totals, kind="stable")[: 3 * limit].tolist():
            counts[listing[first + place].decode()] += int(totals[place])
    return +counts
