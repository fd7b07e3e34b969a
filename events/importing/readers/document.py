from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO

import chardet
from django.utils.translation import gettext as _

from events.importing.errors import ColumnsUnclear, ImportRefused
from events.importing.record import Row
from events.importing.report import Column
from events.models.imports import Source

_SAMPLE_BYTES = 2**20


@dataclass(frozen=True)
class Document:
    """An opened file. Its rows can be gone through more than once, and side by side."""

    kind: Source.Kind
    rows: Callable[[], Iterator[Row]]
    columns: list[Column] = field(default_factory=list)
    fields: frozenset[str] | None = None
    """Those that it has columns for, if it has a fixed set."""
    warnings: list[str] = field(default_factory=list)
    question: str = ""
    """What someone must say about its columns before it is safe to import."""

    def check_columns(self) -> None:
        fields = {column.field for column in self.columns}
        if self.columns and (missing := [field for field in ("title", "start") if field not in fields]):
            message = _("It is not clear which column holds the %(fields)s. The columns are: %(columns)s.")
            names = ", ".join(column.name for column in self.columns)
            raise ColumnsUnclear(message % {"fields": _(" and the ").join(missing), "columns": names})
        if self.question:
            raise ColumnsUnclear(self.question)


def encoding_of(file: IO[bytes]) -> str:
    """Judged by the start of the file, or by the first stretch that is more than ASCII."""
    sample = b""
    while sample.isascii() and b"\0" not in sample and (more := file.read(_SAMPLE_BYTES)):
        sample = more + file.readline(_SAMPLE_BYTES)
    guess = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=max(len(sample), 1))
    if not (encoding := guess["encoding"]) and sample:
        raise ImportRefused(_("It is not a CSV, XLSX, iCalendar, JSON or JSON-LD file."))
    return "utf-8-sig" if encoding in (None, "ascii", "utf-8") else encoding


def decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(BytesIO(data)))
    except UnicodeError:
        raise ImportRefused(_("Its text is in more than one encoding. Save it again as UTF-8.")) from None
