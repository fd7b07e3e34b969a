import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Container
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from events.importing.errors import ColumnsUnclear, DateOrderUnclear, ImportRefused, SourceUnclear
from events.importing.options import Options
from events.importing.report import Outcome, Problems, Report
from events.importing.run import import_file
from events.importing.undo import UndoRefused, undo
from events.models.imports import ImportRun

MAX_SHOWN = 50
OPTIONS = [
    "source",
    "day_first",
    "dry_run",
    "skip_bad_rows",
    "restore_deleted",
    "organiser",
    "all_same",
    "withdraw_missing",
]


def column_and_field(text: str) -> tuple[str, str]:
    column, _equals, field = text.rpartition("=")
    if not column:
        raise ArgumentTypeError("write it as COLUMN=FIELD, such as Headline=title")
    return column.strip(), field.strip().lower()


class Command(BaseCommand):
    help = "Adds and updates events from a CSV, XLSX, iCalendar, JSON or JSON-LD file: all of it, or nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?")
        parser.add_argument(
            "--source", default="", metavar="NAME", help="the file is the new version of this source, or its first"
        )
        parser.add_argument("--dry-run", action="store_true", help="show what would happen, and change nothing")
        parser.add_argument("--skip-bad-rows", action="store_true", help="import the good rows, and list the others")
        parser.add_argument(
            "--map",
            action="append",
            default=[],
            type=column_and_field,
            metavar="COLUMN=FIELD",
            help="name a column's field",
        )
        order = parser.add_mutually_exclusive_group()
        order.add_argument("--day-first", action="store_true", default=None, help="04/09/2030 is 4 September")
        order.add_argument(
            "--month-first", action="store_false", default=None, dest="day_first", help="04/09/2030 is 9 April"
        )
        parser.add_argument("--organiser", default="", metavar="NAME", help="for the events that name none")
        parser.add_argument("--restore-deleted", action="store_true", help="add events again that were deleted here")
        answer = parser.add_mutually_exclusive_group()
        for option, value, meaning in [
            ("--same-events", True, "a row that resembles one that left is that event, corrected"),
            ("--different-events", False, "a row that resembles one that left is another event"),
        ]:
            answer.add_argument(option, action="store_const", const=value, dest="all_same", help=meaning)
        parser.add_argument("--withdraw-missing", action="store_true", help="make drafts of events whose rows left")
        parser.add_argument("--undo", action="store_true", help="take back the last import of the --source")

    def handle(self, *, file: Path | None, **given: Any) -> None:
        if given["undo"] and given["source"] and not file and not given["dry_run"]:
            self._undo(given["source"], given["organiser"])
        elif file and not given["undo"]:
            self._import(file, Options(dict(given["map"]), **{name: given[name] for name in OPTIONS}))
        else:
            raise CommandError("Give a file to import, or else --undo --source NAME.")

    def _undo(self, source: str, organiser: str) -> None:
        runs = ImportRun.objects.filter(source__name__iexact=source)
        runs = runs.filter(source__organiser__name__iexact=organiser) if organiser else runs
        if runs.values("source").distinct().count() > 1:
            raise CommandError(f"Several organisers have a source called “{source}”. Say which with --organiser.")
        if not (run := runs.order_by("pk").last()):
            raise CommandError(f"No source called “{source}” has an import to undo.")
        try:
            self.stdout.write(undo(run, None).summary())
        except UndoRefused as error:
            raise CommandError(str(error)) from None

    def _import(self, file: Path, options: Options) -> None:
        report = Report()
        try:
            import_file(file, file.name, options, report, self._show_progress)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except ColumnsUnclear as error:
            raise CommandError(f"{error} Say so with --map COLUMN=FIELD.") from None
        except DateOrderUnclear as error:
            raise CommandError(f"{error} Say which with --day-first or --month-first.") from None
        except SourceUnclear as error:
            raise CommandError(
                f"Nothing was imported. {error} If it is, say so with --source {shlex.quote(error.sources[0].name)}. "
                "If not, give --source a new name."
            ) from None
        except ImportRefused as error:
            raise CommandError(f"Nothing was imported. {error}") from None

        if report.bad_rows.count and not options.skip_bad_rows:
            self._list(report.bad_rows, "", MAX_SHOWN)
            raise CommandError(
                f"Nothing was imported, as {report.bad_rows.count:,} of {report.rows:,} rows cannot be. "
                "Mend them, or leave them out with --skip-bad-rows."
            )
        if report.unanswered:
            self._ask(report, options)
        self._list(report.warnings, "Warning: ", MAX_SHOWN)
        self._list(report.bad_rows, "Skipped: ", report.bad_rows.count)
        if report.unmapped:
            self.stdout.write(
                f"These columns fill no field, and are kept for staff only: {', '.join(report.unmapped)}."
            )
        self._show(report, Outcome if options.dry_run else (Outcome.WITHDRAWN, Outcome.LEFT))
        if report.has_departures:
            self.stdout.write("To make drafts of those, import it with --withdraw-missing.")
        self._show_clashes(report)
        if report.source_id or options.dry_run:
            self.stdout.write(f"{'New source' if report.is_new_source else 'Source'}: {report.source}")
        self.stdout.write(("Dry run, nothing was saved: " if options.dry_run else "") + report.summary())

    def _show_progress(self, rows: int) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"{rows:,} rows", style_func=str, ending="\r")

    def _list(self, problems: Problems, prefix: str, limit: int) -> None:
        shown = problems.listed[:limit]
        for problem in shown:
            self.stderr.write(f"{prefix}{problem}", style_func=str)
        if problems.count > len(shown):
            self.stderr.write(f"{prefix}{problems.count - len(shown):,} more.", style_func=str)

    def _ask(self, report: Report, options: Options) -> None:
        for question in report.questions[:MAX_SHOWN]:
            lines = f"{question.where}: is this the same event?\n  was: {question.old}\n  now: {question.new}"
            self.stderr.write(lines, style_func=str)
        advice = (
            f"{report.unanswered:,} of its rows may be corrections of rows that left “{report.source}”. "
            "Say so with --same-events, or add them with --different-events. The admin asks about each."
        )
        if not options.dry_run:
            raise CommandError(f"Nothing was imported. {advice}")
        self.stderr.write(advice, style_func=str)

    def _show(self, report: Report, outcomes: Container[Outcome]) -> None:
        for outcome, count, examples in report.outcomes():
            if examples and outcome in outcomes and outcome != Outcome.REPEATED:
                shown = examples[:MAX_SHOWN]
                self.stdout.write(f"{count:,} {outcome.label}{', such as' if count > len(shown) else ''}:")
                for example in shown:
                    self.stdout.write(f"  {example}")
                    for part, here, source in example.differences:
                        self.stdout.write(f"    {part}: {here!r} becomes {source!r}")

    def _show_clashes(self, report: Report) -> None:
        for _event, title, (part, here, source) in report.clashes:
            self.stdout.write(f"Not taken: {title}, {part}: {here!r} here, {source!r} in the source")
        if report.clash_count:
            self.stdout.write("The source's page in the admin has a button to take each.")
