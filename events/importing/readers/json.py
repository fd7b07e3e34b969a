"""JSON: a list of objects, which is read as a table, unless it is JSON-LD or an export."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.cells.text import as_text
from events.importing.errors import ImportRefused
from events.importing.readers.document import Document
from events.importing.readers.export import export_row, is_export
from events.importing.readers.google import as_plain_events
from events.importing.readers.header import Header, Line
from events.importing.readers.json_ld import is_json_ld, read_json_ld
from events.importing.readers.json_tables import cells_of, items_in, zone_in
from events.importing.readers.table import read_table
from events.importing.record import Row
from events.models.imports import Source


def read_json(text: str, mapping: dict[str, str]) -> Document:
    values = parse(text)
    if is_json_ld(values):
        return read_json_ld(values)
    items = items_in(values[0]) if len(values) == 1 else values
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
    items[:] = as_plain_events(items)
    for position, item in enumerate(items):
        items[position] = cells_of(item)
    names = list(dict.fromkeys(name for item in items for name in item))
    limits.check_columns(len(names))

    def lines() -> Iterator[Line]:
        return ((number, [item.get(name, "") for name in names]) for number, item in enumerate(items, 1))

    table = read_table(lines, Header(0, len(names), 0, list(map(as_text, names))), mapping, label=label)
    envelope = values[0] if len(values) == 1 and isinstance(values[0], dict) else {}
    if "upcoming" in envelope and envelope.get("past"):
        table.warnings.append(_("Its list of past events was left out."))
    if zone := zone_in(envelope):
        in_zone = {"calendar_zone": zone}
        return replace(table, rows=lambda: (row._replace(cells=row.cells | in_zone) for row in table.rows()))
    return table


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
