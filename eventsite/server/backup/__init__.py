"""A whole site in one ZIP file: its tables, its uploads and its secret key. The index is rebuilt instead."""

import os
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group, User

from eventsite.lib.database import setting_up
from eventsite.server.backup import files, tables
from eventsite.server.first_admin import FIRST_ADMIN

MANIFEST = "manifest.json"


def back_up(path: Path) -> None:
    """Write the backup whole or not at all, readable only by its owner."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.writestr(MANIFEST, tables.dump(archive).model_dump_json())
                files.dump(archive, settings.DATA_DIR)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def restore(path: Path) -> None:
    """Replace everything with the backup. The files wait beside their places until the database has committed."""
    from events.search.indexer import renew_identity

    with ZipFile(path) as archive:
        manifest = tables.Manifest.model_validate_json(archive.read(MANIFEST))
        with files.replacing(archive, settings.DATA_DIR), setting_up():
            tables.load(archive, manifest)
            renew_identity()  # Every host's index then rebuilds itself.


def holds_data() -> bool:
    """Whether there is anything that someone made, as opposed to what the first start makes."""
    admin.autodiscover()
    listed = admin.site._registry.keys() - {Group, User}
    users = User.objects.exclude(username=FIRST_ADMIN, last_login=None)
    return users.exists() or any(model._base_manager.exists() for model in listed)
