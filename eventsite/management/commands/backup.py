from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from eventsite.lib.database import NoSite
from eventsite.server.backup import Unreadable, back_up, contents


class Command(BaseCommand):
    help = "Save the database, the uploads and the secret key in one file. The site can stay up."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="The file to write, a ZIP archive.")
        parser.add_argument(
            "--skip-unreadable", action="store_true", help="Leave out, and list, uploads that are lost or unreadable."
        )

    def handle(self, *, file: Path, skip_unreadable: bool, **options: Any) -> str:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file; name the file to write.")
        if not contents.was_ever_used():
            raise NoSite
        try:
            outcome = back_up(file.resolve(), skip_unreadable=skip_unreadable)
        except Unreadable as error:
            first, *others = error.faults
            raise CommandError(
                f"Cannot read {first}{f' and {len(others):,} more' if others else ''}, so nothing was saved. "
                "Check EVENTSITE_DATA_DIR and the user; if the files are lost, add --skip-unreadable."
            ) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        for fault in outcome.faults:
            self.stderr.write(f"Left out {fault}.")
        return (
            f"Saved the site of {settings.DATA_DIR} in {file}. {outcome}.\n"
            "It holds passwords' hashes, keys and conversations, so keep it private."
        )
