"""A row as a spreadsheet's cells."""

from datetime import date, datetime
from decimal import Decimal

from events.exporting.rows import Row, to_json

Cell = str | int | float | Decimal | date
Cells = dict[str, Cell]

_SEPARATORS = {"tags": ", ", "languages": ", ", "image": "\n", "image_alt": "\n"}


def cells_of(row: Row) -> Cells:
    cells = row | {name: "true" if row[name] else "false" for name in ("sold_out", "published")}
    cells |= {name: _by_the_wall_clock(row[name]) for name in ("start", "end") if name in row}
    cells |= {name: separator.join(row[name]) for name, separator in _SEPARATORS.items() if name in row}
    return cells | {name: to_json(row[name]).decode() for name in ("dates", "extra") if name in row}


def cell_text(cell: Cell) -> str:
    return cell.isoformat(" ", "seconds" if cell.second else "minutes") if isinstance(cell, datetime) else str(cell)


def _by_the_wall_clock(moment: date) -> date:
    """Spreadsheets know no offsets. Only the second pass through an hour that a clock change repeats needs one."""
    return moment.replace(tzinfo=None) if isinstance(moment, datetime) and not moment.fold else moment
