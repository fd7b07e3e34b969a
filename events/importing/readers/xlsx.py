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
from zipfile import ZipFile

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from events.importing import limits
from events.importing.cells.text import as_text, quoted, storable
from events.importing.errors import ImportRefused
from events.importing.readers.document import Document
from events.importing.readers.header import Line, find_header
from events.importing.readers.sheet_marks import Marks, read_marks
from events.importing.readers.table import Lines, read_table
from events.span import MIDNIGHT

_LAST_ROW = 2**20
_OPENING_ROWS = 1000


def read_xlsx(path: Path, mapping: dict[str, str]) -> Document:
    """The sheet with the best header, and all that have the same one, as in a workbook with a sheet for each month."""
    opened, marks = _open(path)
    sheets = {title: (lines, find_header(islice(lines(), _OPENING_ROWS), mapping)) for title, lines in opened.items()}
    if not sheets:
        raise ImportRefused(_("The file is empty."))
    best = max((header for _lines, header in sheets.values()), key=lambda header: header[:2])
    tables, warnings, hidden_count = [], [], 0
    for title, (lines, header) in sheets.items():
        hidden, links = marks[title]
        if header.names == best.names:
            label = _("Row %d") if len(sheets) == 1 else f"{title.replace('%', '%%')}, {_('Row %d').lower()}"
            shown = partial(_without, hidden, lines)
            tables.append(read_table(shown, header, mapping, label=label, links=links))
            hidden_count += _count_filled({number for number in hidden if number > header.number}, lines)
        elif header.names:
            warnings.append(_("The sheet %s has other columns, and was left out.") % quoted(title))
    if hidden_count:
        message = ngettext("%d hidden row was left out.", "%d hidden rows were left out.", hidden_count)
        warnings.append(message % hidden_count)
    return replace(
        tables[0],
        rows=lambda: chain.from_iterable(table.rows() for table in tables),
        warnings=warnings,
        question=max(table.question for table in tables),
    )


def shown_lines(path: Path) -> dict[str, Lines]:
    """Each sheet's rows under its title, without what is hidden."""
    sheets, marks = _open(path)
    return {title: partial(_without, marks[title][0], lines) for title, lines in sheets.items()}


def _open(path: Path) -> tuple[dict[str, Lines], dict[str, Marks]]:
    data, sheets = path.read_bytes(), dict[str, Lines]()
    # It warns of styles and extensions that it would lose on saving.
    with _refusing_damage(), catch_warnings(action="ignore"), ZipFile(BytesIO(data)) as archive:
        workbook = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible: list[Any] = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        marks = {sheet.title: read_marks(archive, sheet._worksheet_path) for sheet in visible}
    for sheet in visible:
        sheet.reset_dimensions()  # Other programs state them wrongly.
        sheets[sheet.title] = partial(_lines, sheet, _has_times_of_day(sheet))
    return sheets, marks


def _without(numbers: set[int], lines: Lines) -> Iterator[Line]:
    return (line for line in lines() if line[0] not in numbers)


def _count_filled(numbers: set[int], lines: Lines) -> int:
    return sum(number in numbers and any(cells) for number, cells in islice(lines(), max(numbers, default=0)))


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
        clock = _to_the_second(datetime.combine(datetime.min, value)).time()
        # A cell in which "2:00" was typed shows just that, and may mean the afternoon.
        is_as_typed = cell.number_format == "h:mm" and not clock.second
        return f"{clock.hour}:{clock.minute:02}" if is_as_typed else str(clock)
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return as_text(value)


def _to_the_second(moment: datetime) -> datetime:
    """A cell holds a fraction of a day, so 19:00 can come back as 18:59:59.999."""
    return (moment + timedelta(seconds=0.5)).replace(microsecond=0)
