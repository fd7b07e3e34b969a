"""A whole site in one ZIP file: its tables, its uploads and its secret key. The index is rebuilt instead."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from eventsite.lib.database import setting_up
from eventsite.server.backup import contents, files, tables

MANIFEST = "manifest.json"


class Unreadable(Exception):
    def __init__(self, faults: list[str]) -> None:
        self.faults = faults


@dataclass(frozen=True)
class Outcome:
    counts: dict[str, int]
    faults: list[str]
    """Each file that was passed over, and why."""

    def __str__(self) -> str:
        return ", ".join(f"{name}: {count:,}" for name, count in self.counts.items()).capitalize()


def back_up(path: Path, *, skip_unreadable: bool = False) -> Outcome:
    """Write the backup whole or not at all, readable only by its owner."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                outcome = _fill(archive)
            if outcome.faults and not skip_unreadable:
                raise Unreadable(outcome.faults)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return outcome


def restore(path: Path) -> Outcome:
    """Replace everything with the backup. All that can fail happens before the database commits, and is undone."""
    from events.search.indexer import renew_identity

    with ZipFile(path) as archive:
        manifest = tables.Manifest.model_validate_json(archive.read(MANIFEST))
        replacement = files.Replacement(archive, settings.DATA_DIR)
        with replacement.unpacked(), setting_up():
            tables.load(archive, manifest)
            renew_identity()  # Every host's index then rebuilds itself.
            counts = _counts(archive)
            replacement.swap()
    return Outcome(counts, _described(replacement.remove_former_files()))


def _fill(archive: ZipFile) -> Outcome:
    in_use = contents.uploads_in_use()
    archive.writestr(MANIFEST, tables.dump(archive).model_dump_json())
    faults = files.dump(archive, settings.DATA_DIR, in_use)
    in_use &= contents.uploads_in_use()  # A picture that was deleted meanwhile is not missing.
    lost = {path: error for path, error in faults.items() if path in in_use or not isinstance(error, FileNotFoundError)}
    return Outcome(_counts(archive), _described(lost))


def _counts(archive: ZipFile) -> dict[str, int]:
    return contents.row_counts() | {"uploaded files": files.count_uploads(archive)}


def _described(faults: dict[Path, OSError]) -> list[str]:
    return [f"{path} ({error.strerror})" for path, error in sorted(faults.items())]
