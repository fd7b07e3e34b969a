"""JSON: a list of objects, which is read as a table, unless it is JSON-LD or an export."""

import json
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.cells.text import as_text
from events.importing.errors import ImportRefused
from events.importing.readers.document import Document
from events.importing.readers.export import export_row, is_export
from events.importing.readers.json_ld import is_json_ld, read_json_ld
from events.importing.readers.table import Header, Line, read_table
from events.importing.record import Row
from events.models.imports import Source

_LIST_NAMES = ("events", "items", "data", "results", "records", "rows")
_MAX_DEPTH = 3


def read_json(text: str, mapping: dict[str, str]) -> Document:
    values = parse(text)
    if is_json_ld(values):
        return read_json_ld(values)
    items = _items(values[0]) if len(values) == 1 else values
    limits.check_rows(len(items))
    if not items:
        raise ImportRefused(_("It holds no events."))
    if stray := next((number for number, item in enumerate(items, 1) if not isinstance(item, dict)), 0):
        raise ImportRefused(_("Item %d is not an object with named fields.") % stray)
    label = _("Item %d")

    def exported_rows() -> Iterator[Row]:
        return (export_row(label % number, item) for number, item in enumerate(items, 1))

    if is_export(items[0].get("uid"), items[0].get("updated")):
        return Document(Source.Kind.TABLE, exported_rows)
    for position, item in enumerate(items):
        items[position] = dict(_flattened(item))
    names = list(dict.fromkeys(name for item in items for name in item))
    limits.check_columns(len(names))

    def lines() -> Iterator[Line]:
        return ((number, [item.get(name, "") for name in names]) for number, item in enumerate(items, 1))

    return read_table(lines, Header(0, len(names), 0, list(map(as_text, names))), mapping, label=label)


def parse(text: str) -> list[Any]:
    """One value, or several in a row, as in JSON Lines."""
    decoder, values, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (position := json.decoder.WHITESPACE.match(text, position).end()) < len(text):  # type: ignore[attr-defined]
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            limits.check_rows(len(values))
    except json.JSONDecodeError as error:
        message = _("It is not valid JSON: see line %(line)d, column %(column)d.")
        raise ImportRefused(message % {"line": error.lineno, "column": error.colno}) from None
    except (RecursionError, ValueError):
        raise ImportRefused(_("Its JSON is nested too deeply, or holds too long a number.")) from None
    return values


def _items(value: Any, depth: int = 0) -> list[Any]:
    """The list itself, or the one that an envelope holds."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    members = {name.casefold(): member for name, member in value.items()}
    for name in _LIST_NAMES:
        if isinstance(members.get(name), list | dict) and depth < _MAX_DEPTH:
            return _items(members[name], depth + 1)
    lists = [member for member in value.values() if isinstance(member, list) and member and isinstance(member[0], dict)]
    if len(lists) == 1 and members.keys().isdisjoint({"start", "startdate", "start_date"}):
        return lists[0]
    return list(value.values()) if all(isinstance(member, dict) for member in value.values()) else [value]


def _flattened(item: dict[str, Any], prefix: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """{"venue": {"city": …}} becomes the column "venue.city"."""
    for name, value in item.items():
        if isinstance(value, dict) and depth < _MAX_DEPTH:
            # Google's API has a start's time under one name, and an all-day start under another.
            main = next((key for key in ("dateTime", "date", "text", "rendered") if key in value), None)
            if main and "time" not in value:
                yield prefix + name, as_text(value[main])
                value = {key: member for key, member in value.items() if key != main}
            yield from _flattened(value, f"{prefix}{name}.", depth + 1)
        elif isinstance(value, list):
            parts = (part.get("name") or part.get("url") or part if isinstance(part, dict) else part for part in value)
            yield prefix + name, "\n".join(map(as_text, parts))
        else:
            yield prefix + name, as_text(value)
