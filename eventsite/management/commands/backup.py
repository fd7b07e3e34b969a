from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from eventsite.server.backup import back_up


class Command(BaseCommand):
    help = "Save the database, the uploads and the secret key in one file. The site can stay up."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="The file to write, a ZIP archive.")

    def handle(self, *, file: Path, **options: Any) -> str:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file; name the file to write.")
        try:
            back_up(file.resolve())
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        return f"Saved {file}. It holds passwords' hashes, keys and conversations, so keep it private."
