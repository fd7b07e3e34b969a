"""A worksheet's hidden rows and links. openpyxl gives these only if it holds the whole workbook in memory."""

import re
from collections import defaultdict
from functools import partial
from typing import NamedTuple
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import range_boundaries

from events.importing import limits
from events.importing.readers.table import Links

_SIGN = re.compile(rb"""hidden=["'][1t]|hyperlink |HYPERLINK\(""")
_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,)]')
_MAX_ROWS_OF_A_LINK = 100


class Marks(NamedTuple):
    hidden_rows: set[int]
    links: Links


def read_marks(archive: ZipFile, member: str) -> Marks:
    marks = Marks(set(), defaultdict(dict))
    if not _may_have_marks(archive, member):
        return marks
    relations = get_rels_path(member)
    targets = (
        {each.id: each.Target for each in get_dependents(archive, relations)} if relations in archive.namelist() else {}
    )
    number, formula = 0, None
    with archive.open(member) as file:
        for _event, element in iterparse(file):
            match element.tag.rpartition("}")[2]:
                case "f":
                    formula = _FORMULA.search(element.text or "")
                case "c" if formula:
                    _add_link(marks, element.get("r"), formula[1])
                    formula = None
                case "row":
                    number = int(element.get("r", number + 1))
                    if element.get("hidden") in ("1", "true"):
                        marks.hidden_rows.add(number)
                    element.clear()
                case "hyperlink":
                    id = next((value for name, value in element.items() if name.endswith("}id")), None)
                    place = element.get("location")
                    if id in targets:
                        _add_link(marks, element.get("ref"), targets[id] + (f"#{place}" if place else ""))
    return marks


def _may_have_marks(archive: ZipFile, member: str) -> bool:
    """Far quicker than parsing the sheet a second time."""
    with archive.open(member) as file:
        overlap = b""
        for block in iter(partial(file.read, limits.MEGABYTE), b""):
            if _SIGN.search(overlap + block):
                return True
            overlap = block[-20:]
    return False


def _add_link(marks: Marks, cells: str | None, target: str) -> None:
    if cells and target.lower().startswith(("http://", "https://")):
        column, first, _last_column, last = range_boundaries(cells)
        if column and first and last:
            for number in range(first, min(last, first + _MAX_ROWS_OF_A_LINK) + 1):
                marks.links[number][column - 1] = target
