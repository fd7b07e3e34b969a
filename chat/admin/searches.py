"""Stored searches in a few words."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from chat.core.verdict import SEARCH_TOOL, Search
from events.places import country_name, find_country

Arguments = Mapping[str, Any]

_COORDINATES = re.compile(r"[-+\d.\s]+,[-+\d.\s]+")
_TOPIC = ("search", "about", "tags", "any_tags")
_PLACE = ("venue", "locality", "near", "places", "country")
_UNNAMED = {*_TOPIC, *_PLACE, "organiser", "date_from", "date_to"}
_NO_CONDITION = {"radius_km", "sort", "limit", "offset", "facets", "time_zone", "include_cancelled"}


def topics_of(asked: Arguments) -> list[str]:
    return [topic for name in _TOPIC for topic in _texts(asked.get(name))]


def places_of(asked: Arguments) -> list[str]:
    """The narrowest kind that is given. A visitor's coordinates are not shown."""
    name = next((name for name in _PLACE if asked.get(name)), "")
    places = _texts(asked.get(name))
    if name == "country":
        return [country_name(code) if (code := find_country(place)) else place for place in places]
    return [_("Near the visitor") if _COORDINATES.fullmatch(place) else place for place in places]


def describe(search: Search) -> str:
    """Such as "jazz · Leeds · 2030-03-05 · free: true"."""
    if search["tool"] == SEARCH_TOOL:
        return _conditions(search["arguments"]) or _("Any event")
    return " · ".join([search["tool"], *_named(search["arguments"])])


def describe_pin(pinned: Arguments) -> str:
    conditions = _conditions(pinned)
    return conditions and _("pinned to %s") % conditions


def _conditions(asked: Arguments) -> str:
    dates = " – ".join(dict.fromkeys(str(asked.get(end) or "…") for end in ("date_from", "date_to")))
    others = {name: value for name, value in asked.items() if name not in _UNNAMED | _NO_CONDITION}
    parts = [*topics_of(asked), *places_of(asked), *_texts(asked.get("organiser")), dates.strip("…") and dates]
    return " · ".join(filter(None, [*parts, *_named(others)]))


def _named(arguments: Arguments) -> list[str]:
    return [f"{name}: {', '.join(_texts(value))}" for name, value in sorted(arguments.items())]


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [] if value is None else [value]
    return [str(each).lower() if isinstance(each, bool) else str(each) for each in values]
