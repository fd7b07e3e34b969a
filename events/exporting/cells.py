"""A row as a spreadsheet's cells."""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from events.exporting.rows import Row, to_json

Cell = str | int | float | Decimal | date
Cells = dict[str, Cell]


def cells_of(row: Row) -> Cells:
    cells = row.copy()
    for name in _CONVERTERS.keys() & row.keys():
        cells[name] = _CONVERTERS[name](row[name])
    return cells


def cell_text(cell: Cell) -> str:
    return cell.isoformat(" ", "seconds" if cell.second else "minutes") if isinstance(cell, datetime) else str(cell)


def _by_the_wall_clock(moment: date) -> date:
    """Spreadsheets know no offsets. Only the second pass through an hour that a clock change repeats needs one."""
    return datetime.combine(moment, moment.time()) if isinstance(moment, datetime) and not moment.fold else moment


_CONVERTERS: dict[str, Callable[[Any], Cell]] = {
    **dict.fromkeys(
        ("sold_out", "published", "step_free", "venue_step_free", "featured"), ("false", "true").__getitem__
    ),
    **dict.fromkeys(("start", "end"), _by_the_wall_clock),
    **dict.fromkeys(("tags", "languages"), ", ".join),
    **dict.fromkeys(("image", "image_alt"), "\n".join),
    **dict.fromkeys(("dates", "extra"), lambda value: to_json(value).decode()),
}
