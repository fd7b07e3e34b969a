"""Narrows a search's matches to those that suit its `about`, or that are like one event, and scores them."""

import numpy as np

from events.search.index import geometry
from events.search.index.arrays import run_starts
from events.search.index.snapshot import Snapshot
from events.search.meaning import evidence, vectors, wish
from events.search.query.filters import Matches, squared_chords
from events.search.results import About
from eventsite.lib.encoder import Vectors

POINTS = 10_000  # Scores are whole numbers, so that equal ones tie.
NEAR_MISS = -2
MOST_NEAR_MISSES = 10
SIMILAR, NEARBY_KM, NEARBY_BONUS = 0.5, 100, 0.15


def keep_suitable(snapshot: Snapshot, matches: Matches, text: str, *, or_nearest: bool) -> About:
    wished = wish.read(text)
    firsts = run_starts(matches.docs) if snapshot.has_series else None  # A document comes once for each of its dates.
    odds = evidence.log_odds(snapshot, matches.docs if firsts is None else matches.docs.take(firsts), wished)
    best = float(odds.max(initial=-np.inf))
    least = 0.0
    if or_nearest and best < 0:
        least = max([NEAR_MISS, *np.sort(odds)[-MOST_NEAR_MISSES:][:1].tolist()])
    _keep(matches, odds if firsts is None else odds.repeat(np.diff(firsts, append=len(matches.docs))), least)
    confidence = round(float(1 / (1 + np.exp(-best))), 2)
    return {"by": "meaning" if wished.sense else "words", "suits": best >= 0, "confidence": confidence}


def keep_similar(snapshot: Snapshot, matches: Matches, event_id: int) -> None:
    """Those that are near it come sooner. Other listings of the very same title are left out."""
    columns, stored = snapshot.columns, vectors.current()
    own = ((columns["event"] == event_id) & snapshot.live).nonzero()[0]
    if not stored or not own.size or (place := stored.places(np.array([event_id])))[0] < 0:
        matches.take(matches.docs[:0])
        return
    titles, events = columns["title_key"].take(matches.docs), columns["event"].take(matches.docs)
    matches.keep((events != event_id) & (titles != columns["title_key"][own[0]]))
    cosines, has_vector = stored.products(snapshot, matches.docs, stored.at(place)[0])
    centre = columns["x"][own[0]], columns["y"][own[0]], columns["z"][own[0]]
    is_nearby = squared_chords(snapshot, matches.docs, centre) <= geometry.squared_chord(NEARBY_KM)
    scores = np.where(has_vector & (cosines >= SIMILAR), cosines + NEARBY_BONUS * is_nearby, -1)
    _keep(matches, scores.astype(np.float32), 0)


def _keep(matches: Matches, scores: Vectors, least: float) -> None:
    kept = (scores >= least).nonzero()[0]
    matches.take(kept)
    matches.scores = (scores.take(kept) * POINTS).astype(np.int32)
