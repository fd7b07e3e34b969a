"""What spreadsheets have in common: a header to find, and columns to map to fields."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.cells.text import as_text, quoted
from events.importing.errors import ImportRefused
from events.importing.fields import FIELDS, IGNORE, KEEP, plain, recognise
from events.importing.readers.document import Document
from events.importing.readers.export import export_row
from events.importing.record import Row
from events.importing.report import Column
from events.models.imports import Source

HEADER_SEARCH_ROWS = 30
_SAMPLES = 3
_EXPORT_FIELDS = frozenset({"uid", "updated", "dates", "extra"})
_CONTINUATION = re.compile(r"(\w+)\+\d+")

Line = tuple[int, list[str]]
"""A row's number as a spreadsheet program shows it, and its cells."""
Lines = Callable[[], Iterator[Line]]


class Header(NamedTuple):
    known_names: int
    width: int
    number: int
    names: list[str]


def find_header(lines: Iterator[Line], mapping: dict[str, str]) -> Header:
    """Of the opening rows, the one with the most known names, or else the first of the widest. Titles come before."""
    mapped = set(map(plain, mapping))
    best = Header(0, 0, 0, [])
    for number, cells in islice((line for line in lines if any(map(str.strip, line[1]))), HEADER_SEARCH_ROWS):
        names = [" ".join(as_text(cell)[:200].split()) for cell in cells]
        while names and not names[-1]:
            names.pop()
        if len(names) > limits.MAX_COLUMNS:
            raise ImportRefused(_("The file has more than %d columns.") % limits.MAX_COLUMNS)
        known = {*recognise(names), *(position for position, name in enumerate(names) if plain(name) in mapped)}
        # One known word is no sign: "Events" can be a title, and "Online" a value.
        header = Header(len(known) if len(known) > 1 else 0, sum(map(bool, names)), number, names)
        if header.known_names > best.known_names or (not best.known_names and header.width > best.width):
            best = header
    return best


def read_table(lines: Lines, mapping: dict[str, str], *, is_text: bool, label: str = "") -> Document:
    """`is_text` is for CSV, in which a cell can spill into the next, and an export guards those that look like code."""
    header = find_header(lines(), mapping)
    if not header.names:
        raise ImportRefused(_("The file is empty."))
    names = _distinct(header.names)
    opening = [cells for _number, cells in islice((line for line in lines() if line[0] > header.number), 200)]
    samples = [_samples(opening, position) for position in range(len(names))]
    columns = map_columns(names, samples, mapping)
    rows = partial(_rows, lines, header, columns, is_text, label or _("Row %d"))
    return Document(Source.Kind.TABLE, rows, columns, frozenset(column.field for column in columns))


def map_columns(names: list[str], samples: list[list[str]], mapping: dict[str, str]) -> list[Column]:
    """What `mapping` says comes first. A column that nothing claims is kept with the event, privately."""
    chosen = {}
    for name, field in mapping.items():
        if field not in (*FIELDS, KEEP, IGNORE):
            message = _("There is no field called %(field)s. The fields are: %(all)s.")
            raise ImportRefused(message % {"field": quoted(field), "all": ", ".join([*FIELDS, KEEP, IGNORE])})
        alike = [other for other in names if other == name] or [other for other in names if plain(other) == plain(name)]
        if not alike:
            message = _("There is no column called %(name)s. The columns are: %(all)s.")
            raise ImportRefused(message % {"name": quoted(name), "all": ", ".join(names)})
        if field in chosen.values() and field not in ("tags", KEEP, IGNORE):
            raise ImportRefused(_("Two columns cannot both fill the field %s.") % quoted(field))
        chosen[names.index(alike[0])] = field

    usual = recognise(["" if at in chosen or _CONTINUATION.fullmatch(name) else name for at, name in enumerate(names)])
    fields = {at: field for at, field in usual.items() if field == "tags" or field not in chosen.values()} | chosen
    first_values = {field: next(iter(samples[at]), "") for at, field in fields.items()}
    if "updated" not in first_values or not _is_uuid(first_values.get("uid", "")):
        # In other people's files, these names mean other things.
        meanings = {"uid": "id", "dates": "start"}
        fields = {
            at: field
            if field not in _EXPORT_FIELDS
            else KEEP
            if meanings.get(field) in first_values
            else meanings.get(field, KEEP)
            for at, field in fields.items()
        }
    return [Column(name, fields.get(at, KEEP), samples[at]) for at, name in enumerate(names)]


def _rows(lines: Lines, header: Header, columns: list[Column], is_text: bool, label: str) -> Iterator[Row]:
    is_export = any(column.field == "uid" for column in columns)
    fields = [column.field for column in columns]
    kept = [(at, column.name) for at, column in enumerate(columns) if column.field == KEEP]
    tag_columns = [at for at, field in enumerate(fields) if field == "tags"]
    width = len(columns)
    for number, line in lines():
        if number <= header.number:
            continue
        texts = list(map(str.strip, line))
        if not any(texts) or texts[:width] == header.names:
            continue
        if is_export:
            yield export_row(label % number, _export_cells(columns, line, is_text))
            continue
        cells = {field: text for field, text in zip(fields, texts, strict=False) if text}
        cells.pop(IGNORE, None)
        extra = cells.pop(KEEP, None) and {name: texts[at] for at, name in kept if at < len(texts) and texts[at]}
        if len(tag_columns) > 1:
            cells["tags"] = ",".join(texts[at] for at in tag_columns if at < len(texts))
        error = ""
        if len(texts) > width and any(texts[width:]):
            if is_text and len(line) > len(header.names):
                error = _("It has more cells than the header has columns. Put quotes around text with separators.")
            extra = (extra or {}) | {_unnamed(at): text for at, text in enumerate(texts) if text and at >= width}
        yield Row(label % number, cells, extra or None, None, error)


def _export_cells(columns: list[Column], line: list[str], is_text: bool) -> dict[str, str]:
    cells: dict[str, str] = {}
    for column, text in zip(columns, line, strict=False):
        if continued := _CONTINUATION.fullmatch(column.name):
            cells[continued[1]] = cells.get(continued[1], "") + text
        elif column.field in FIELDS:
            cells[column.field] = text[1:] if is_text and re.match(r"'[\s']*[=+\-@]", text) else text
    return cells


def _distinct(names: list[str]) -> list[str]:
    names = [name or _unnamed(at) for at, name in enumerate(names)]
    return [f"{name} ({names[: at + 1].count(name)})" if name in names[:at] else name for at, name in enumerate(names)]


def _unnamed(position: int) -> str:
    return f"#{position + 1}"


def _samples(rows: list[list[str]], position: int) -> list[str]:
    texts = (as_text(cells[position])[:80] for cells in rows if position < len(cells))
    return list(dict.fromkeys(filter(None, texts)))[:_SAMPLES]


def _is_uuid(text: str) -> bool:
    try:
        return bool(UUID(text))
    except ValueError:
        return False
