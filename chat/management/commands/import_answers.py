from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from chat.answers.importing import import_answers
from events.importing.errors import ImportRefused


class Command(BaseCommand):
    help = "Add or update staff's answers from a CSV or XLSX file with the columns question and answer."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            report = import_answers(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except ImportRefused as refusal:
            raise CommandError(f"Nothing was imported. {refusal}") from None
        self.stdout.write("\n".join([*report.problems, str(report)]))
        if report.problems and not report.counts:
            raise CommandError("No row could be imported.")
