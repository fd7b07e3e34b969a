"""CSV and JSON."""

import codecs
from collections.abc import Iterator

from django.db.models import QuerySet

from events.exporting.cells import Cells, cell_text, cells_of
from events.exporting.entries import in_batches
from events.exporting.rows import COLUMNS, row_of, to_json
from events.models import Event
from eventsite.lib.downloads import csv_lines, csv_text

_EMPTY_LINE = dict.fromkeys(COLUMNS, "")


def csv_chunks(events: QuerySet[Event], base_url: str) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + csv_lines([COLUMNS])  # Without the mark, Excel does not take it for UTF-8.
    for batch in in_batches(events):
        yield b"".join([_csv_line(cells_of(row_of(entry, base_url))) for entry in batch])


def json_chunks(events: QuerySet[Event], base_url: str) -> Iterator[bytes]:
    yield b"["
    separator = b"\n"
    for batch in filter(None, in_batches(events)):
        yield separator + b",\n".join(to_json(row_of(entry, base_url)) for entry in batch)
        separator = b",\n"
    yield b"\n]\n"


def _csv_line(cells: Cells) -> bytes:
    """As `csv.writer` would write it. That goes through long text a character at a time, and takes twice as long."""
    texts = _EMPTY_LINE.copy()
    for name, cell in cells.items():
        if not isinstance(cell, str):
            texts[name] = cell_text(cell)
            continue
        text = cell if cell[0].isalnum() else csv_text(cell)
        needs_quotes = "," in text or '"' in text or "\n" in text or "\r" in text
        texts[name] = '"' + text.replace('"', '""') + '"' if needs_quotes else text
    return ",".join(texts.values()).encode() + b"\r\n"
