"""Runs the imports that were started in the admin, outside any request."""

import logging
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from events.domain.sources import reach_of
from events.importing import limits
from events.importing.errors import ColumnsUnclear, DateOrderUnclear, ImportRefused, SourceUnclear
from events.importing.options import Options
from events.importing.report import Report
from events.models.imports import ImportJob, ImportRun, UploadPart
from eventsite.lib.database import connect

State = ImportJob.State
RUNNING = (State.CHECKING, State.IMPORTING)
FINISHED = (State.IMPORTED, State.UNDONE)
PERMISSIONS = ("events.add_event", "events.change_event")
MAX_ATTEMPTS = 2
UNFINISHED_DAYS = 7
FINISHED_DAYS = 90
UNDO_DAYS = 30

logger = logging.getLogger(__name__)


@transaction.atomic
def store(job: ImportJob, file: File[Any]) -> None:
    job.answers["language"] = translation.get_language()
    job.save()
    for data in file.chunks(4 * limits.MEGABYTE):
        UploadPart.objects.create(job=job, data=data)


def resume(job: ImportJob, state: State, answers: dict[str, Any], *, only_from: list[State]) -> None:
    """A second click on the button finds the job in another state, and does nothing."""
    waiting = ImportJob.objects.filter(pk=job.pk, state__in=only_from)
    waiting.update(state=state, answers=job.answers | answers, message="", rows_read=0)


def run_waiting() -> None:
    """Also those that were running when the site stopped, since they wrote nothing."""
    while job := ImportJob.objects.filter(state__in=RUNNING).order_by("pk").first():
        jobs = ImportJob.objects.filter(pk=job.pk)
        jobs.update(attempts=F("attempts") + 1, rows_read=0)
        report = Report()
        with translation.override(job.answers.get("language")):
            state, message = _run(job, report)
        jobs.update(state=state, message=message, report=report.to_json(), answers=job.answers, attempts=0)
        if state == State.IMPORTED:
            job.parts.all().delete()


def forget_old() -> None:
    idle, now = ImportJob.objects.exclude(state__in=RUNNING), timezone.now()
    idle.filter(uploaded_at__lt=now - timedelta(FINISHED_DAYS)).delete()
    idle.exclude(state__in=FINISHED).filter(uploaded_at__lt=now - timedelta(UNFINISHED_DAYS)).delete()
    ImportRun.objects.filter(finished_at__lt=now - timedelta(UNDO_DAYS)).delete()


def _run(job: ImportJob, report: Report) -> tuple[State, str]:
    if job.attempts >= MAX_ATTEMPTS:  # It may be this file that brings the process down.
        return State.REFUSED, _("The site stopped twice while it read this file.")
    try:
        _import(job, report)
    except (ColumnsUnclear, DateOrderUnclear) as error:
        return State.ASKING, str(error)
    except SourceUnclear as error:
        report.possible_sources = [source.pk for source in error.sources]
        return State.ASKING, str(error)
    except ImportRefused as error:
        return State.REFUSED, str(error)
    except Exception:
        logger.exception("Import %d failed.", job.pk)
        return State.REFUSED, _("Something went wrong on the server. Its log has the details.")
    return (State.IMPORTED, report.summary()) if report.is_written else (State.CHECKED, "")


def _import(job: ImportJob, report: Report) -> None:
    from events.importing.run import import_file  # The web process needs this module, but none of the readers.

    # Progress goes through a connection of its own, as the import's shows nothing until it commits.
    with tempfile.NamedTemporaryFile() as file, connect() as onlooker:
        for part in job.parts.order_by("pk").iterator(chunk_size=1):
            file.write(part.data)
        file.flush()
        path = Path(file.name)
        if "mapping" not in job.answers:
            job.answers["mapping"] = _mapping_used_before(job, path)

        def note_progress(rows: int) -> None:
            onlooker.execute("UPDATE events_importjob SET rows_read = %s WHERE id = %s", [rows, job.pk])

        import_file(path, job.name, _options(job), report, note_progress)


def _options(job: ImportJob) -> Options:
    """The user's rights are those of now, which may be fewer than at the upload."""
    if not job.user.has_perms(PERMISSIONS):
        raise ImportRefused(_("You may no longer import events."))
    answers = {name: value for name, value in job.answers.items() if name != "language"}
    options = Options(**answers, dry_run=job.state == State.CHECKING, organiser=str(job.organiser or ""))
    if (reach := reach_of(job.user)) is not None and job.organiser_id not in reach:
        raise ImportRefused(_("You no longer manage the organiser that the file was for."))
    return replace(options, only_organisers=reach)


def _mapping_used_before(job: ImportJob, path: Path) -> dict[str, str]:
    """For a file with the very same columns, so that a weekly or a mended spreadsheet is mapped once."""
    from events.importing.readers import open_document

    earlier = ImportJob.objects.filter(user=job.user, answers__has_key="mapping").exclude(answers__mapping={})
    if not (mappings := list(earlier.order_by("-pk").values_list("answers__mapping", flat=True)[:50])):
        return {}
    names = {column.name for column in open_document(path, {}).columns}
    return next((mapping for mapping in mappings if mapping.keys() == names), {})
