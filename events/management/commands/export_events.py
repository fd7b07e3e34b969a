from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from events.exporting.formats import FORMATS, Chunks, ExportRefused
from events.models import Event
from eventsite.lib.garbage import collecting_rarely

BY_SUFFIX = {format.suffix: format for format in FORMATS}
LOCAL_URL = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Save the events in a file that import_events can read back."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=f"Its ending decides the format: {', '.join(BY_SUFFIX)}.")
        parser.add_argument("--published", action="store_true", help="Leave out the drafts.")

    def handle(self, *, file: Path, published: bool, **options: Any) -> str:
        if not (format := BY_SUFFIX.get(file.suffix.lower())):
            raise CommandError(f"The file's name must end in one of {', '.join(BY_SUFFIX)}.")
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file; name the file to write.")
        events = Event.objects.public() if published else Event.objects.all()
        try:
            _write_whole(file.resolve(), format.chunks(events, settings.PUBLIC_URL or LOCAL_URL))
        except ExportRefused as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        count, drafts = events.count(), events.filter(published=False).count()
        return f"Saved {file}. Events: {count:,}" + (f", of which drafts: {drafts:,}." if drafts else ".")


def _write_whole(path: Path, chunks: Chunks) -> None:
    """A failure leaves an earlier file of that name as it was."""
    with TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file, collecting_rarely():
            file.writelines(chunks)
        draft.replace(path)
