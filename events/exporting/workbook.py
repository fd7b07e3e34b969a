"""XLSX."""

import pickle
from collections.abc import Iterator
from datetime import date, datetime
from functools import partial
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from xlsxwriter import Workbook

from events.exporting.cells import Cell, Cells, cell_text, cells_of
from events.exporting.entries import in_batches
from events.exporting.rows import COLUMNS, row_of
from events.models import Event
from events.span import MIDNIGHT

MAX_CELL_LENGTH = 32_767
EARLIEST_YEAR = 1901  # Excel has no dates before 1900, and takes that for a leap year.
CHUNK_BYTES = 2**20
WIDTHS = {"title": 40, "start": 17, "end": 17, "time_zone": 18, "venue": 28, "description": 50, "tags": 24}


def xlsx_chunks(events: QuerySet[Event], base_url: str) -> Iterator[bytes]:
    """A workbook has no bytes until it is whole. The empty chunks before then let a caller stop."""
    with TemporaryDirectory() as folder, TemporaryFile() as spool, TemporaryFile() as file:
        # The header comes first, and only the rows can tell which columns they need for long text.
        columns = dict.fromkeys(COLUMNS)
        for batch in in_batches(events):
            rows = [_with_long_text_split(cells_of(row_of(entry, base_url))) for entry in batch]
            columns |= dict.fromkeys(name for row in rows for name in row)
            pickle.dump(rows, spool)
            yield b""
        workbook = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheet = _Sheet(workbook, list(columns))
        for rows in _read_back(spool):
            sheet.add(rows)
            yield b""
        workbook.close()
        file.seek(0)
        yield from iter(partial(file.read, CHUNK_BYTES), b"")


class _Sheet:
    def __init__(self, workbook: Any, columns: list[str]) -> None:
        self.sheet = workbook.add_worksheet(_("Events"))
        self.positions = {name: position for position, name in enumerate(columns)}
        self.day_format = workbook.add_format({"num_format": "yyyy-mm-dd", "align": "left"})
        self.time_format = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm", "align": "left"})
        self.row = 0
        for name, position in self.positions.items():
            self.sheet.set_column(position, position, WIDTHS.get(name, 14))
        self.sheet.freeze_panes(1, 1)
        self.sheet.write_row(0, 0, [name.partition("+")[0] for name in columns], workbook.add_format({"bold": True}))

    def add(self, rows: list[Cells]) -> None:
        for cells in rows:
            self.row += 1
            for name, cell in cells.items():
                self._write(self.positions[name], cell)

    def _write(self, column: int, cell: Cell) -> None:
        """Never with the library's `write`, which makes a formula of text that starts with "="."""
        if isinstance(cell, str):
            if cell.startswith("<r>") and cell.endswith("</r>"):  # The library would take it for its own XML.
                self.sheet.write_rich_string(self.row, column, cell[0], cell[1], cell[2:])
            else:
                self.sheet.write_string(self.row, column, cell)
        elif not _stays_exact(cell):
            self.sheet.write_string(self.row, column, cell_text(cell))
        elif isinstance(cell, date):
            style = self.time_format if isinstance(cell, datetime) else self.day_format
            self.sheet.write_datetime(self.row, column, cell, style)
        else:
            self.sheet.write_number(self.row, column, cell)


def _stays_exact(cell: Cell) -> bool:
    """A number keeps 15 digits. A date has no offset, and cannot tell midnight from all day."""
    if not isinstance(cell, date):
        return float(f"{cell:.15g}") == float(cell)
    if isinstance(cell, datetime) and (cell.tzinfo or cell.second or cell.time() == MIDNIGHT):
        return False
    return cell.year >= EARLIEST_YEAR


def _with_long_text_split(cells: Cells) -> Cells:
    """What one cell cannot hold goes on in further columns of the same heading, known here as "dates+2" and so on."""
    for name, cell in list(cells.items()):
        # Excel counts an emoji as two characters.
        if isinstance(cell, str) and len(cell) > (size := MAX_CELL_LENGTH if cell.isascii() else MAX_CELL_LENGTH // 2):
            cells[name] = cell[:size]
            cells |= {f"{name}+{at // size + 1}": cell[at : at + size] for at in range(size, len(cell), size)}
    return cells


def _read_back(spool: IO[bytes]) -> Iterator[list[Cells]]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)
