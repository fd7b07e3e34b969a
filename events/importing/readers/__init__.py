"""One reader for each format. The file's content chooses it, as names and content types are often wrong."""

from pathlib import Path

from events.importing import limits
from events.importing.readers.csv import read_csv
from events.importing.readers.document import Document, encoding_of


def open_document(path: Path, mapping: dict[str, str]) -> Document:
    limits.check_size(path.stat().st_size)
    with path.open("rb") as file:
        encoding = encoding_of(file)
    return read_csv(path, "utf-8-sig" if encoding in ("ascii", "utf-8") else encoding, mapping)
