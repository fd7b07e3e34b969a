"""XLSX. openpyxl makes the workbook and its header. The rows are written here, in a fifth of a library's time."""

import re
import shutil
from collections.abc import Iterator
from datetime import date, datetime
from functools import partial
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel

from events.exporting.cells import Cell, Cells, cell_text, cells_of
from events.exporting.entries import in_batches
from events.exporting.rows import COLUMNS, row_of
from events.models import Event
from events.span import MIDNIGHT

MAX_CELL_LENGTH = 32_767
EARLIEST_YEAR = 1901  # Excel has no dates before 1900, and takes that for a leap year.
CHUNK_BYTES = 2**20
WIDTHS = {"title": 40, "start": 17, "end": 17, "time_zone": 18, "venue": 28, "description": 50, "tags": 24}

_SHEET = "xl/worksheets/sheet1.xml"
_END_OF_ROWS = b"</sheetData>"
# What XML cannot hold is written as _x001F_, so text that looks like that needs its underscore written so too.
_ESCAPED = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def xlsx_chunks(events: QuerySet[Event], base_url: str) -> Iterator[bytes]:
    """A workbook has no bytes until it is whole. The empty chunks before then let a caller stop."""
    sheet = _Sheet()
    with TemporaryFile() as rows, TemporaryFile() as file:
        # The header comes first, but only the rows can tell which columns they need for long text.
        for batch in in_batches(events):
            rows.write("".join(sheet.row(cells_of(row_of(entry, base_url))) for entry in batch).encode())
            yield b""
        sheet.save(rows, file)
        file.seek(0)
        yield from iter(partial(file.read, CHUNK_BYTES), b"")


class _Sheet:
    def __init__(self) -> None:
        self.workbook = Workbook(write_only=True)
        self.sheet = self.workbook.create_sheet(_("Events"))
        self.letters = {name: get_column_letter(position) for position, name in enumerate(COLUMNS, 1)}
        self.day_style, self.time_style = map(self._style, ("yyyy-mm-dd", "yyyy-mm-dd hh:mm"))
        self.number = 1

    def row(self, cells: Cells) -> str:
        self.number += 1
        parts = [f'<row r="{self.number}">']
        overflow: dict[str, str] = {}
        for name, cell in cells.items():
            if isinstance(cell, str) and len(cell) > MAX_CELL_LENGTH // 2:
                # Excel counts an emoji as two characters.
                size = MAX_CELL_LENGTH if cell.isascii() else MAX_CELL_LENGTH // 2
                overflow |= {f"{name}+{at // size}": cell[at : at + size] for at in range(size, len(cell), size)}
                cell = cell[:size]
            parts.append(f'<c r="{self.letters[name]}{self.number}"{self._content(cell)}</c>')
        if overflow:  # It goes on in further columns of the same heading.
            for name in overflow:
                self.letters.setdefault(name, get_column_letter(len(self.letters) + 1))
            further = ((letter, overflow[name]) for name, letter in self.letters.items() if name in overflow)
            parts += [f'<c r="{letter}{self.number}"{self._content(text)}</c>' for letter, text in further]
        return "".join(parts) + "</row>"

    def save(self, rows: IO[bytes], file: IO[bytes]) -> None:
        header = [WriteOnlyCell(self.sheet, name.partition("+")[0]) for name in self.letters]
        for cell, (name, letter) in zip(header, self.letters.items(), strict=True):
            cell.font, self.sheet.column_dimensions[letter].width = Font(bold=True), WIDTHS.get(name, 14)
        self.sheet.freeze_panes = "B2"
        self.sheet.append(header)
        self.workbook.save(empty := BytesIO())
        is_huge = rows.tell() > 2**30
        rows.seek(0)
        with ZipFile(empty) as parts, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name in parts.namelist():
                with archive.open(name, "w", force_zip64=is_huge) as member:
                    opening, end, closing = parts.read(name).partition(_END_OF_ROWS)
                    member.write(opening)
                    if name == _SHEET:
                        shutil.copyfileobj(rows, member, CHUNK_BYTES)
                    member.write(end + closing)

    def _style(self, number_format: str) -> int:
        cell = WriteOnlyCell(self.sheet)
        cell.number_format, cell.alignment = number_format, Alignment(horizontal="left")
        return cell.style_id

    def _content(self, cell: Cell) -> str:
        """Text is always an inline string, which is never taken for a formula."""
        if not isinstance(cell, str):
            if not _stays_exact(cell):
                return self._content(cell_text(cell))
            if not isinstance(cell, date):
                return f"><v>{cell}</v>"
            return f' s="{self.time_style if isinstance(cell, datetime) else self.day_style}"><v>{to_excel(cell)}</v>'
        if "_x" in cell or not cell.isprintable():
            cell = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", cell)
        text = cell.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'


def _stays_exact(cell: Cell) -> bool:
    """A number keeps 15 digits. A date has no offset, and cannot tell midnight from all day."""
    if not isinstance(cell, date):
        return float(f"{cell:.15g}") == float(cell)
    if isinstance(cell, datetime) and (cell.tzinfo or cell.second or cell.time() == MIDNIGHT):
        return False
    return cell.year >= EARLIEST_YEAR
