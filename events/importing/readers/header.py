"""Finds the row that names a table's columns."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from events.importing import limits
from events.importing.cells.text import as_text
from events.importing.fields import plain, recognise

HEADER_SEARCH_ROWS = 30
_DATE = re.compile(r"\d{1,4}[./年-]\d\d?[./月-]\d\d?")

Line = tuple[int, list[str]]
"""A row's number as a spreadsheet program shows it, and its cells."""


class Header(NamedTuple):
    known_names: int
    width: int
    number: int
    names: list[str]


def find_header(lines: Iterator[Line], mapping: dict[str, str]) -> Header:
    """Of the opening rows, the one with the most known names, or else the first of the widest.

    Titles come before it, and a row with a date in it is an event.
    """
    mapped = set(map(plain, mapping))
    best = Header(0, 0, 0, [])
    for number, cells in islice((line for line in lines if any(map(str.strip, line[1]))), HEADER_SEARCH_ROWS):
        names = [" ".join(as_text(cell)[:200].split()) for cell in cells[: limits.MAX_COLUMNS + 1]]
        while names and not names[-1]:
            names.pop()
        if any(map(_DATE.match, names)):
            continue
        known = {*recognise(names), *(position for position, name in enumerate(names) if plain(name) in mapped)}
        # One known word is no sign: "Events" can be a title, and "Online" a value.
        header = Header(len(known) if len(known) > 1 else 0, sum(map(bool, names)), number, names)
        if header.known_names > best.known_names or (not best.known_names and header.width > best.width):
            best = header
    return best
