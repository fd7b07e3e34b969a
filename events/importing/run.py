"""An import from start to finish: all of it or, if anything is wrong, none."""

import gc
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.cells.builder import RecordBuilder
from events.importing.cells.moments import settle_day_first
from events.importing.cells.organisers import OrganiserPolicy
from events.importing.errors import DateOrderUnclear, ImportRefused
from events.importing.options import Options
from events.importing.readers import open_document
from events.importing.readers.document import Document
from events.importing.record import Record
from events.importing.report import Outcome, Report
from events.importing.writer.batches import BATCH_SIZE, Writer
from events.importing.writer.bulk import query
from events.models import Event, Occurrence
from events.models.imports import Origin, Source
from eventsite.lib.database import Lock

_DATE_FIELDS = ("start", "end", "start_time", "end_time")


def import_file(
    path: Path, name: str, options: Options, report: Report, progress: Callable[[int], object] = lambda rows: None
) -> None:
    """Fills in `report`, as far as it gets even if it raises `ImportRefused`. `progress` hears of the rows done."""
    document = open_document(path, options.mapping)
    report.columns = document.columns
    for warning in document.warnings:
        report.warnings.add(name, "", warning)
    document.check_columns()
    with transaction.atomic(), tempfile.TemporaryFile() as spool, _collecting_rarely():
        # One import at a time, or two could each add the same event.
        query("SELECT pg_advisory_xact_lock(%s)", Lock.IMPORT.value)
        # The tables grow faster than the planner learns of it. Checking keys at once overlaps that work with reading.
        query("SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET CONSTRAINTS ALL IMMEDIATE")
        organisers = OrganiserPolicy(options)
        builder = RecordBuilder(
            report,
            organisers,
            cache(partial(_is_day_first, document, options, report)),
            rows=document.rows,
            fields=document.fields,
            forgives_ends=document.kind != Source.Kind.TABLE,
            trusts_exports=not options.feed_source_id,
        )
        writer = Writer(name, document.kind, options, organisers, report, spool)
        for records in _read_ahead(map(builder.build, document.rows())):
            report.rows += len(records)
            limits.check_rows(report.rows)
            writer.write(records)
            progress(report.rows)
        if not report.rows:
            raise ImportRefused(_("It holds no events."))
        if options.feed_source_id and report.bad_rows.count == report.rows:
            raise ImportRefused(_("None of its events can be read."))
        writer.finish()
        query("SET CONSTRAINTS ALL DEFERRED")
        report.is_written = not options.dry_run and (options.skip_bad_rows or not report.bad_rows.count)
        if report.is_written and report.counts[Outcome.ADDED] >= BATCH_SIZE:
            query(f"ANALYZE (SKIP_LOCKED) {', '.join(model._meta.db_table for model in (Event, Occurrence, Origin))}")
        transaction.set_rollback(not report.is_written)


def _is_day_first(document: Document, options: Options, report: Report) -> bool:
    """Asked only once a date such as 04/09/2030 turns up, as it takes a pass over the whole file."""
    if options.day_first is not None:
        return options.day_first
    try:
        return settle_day_first(
            row.cells[field] for row in document.rows() for field in _DATE_FIELDS if field in row.cells
        )
    except DateOrderUnclear as error:
        report.day_first_question = str(error)
        raise


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Records form no cycles, yet at its usual pace the collector spends a quarter of the time looking for some."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _read_ahead(records: Iterator[Record]) -> Iterator[list[Record]]:
    """In batches. Another thread reads the next while this one waits for the database."""

    def read() -> list[Record]:
        return list(islice(records, BATCH_SIZE))

    with ThreadPoolExecutor(
        1, initializer=translation.activate, initargs=(translation.get_language() or "en",)
    ) as pool:
        upcoming = pool.submit(read)
        while batch := upcoming.result():
            upcoming = pool.submit(read)
            yield batch
