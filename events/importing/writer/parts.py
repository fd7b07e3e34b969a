"""An event as the parts that are each taken from a source, or kept, whole."""

from collections.abc import Collection
from typing import Any

from events.importing.record import Content
from events.importing.writer.new_events import DEFAULTS, PLACE_COLUMNS

# Constraints tie these columns together.
COLUMNS = {"price": ("price", "price_min", "price_max", "currency"), "ages": ("age_min", "age_max")}
COLUMNS |= {name: (name,) for name in DEFAULTS if not any(name in group for group in COLUMNS.values())}
COLUMNS |= {"place": PLACE_COLUMNS, "organiser": ("organiser_id",)}
PARTS = (*COLUMNS, "tags", "pictures", "dates")
_PART_OF = {name: part for part, names in COLUMNS.items() for name in names}
_MEMBERS = ("place", "organiser", "tags", "pictures", "dates", "dates")  # Those of `Content`, after its details.

Values = dict[str, Any]
"""By part: a tuple for columns, the sorted ids of tags, alt texts by address for pictures, a `Schedule` for dates."""


def differing(new: Content, old: Content) -> set[str]:
    one, other = new.details, old.details
    parts = {_PART_OF[name] for name, value in one.items() if value != other.get(name, DEFAULTS[name])}
    if one.keys() != other.keys():
        parts.update(_PART_OF[name] for name in other.keys() - one.keys() if other[name] != DEFAULTS[name])
    if new[1:7] != old[1:7]:
        parts.update(part for part, now, then in zip(_MEMBERS, new[1:7], old[1:7], strict=True) if now != then)
    return parts


def spoken_of(speaks_of: Collection[str] | None) -> set[str]:
    return set(PARTS) if speaks_of is None else {_PART_OF.get(name, name) for name in speaks_of}.intersection(PARTS)


def said(part: str, content: Content) -> tuple[Any, ...]:
    """For a part that is held in the details."""
    return tuple([content.details.get(name, DEFAULTS[name]) for name in COLUMNS[part]])
