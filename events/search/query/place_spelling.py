"""Corrects a mistyped place to the name of one that has events."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from events import places
from events.search.index import keys
from events.search.index.snapshot import Snapshot
from events.search.query import counts, place_names
from events.search.query.parameters import SearchQuery
from events.search.query.spelling import ONE_TYPO_FROM, typos_allowed


def correct(snapshot: Snapshot, query: SearchQuery) -> tuple[SearchQuery, dict[str, str]]:
    """The query to run, and each mistyped name with the name that replaced it."""
    names = (query.locality, query.country, query.near, *(query.places or ()), *(query.not_places or ()))
    meant = {name: correction for name in names if name and (correction := snapshot.remember(_correction, name))}
    if not meant:
        return query, meant
    single = {
        field: meant.get(name, name) for field in ("locality", "country", "near") if (name := getattr(query, field))
    }
    several = {
        field: [meant.get(name, name) for name in getattr(query, field) or ()] for field in ("places", "not_places")
    }
    return query.model_copy(update=single | several), meant


def _correction(snapshot: Snapshot, text: str) -> str | None:
    name, comma, area = text.partition(",")
    typed = places.fold(name)
    if sum(map(str.isalpha, typed)) < ONE_TYPO_FROM or _is_a_place(snapshot, text) or _is_a_place(snapshot, name):
        return None
    known = snapshot.remember(_names_with_events, None)
    nearest = process.extractOne(typed, list(known), scorer=OSA.distance, score_cutoff=typos_allowed(typed))
    return known[nearest[0]] + comma + area if nearest and nearest[1] else None


def _is_a_place(snapshot: Snapshot, name: str) -> bool:
    """A real place with no events is no typo: Bolton must not become Boston."""
    return bool(
        places.find_country(name)
        or places.find_regions(name)
        or places.find_cities(name)
        or snapshot.having(keys.named("city", name), keys.named("region", name)) is not None
        or place_names.by_name(snapshot, ("venue", name)) is not None
    )


def _names_with_events(snapshot: Snapshot, _: None) -> dict[str, str]:
    """By their folded forms, commonest first, so that the commonest of equally near names wins."""
    names: dict[str, str] = {}
    for name in counts.events_by_label(snapshot, "places"):
        names.setdefault(places.fold(name), name)
    return names
