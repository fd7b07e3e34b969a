import csv
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.errors import ImportRefused
from events.importing.readers.document import Document
from events.importing.readers.header import Line, find_header
from events.importing.readers.table import Lines, read_table

SEPARATORS = ",;\t|"
_OPENING_LINES = 200

csv.field_size_limit(limits.MAX_FILE_BYTES)


def read_csv(path: Path, encoding: str, mapping: dict[str, str]) -> Document:
    lines = csv_lines(path, encoding, mapping)
    header = find_header(lines(), mapping)
    if _line_breaks(path) > limits.MAX_ROWS:  # Counting is far quicker than importing up to the limit.
        limits.check_rows(sum(any(cells) for number, cells in lines() if number > header.number))
    return read_table(lines, header, mapping, label=_("Row %d"), is_text=True)


def csv_lines(path: Path, encoding: str, mapping: dict[str, str]) -> Lines:
    """The separator is the one that gives the best header. `csv.Sniffer` is thrown by titles and by prose."""
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        opening = list(islice(file, _OPENING_LINES))
    separator = max(SEPARATORS, key=lambda mark: find_header(_split(opening, mark), mapping)[:2])
    return partial(_lines, path, encoding, separator)


def _line_breaks(path: Path) -> int:
    with path.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(partial(file.read, limits.MEGABYTE), b""))


def _split(texts: Iterable[str], separator: str) -> Iterator[Line]:
    return enumerate(csv.reader(texts, delimiter=separator, skipinitialspace=True), 1)


def _lines(path: Path, encoding: str, separator: str) -> Iterator[Line]:
    number = 0
    with path.open(encoding=encoding, newline="") as file:
        # A mark after the last line stands alone, unless an open quote has swallowed it with all rows before it.
        texts = chain((text.replace("\0", "") for text in file), ["\0"])
        try:
            for number, cells in _split(texts, separator):
                if cells and cells[-1].endswith("\0"):
                    if cells != ["\0"]:
                        raise ImportRefused(_("Row %d has a quotation mark that is never closed.") % number)
                    return
                yield number, cells
        except UnicodeError:
            message = _("After row %(row)d the file is no longer %(encoding)s text. Save it again as UTF-8.")
            raise ImportRefused(message % {"row": number, "encoding": encoding}) from None
