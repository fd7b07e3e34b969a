"""CSV and JSON."""

import codecs
from collections.abc import Iterator

from django.db.models import QuerySet

from events.exporting.cells import Cell, Cells, cell_text, cells_of
from events.exporting.entries import in_batches
from events.exporting.rows import COLUMNS, row_of, to_json
from events.models import Event
from eventsite.lib.downloads import csv_lines, csv_text


def csv_chunks(events: QuerySet[Event], base_url: str) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + csv_lines([COLUMNS])  # Without the mark, Excel does not take it for UTF-8.
    for batch in in_batches(events):
        yield csv_lines(_csv_values(cells_of(row_of(entry, base_url))) for entry in batch)


def json_chunks(events: QuerySet[Event], base_url: str) -> Iterator[bytes]:
    yield b"["
    separator = b"\n"
    for batch in filter(None, in_batches(events)):
        yield separator + b",\n".join(to_json(row_of(entry, base_url)) for entry in batch)
        separator = b",\n"
    yield b"\n]\n"


def _csv_values(cells: Cells) -> Iterator[Cell | None]:
    for name, cell in cells.items():
        if not isinstance(cell, str):
            cells[name] = cell_text(cell)
        elif not cell[0].isalnum():
            cells[name] = csv_text(cell)
    return map(cells.get, COLUMNS)
