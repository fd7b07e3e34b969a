from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any
from warnings import catch_warnings

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from events.importing import limits
from events.importing.cells.text import as_text, quoted, storable
from events.importing.errors import ImportRefused
from events.importing.readers.document import Document
from events.importing.readers.table import Line, find_header, read_table
from events.span import MIDNIGHT

_LAST_ROW = 2**20
_OPENING_ROWS = 1000


def read_xlsx(path: Path, mapping: dict[str, str]) -> Document:
    """The sheet with the best header, and all that have the same one, as in a workbook with a sheet for each month."""
    # It warns of styles and extensions that it would lose on saving.
    with _refusing_damage(), catch_warnings(action="ignore"):
        workbook = load_workbook(BytesIO(path.read_bytes()), read_only=True, data_only=True, keep_links=False)
    sheets = {}
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Other programs state them wrongly.
            lines = partial(_lines, sheet, _has_times_of_day(sheet))
            sheets[sheet.title] = (lines, find_header(islice(lines(), _OPENING_ROWS), mapping))
    if not sheets:
        raise ImportRefused(_("The file is empty."))
    best = max((header for _lines, header in sheets.values()), key=lambda header: header[:2])
    tables, warnings = [], []
    for title, (lines, header) in sheets.items():
        if header.names == best.names:
            label = _("Row %d") if len(sheets) == 1 else f"{title.replace('%', '%%')}, {_('Row %d').lower()}"
            tables.append(read_table(lines, header, mapping, label=label))
        elif header.names:
            warnings.append(_("The sheet %s has other columns, and was left out.") % quoted(title))
    return replace(tables[0], rows=lambda: chain.from_iterable(table.rows() for table in tables), warnings=warnings)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Exception:  # openpyxl raises errors of every kind on a damaged file.
        raise ImportRefused(_("The workbook is damaged. Open it, and save it again as XLSX or CSV.")) from None


def _has_times_of_day(sheet: Any) -> bool:
    """A cell cannot tell midnight from all day. If no cell has another time, none is meant."""
    with _refusing_damage():
        values = chain.from_iterable(islice(sheet.iter_rows(values_only=True), _OPENING_ROWS))
        return any(isinstance(value, datetime) and value.time() != MIDNIGHT for value in values)


def _lines(sheet: Any, has_times: bool) -> Iterator[Line]:
    with _refusing_damage():
        for number, cells in enumerate(islice(sheet.iter_rows(), _LAST_ROW), 1):
            yield number, [_text(cell, has_times) for cell in cells[: limits.MAX_COLUMNS + 1]]


def _text(cell: Any, has_times: bool) -> str:
    value = cell.value
    if isinstance(value, str):
        return storable(unescape(value)) if "_x" in value else value
    if isinstance(value, datetime):
        value = _to_the_second(value)
        is_day = value.time() == MIDNIGHT and not (has_times and "h" in cell.number_format.lower())
        return str(value.date() if is_day else value)
    if isinstance(value, time):
        return str(_to_the_second(datetime.combine(datetime.min, value)).time())
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return as_text(value)


def _to_the_second(moment: datetime) -> datetime:
    """A cell holds a fraction of a day, so 19:00 can come back as 18:59:59.999."""
    return (moment + timedelta(seconds=0.5)).replace(microsecond=0)
