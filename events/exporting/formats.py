from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from events.models import Event

SHEET_ROWS = 1_048_576

Chunks = Iterator[bytes]


class ExportRefused(Exception):
    """The message is for the person who asked."""


class Format(NamedTuple):
    suffix: str
    label: str
    content_type: str
    writer: str
    """By name, so that its library loads only when it is needed."""

    def chunks(self, events: QuerySet[Event], base_url: str) -> Chunks:
        """The file, piece by piece. `base_url` goes before the addresses of pages and uploaded pictures."""
        if self.suffix == ".xlsx" and events.count() >= SHEET_ROWS:
            raise ExportRefused(_("A workbook holds at most %s events. Export as CSV.") % f"{SHEET_ROWS - 1:,}")
        write: Callable[[QuerySet[Event], str], Chunks] = import_string(f"events.exporting.{self.writer}")
        return write(events, base_url)


FORMATS = [
    Format(".csv", "CSV", "text/csv; charset=utf-8", "text_files.csv_chunks"),
    Format(
        ".xlsx", "Excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "workbook.xlsx_chunks"
    ),
    Format(".ics", "iCalendar", "text/calendar; charset=utf-8", "ical.events.ics_chunks"),
    Format(".json", "JSON", "application/json", "text_files.json_chunks"),
]
