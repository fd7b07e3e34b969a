"""Holds a search to the filter that an embedding page has fixed."""

from contextlib import suppress
from typing import Any

from events.places import find_cities, find_country, fold
from events.search.query.parameters import SearchQuery


def held_to(fixed: SearchQuery, query: SearchQuery) -> SearchQuery | None:
    """Both at once, or None where they contradict each other."""
    both: dict[str, Any] = query.arguments()
    for name, value in fixed.arguments().items():
        asked: Any = both.get(name)
        pin: Any = value
        if asked is None or name in ("limit", "offset", "sort", "time_zone"):
            both[name] = pin if asked is None else asked
        elif name in ("tags", "ages", "not_places", "not_dates"):
            both[name] = list(dict.fromkeys(pin + asked))
        elif name == "search":
            # An OR at the start of what was asked would take in the pin's last word, so the pin also stands alone.
            both[name] = f"{pin} {pin} {asked}" if "OR" in asked else f"{pin} {asked}"
        elif name == "any_tags" and len(asked) == 1:
            both |= {"any_tags": pin, "tags": [*both.get("tags", []), *asked]}
        elif name.endswith(("_from", "_to", "_km", "max_price")):
            both[name] = max(pin, asked) if name.endswith("_from") else min(pin, asked)
        elif isinstance(pin, list) and (shared := [each for each in asked if fold(each) in map(fold, pin)]):
            both[name] = shared
        elif _means_the_same(name, pin, asked):
            both[name] = pin
        else:
            return None
    with suppress(ValueError):
        return SearchQuery.model_validate(both)
    return None


def _means_the_same(name: str, first: object, second: object) -> bool:
    def meaning(text: str) -> object:
        known = find_country(text) if name == "country" else find_cities(text)[:1] if name == "locality" else None
        return known or fold(text)

    return meaning(str(first)) == meaning(str(second))
