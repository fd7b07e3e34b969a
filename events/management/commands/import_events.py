from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from events.importing.errors import ColumnsUnclear, DateOrderUnclear, ImportRefused
from events.importing.options import Options
from events.importing.report import Outcome, Problems, Report
from events.importing.run import import_file

MAX_SHOWN = 50


def column_and_field(text: str) -> tuple[str, str]:
    column, _equals, field = text.rpartition("=")
    if not column:
        raise ArgumentTypeError("write it as COLUMN=FIELD, such as Headline=title")
    return column.strip(), field.strip().lower()


class Command(BaseCommand):
    help = "Adds and updates events from a CSV, XLSX, iCalendar, JSON or JSON-LD file: all of it, or nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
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

    def handle(self, *, file: Path, **given: Any) -> None:
        names = ("day_first", "dry_run", "skip_bad_rows", "restore_deleted", "organiser")
        options, report = Options(dict(given["map"]), **{name: given[name] for name in names}), Report()
        try:
            import_file(file, file.name, options, report, self._show_progress)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except ColumnsUnclear as error:
            raise CommandError(f"{error} Say so with --map COLUMN=FIELD.") from None
        except DateOrderUnclear as error:
            raise CommandError(f"{error} Say which with --day-first or --month-first.") from None
        except ImportRefused as error:
            raise CommandError(f"Nothing was imported. {error}") from None

        if report.bad_rows.count and not options.skip_bad_rows:
            self._list(report.bad_rows, "", MAX_SHOWN)
            raise CommandError(
                f"Nothing was imported, as {report.bad_rows.count:,} of {report.rows:,} rows cannot be. "
                "Mend them, or leave them out with --skip-bad-rows."
            )
        self._list(report.warnings, "Warning: ", MAX_SHOWN)
        self._list(report.bad_rows, "Skipped: ", report.bad_rows.count)
        if report.unmapped:
            self.stdout.write(
                f"These columns fill no field, and are kept for staff only: {', '.join(report.unmapped)}."
            )
        if options.dry_run:
            self._preview(report)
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

    def _preview(self, report: Report) -> None:
        for outcome, count, examples in report.outcomes():
            if examples and outcome != Outcome.REPEATED:
                self.stdout.write(f"{count:,} {outcome.label}{', such as' if count > len(examples) else ''}:")
                for example in examples:
                    self.stdout.write("  " + " | ".join(filter(None, example)))
