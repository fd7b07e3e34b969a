"""An import from start to finish: all of it or, if anything is wrong, none."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.bulk import lock_imports, query
from events.importing.cells.builder import RecordBuilder
from events.importing.cells.moments import settle_day_first
from events.importing.cells.organisers import OrganiserPolicy
from events.importing.errors import DateOrderUnclear, ImportRefused
from events.importing.identity.choice import check_later_rows, choose_source, settle_new_source
from events.importing.options import Options
from events.importing.readers import open_document
from events.importing.readers.document import Document
from events.importing.record import Record, Row
from events.importing.report import Outcome, Report
from events.importing.writer.batches import BATCH_SIZE, Writer
from events.importing.writer.journal import Journal
from events.importing.writer.spool import Spool
from events.models import Event, Occurrence
from events.models.imports import ImportRun, Origin, Source
from eventsite.lib.garbage import collecting_rarely

_SAMPLE = 500  # The rows by which a file's source is recognised.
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
    with transaction.atomic(), tempfile.TemporaryFile() as file, collecting_rarely():
        lock_imports()
        # The tables grow faster than the planner learns of it. Checking keys at once overlaps that work with reading.
        query("SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET CONSTRAINTS ALL IMMEDIATE")
        is_day_first = cache(partial(_is_day_first, document, options, report))
        read = partial(_records, document, options, OrganiserPolicy(options), is_day_first)
        choice = choose_source(name, document.kind, options, lambda zone: list(islice(read(Report(), zone), _SAMPLE)))
        source = choice.source
        report.source, report.source_id, report.is_new_source = source.name, source.pk, not source.pk
        if choice.follows:
            message = _("It has the events of “%s” on other days. They are added, and those stay.") % choice.follows
            report.warnings.add(name, "", message)
        if report.is_new_source:
            source.save()
        journal = Journal(source, name, is_kept=not options.dry_run)
        writer = Writer(choice, options, report, journal, Spool(file))
        for records in _read_ahead(read(report, source.time_zone)):
            report.rows += len(records)
            limits.check_rows(report.rows)
            writer.write(records)
            progress(report.rows)
        if not report.rows:
            raise ImportRefused(_("It holds no events."))
        if options.feed_source_id and report.bad_rows.count == report.rows:
            raise ImportRefused(_("None of its events can be read."))
        writer.finish()
        if not choice.is_named and report.is_new_source and report.rows > _SAMPLE:
            check_later_rows(writer.neighbours.twins, options)
        query("SET CONSTRAINTS ALL DEFERRED")
        is_clean = (options.skip_bad_rows or not report.bad_rows.count) and not report.unanswered
        report.is_written = is_clean and not options.dry_run
        if report.is_written:
            _close(journal.run, report)
        transaction.set_rollback(not report.is_written)


def _records(
    document: Document,
    options: Options,
    organisers: OrganiserPolicy,
    is_day_first: Callable[[], bool],
    report: Report,
    home_zone: str,
) -> Iterator[Record]:
    builder = RecordBuilder(
        report,
        organisers,
        is_day_first,
        rows=document.rows,
        fields=document.fields,
        forgives_ends=document.kind != Source.Kind.TABLE,
        trusts_exports=not options.feed_source_id,
        home_zone=home_zone,
    )
    rows = document.rows()
    if options.organiser and options.feed_source_id:
        rows = map(_without_organiser, rows)
    elif options.organiser and document.kind == Source.Kind.CALENDAR:
        rows = (row if "uid" in row.cells else _without_organiser(row) for row in rows)
    records = map(builder.build, rows)
    if document.kind == Source.Kind.CALENDAR:
        return (replace(record, is_of_calendar=True) for record in records)
    return records


def _without_organiser(row: Row) -> Row:
    """A calendar's ORGANIZER is whoever made the entry, whose name and address are not for visitors."""
    return row._replace(cells={field: text for field, text in row.cells.items() if not field.startswith("organiser")})


def _close(run: ImportRun, report: Report) -> None:
    source = run.source
    if run.pk and report.has_changes:
        run.summary, run.finished_at, report.run_id = report.summary(), timezone.now(), run.pk
        run.save()
    elif run.pk:
        run.delete()
    if report.is_new_source:
        settle_new_source(source)
        report.source_id = source.pk
    if report.counts[Outcome.ADDED] >= BATCH_SIZE:
        query(f"ANALYZE (SKIP_LOCKED) {', '.join(model._meta.db_table for model in (Event, Occurrence, Origin))}")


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
