"""What spreadsheets have in common: rows of cells below a header."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from django.utils.translation import gettext as _

from events.importing import limits, words
from events.importing.cells.state import BLANK
from events.importing.cells.text import answer, as_text, quoted
from events.importing.errors import ImportRefused
from events.importing.fields import IGNORE, KEEP, plain
from events.importing.readers.columns import map_columns
from events.importing.readers.document import Document
from events.importing.readers.export import export_row
from events.importing.readers.header import Header, Line
from events.importing.readers.midnights import fields_of_whole_days, without_midnights
from events.importing.readers.suitability import is_all_public, sounds_like_visibility
from events.importing.record import Cells, Row
from events.importing.report import Column
from events.models.imports import Source
from eventsite.lib.downloads import csv_text

_OPENING_ROWS = 200
# What databases and data frames write for an empty cell, and what spreadsheets show for a formula that failed.
_BLANKS = frozenset({"NULL", "null", "NaN", "nan", "NaT", "\\N", "N/A", "n/a"})
_FORMULA_ERRORS = frozenset({"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"})
_NON_VALUES = _BLANKS | _FORMULA_ERRORS
_AS_TYPED = ("title", "visibility")  # Emptying these would lose a row, or publish it.
_TICKED_TO_SHOW = ("public", "published")
_LINK_FIELDS = ("url", "booking_url", "image", "organiser_url")

Lines = Callable[[], Iterator[Line]]
Links = dict[int, dict[int, str]]
"""The addresses behind cells, by the number of the row and the position of the column."""


def read_table(
    lines: Lines,
    header: Header,
    mapping: dict[str, str],
    *,
    label: str,
    is_text: bool = False,
    links: Links | None = None,
) -> Document:
    """`is_text` is for CSV, in which a cell can spill into the next, and an export guards those that look like code."""
    if not header.names:
        raise ImportRefused(_("It has no row that names the columns."))
    limits.check_columns(len(header.names))
    names = _distinct(header.names)
    values = _values(lines, header, links or {})
    columns, question = map_columns(names, values, mapping)
    fields = frozenset(column.field for column in columns)
    rows: Callable[[], Iterator[Row]] = partial(_rows, lines, header, columns, is_text, label, links or {})
    if fields.isdisjoint({"all_day", "uid"}) and (midnights := fields_of_whole_days(row.cells for row in rows())):
        rows = partial(_mended, rows, partial(without_midnights, fields=midnights))
    for column, some in zip(columns, values, strict=True):
        if column.field in _TICKED_TO_SHOW and _has_crosses(some):
            rows = partial(_mended, rows, partial(_cross_as_no, field=column.field))
    if links:
        fields |= {"url", "booking_url"}
    return Document(Source.Kind.TABLE, rows, columns, fields, question=question)


def _values(lines: Lines, header: Header, links: Links) -> list[list[str]]:
    """Each column's different values in the opening rows. One that may hide rows is followed until it tells more."""
    found: list[dict[str, None]] = [{} for _name in header.names]
    wanted: Sequence[int] = range(len(found))
    body = (line for line in lines() if line[0] > header.number and list(map(str.strip, line[1])) != header.names)
    for count, (number, cells) in enumerate(body, 1):
        for at in wanted:
            if at < len(cells) and (text := as_text(cells[at][:2000])) and text not in _BLANKS:
                found[at][f"{text} <{links[number][at]}>" if at in links.get(number, ()) else text] = None
        if count == _OPENING_ROWS:
            wanted = [at for at in wanted if sounds_like_visibility(header.names[at]) or is_all_public(found[at])]
        if count >= _OPENING_ROWS and not (
            wanted := [at for at in wanted if not found[at] or is_all_public(found[at])]
        ):
            break
    return list(map(list, found))


def _mended(rows: Callable[[], Iterator[Row]], mend: Callable[[Cells], Cells]) -> Iterator[Row]:
    return (row._replace(cells=mend(row.cells)) for row in rows())


def _has_crosses(values: list[str]) -> bool:
    """An "x" is a tick, unless the column has another way to say yes."""
    return {value.lower() == "x" for value in values if answer(value)} == {True, False}


def _cross_as_no(cells: Cells, field: str) -> Cells:
    return cells | {field: "no"} if cells.get(field, "").lower() == "x" else cells


def _rows(
    lines: Lines, header: Header, columns: list[Column], is_text: bool, label: str, links: Links
) -> Iterator[Row]:
    is_export = any(column.field == "uid" for column in columns)
    fields = [column.field for column in columns]
    kept = [(at, column.name) for at, column in enumerate(columns) if column.field == KEEP]
    tag_columns = [at for at, field in enumerate(fields) if field == "tags"]
    blanks = {field: BLANK for field in _TICKED_TO_SHOW if field in fields}
    width = len(columns)
    for number, line in lines():
        if number <= header.number:
            continue
        texts = list(map(str.strip, line))
        if not any(texts) or texts[:width] == header.names:
            continue
        if is_export:
            yield export_row(label % number, _export_cells(header.names, columns, line, is_text))
            continue
        linked = _follow_links(texts, fields, links[number]) if number in links else None
        cells = {field: text for field, text in zip(fields, texts, strict=False) if text}
        if "start" not in cells and plain(next(filter(None, texts))) in words.phrases("names", "total"):
            continue
        cells.pop(IGNORE, None)
        extra = cells.pop(KEEP, None) and {name: texts[at] for at, name in kept if at < len(texts) and texts[at]}
        if len(tag_columns) > 1:
            cells["tags"] = ",".join(texts[at] for at in tag_columns if at < len(texts))
        error = ""
        if not _NON_VALUES.isdisjoint(cells.values()):
            cells = {field: text for field, text in cells.items() if text not in _BLANKS or field in _AS_TYPED}
            error = _formula_error(columns, texts)
        if len(texts) > width and any(texts[width:]):
            if is_text and len(line) > len(header.names):
                error = _("It has more cells than the header has columns. Put quotes around text with separators.")
            extra = (extra or {}) | {_unnamed(at): text for at, text in enumerate(texts) if text and at >= width}
        if blanks or linked:
            cells = blanks | (linked or {}) | cells
        yield Row(label % number, cells, extra or None, None, error)


def _follow_links(texts: list[str], fields: list[str], targets: dict[int, str]) -> Cells:
    """Puts the address behind "Book here" into its cell. Returns those that belong in a field of their own."""
    moved = {}
    for at, (text, field) in enumerate(zip(texts, fields, strict=False)):
        if not text or not (target := targets.get(at)):
            continue
        if field in _LINK_FIELDS:
            texts[at] = target
        elif field in ("title", "price", "price_note"):
            moved["url" if field == "title" else "booking_url"] = target
        elif field in ("description", KEEP) and target not in text:
            texts[at] = f"{text} <{target}>"
    return moved


def _formula_error(columns: list[Column], texts: list[str]) -> str:
    for column, text in zip(columns, texts, strict=False):
        if text in _FORMULA_ERRORS and column.field not in (KEEP, IGNORE):
            message = _("The formula under %(name)s has failed with %(text)s.")
            return message % {"name": quoted(column.name), "text": text}
    return ""


def _export_cells(names: list[str], columns: list[Column], line: list[str], is_text: bool) -> dict[str, str]:
    """Text too long for one cell goes on in further columns of the same name."""
    cells: dict[str, str] = {}
    for name, column, text in zip(names, columns, line, strict=False):
        field = name if column.field == KEEP else column.field
        cells[field] = cells.get(field, "") + (text[1:] if is_text and text == csv_text(text[1:]) else text)
    return cells


def _distinct(names: list[str]) -> list[str]:
    names = [name or _unnamed(at) for at, name in enumerate(names)]
    return [f"{name} ({names[: at + 1].count(name)})" if name in names[:at] else name for at, name in enumerate(names)]


def _unnamed(position: int) -> str:
    return f"#{position + 1}"
