import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from pydantic import ValidationError

from eventsite.lib.database import first_line
from eventsite.server.backup import contents, restore

DAMAGE = (BadZipFile, KeyError, EOFError, NotImplementedError, ValidationError, zlib.error)


class Command(BaseCommand):
    help = "Bring back everything from a file that `backup` wrote."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", "--force", action="store_true", help="Replace the data that is here.")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> str:
        if not overwrite and contents.holds_data():
            raise CommandError("This site already has data. To replace it all with the backup, add --overwrite.")
        try:
            outcome = restore(file)
        except DAMAGE:
            raise CommandError(f"{file} is damaged, or is not a backup. Nothing was changed.") from None
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Cannot restore {file}: {first_line(error)}. Nothing was changed.") from None
        for fault in outcome.faults:
            self.stderr.write(f"Could not remove {fault}, which the site no longer uses.")
        return (
            f"Restored {file} to the site of {settings.DATA_DIR}. {outcome}.\n"
            "If the site is running, restart it so that it uses the backup's secret key."
        )
