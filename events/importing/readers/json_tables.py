"""Finds the list of events in a site's JSON, and turns each of them into named cells."""

from collections.abc import Iterator
from typing import Any

from events.importing.cells.text import as_text
from events.importing.cells.zones import find_zone
from events.importing.fields import plain, recognise

Item = dict[str, Any]

_LIST_NAMES = ("events", "upcoming", "items", "data", "results", "records", "rows", "value", "edges", "nodes")
_WRAPPERS = ("event", "node", "fields", "attributes", "properties")
_MAX_DEPTH = 3


def items_in(value: Any, depth: int = 0) -> list[Any]:
    """The list itself, or the one that an envelope holds."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if _is_event(value) and not any(isinstance(value.get(name), list) for name in _LIST_NAMES):
        return [value]
    members = {name.casefold(): member for name, member in value.items()}
    if depth < _MAX_DEPTH:
        for name in _LIST_NAMES:
            if isinstance(members.get(name), list | dict):
                return items_in(members[name], depth + 1)
    lists = [member for member in value.values() if isinstance(member, list) and member and isinstance(member[0], dict)]
    if of_events := [member for member in lists if _is_event(member[0])]:
        return [item for member in of_events for item in member]
    if len(lists) == 1:
        return lists[0]
    inner = [member for member in value.values() if isinstance(member, dict)]
    if depth < _MAX_DEPTH and not any(map(_is_event, inner[:20])):
        for items in (items_in(member, depth + 1) for member in inner[:20]):
            if items and _is_event(items[0]):
                return items
    return inner if len(inner) == len(value) else [value]


def zone_in(envelope: Any) -> str:
    """The zone of the whole calendar, where Google or Squarespace gives it."""
    for holder in (envelope, envelope.get("website")) if isinstance(envelope, dict) else ():
        for name, value in holder.items() if isinstance(holder, dict) else ():
            if plain(name) == "timezone" and isinstance(value, str):
                return find_zone(value) or ""
    return ""


def cells_of(item: Item) -> dict[str, str]:
    return dict(_flattened(_unwrapped(item)))


def _unwrapped(item: Item) -> Item:
    """Takes the event out of {"node": {…}} and its like."""
    for name in _WRAPPERS if len(item) <= 4 else ():
        if isinstance(inner := item.get(name), dict) and "start" not in recognise(list(item)).values():
            return {key: member for key, member in item.items() if key != name} | inner
    return item


def _is_event(value: Any) -> bool:
    return isinstance(value, dict) and {"title", "start"} <= set(recognise(list(_unwrapped(value))[:200]).values())


def _flattened(item: Item, prefix: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """{"venue": {"city": …}} becomes the column "venue.city"."""
    for name, value in item.items():
        if isinstance(value, dict) and depth < _MAX_DEPTH:
            if main := _main_member(name, value):
                yield prefix + name, as_text(value[main])
                value = {key: member for key, member in value.items() if key != main}
            yield from _flattened(value, f"{prefix}{name}.", depth + 1)
        elif isinstance(value, list):
            value = value[:1] if name.lower().startswith("organi") else value  # An event has one organiser.
            yield prefix + name, "\n".join(as_text(_name_of(name, part)) for part in value)
        else:
            yield prefix + name, as_text(value)


def _main_member(name: str, value: Item) -> str | None:
    """The one that stands for the whole object. A date does so only for a start or an end."""
    keys = ["text", "rendered", name]
    if "time" not in value and value.keys().isdisjoint(("id", "name", "title")):
        keys += ["dateTime", "date"]
    return next((key for key in keys if value.get(key) and not isinstance(value[key], dict | list)), None)


def _name_of(list_name: str, part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    keys = ("name", list_name, list_name.removesuffix("s"), "title", "label")
    is_picture = recognise([list_name]).get(0) == "image" if "url" in part else False
    return next((part[key] for key in (("url",) if is_picture else (*keys, "url")) if part.get(key)), part)
