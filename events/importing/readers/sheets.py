"""A small CSV or XLSX file as plain rows, for tables of something other than events."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.errors import ImportRefused
from events.importing.readers.csv import csv_lines
from events.importing.readers.document import encoding_of
from events.importing.readers.table import Lines

MAX_BYTES = 20 * limits.MEGABYTE


def open_sheets(path: Path, column_names: Iterable[str]) -> dict[str, Lines]:
    """By title, which is empty for CSV. The names to be expected show which separator a CSV file has."""
    limits.check_size(path.stat().st_size, MAX_BYTES)
    try:
        with path.open("rb") as file:
            if file.read(4) != b"PK\3\4":
                file.seek(0)
                return {"": csv_lines(path, encoding_of(file), dict.fromkeys(column_names, ""))}
        with ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (ImportRefused, BadZipFile):
        raise ImportRefused(_("It cannot be read as CSV or XLSX. Save it again as one of them.")) from None
    limits.check_size(unpacked, MAX_BYTES)
    from events.importing.readers.xlsx import shown_lines  # Slow to load.

    return shown_lines(path)
