"""The files of the data folder that cannot be made again."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from zipfile import ZIP_STORED, BadZipFile, ZipFile

from eventsite.server.ownership import inherit_owner

SECRET_KEY, UPLOADS = "secret_key", "uploads"
MEMBERS = "files/"
WAITING, REPLACED = ".restoring", ".replaced"


def dump(archive: ZipFile, data_dir: Path, in_use: Iterable[Path]) -> dict[Path, OSError]:
    """Returns the files that could not be opened. Those `in_use` are looked for even if no folder lists them."""
    faults = {}
    for path in sorted({data_dir / SECRET_KEY, *_uploads(data_dir), *in_use}):
        try:
            path.open("rb").close()  # On its own, so that a fault in writing is not taken for one in reading.
        except OSError as error:
            faults[path] = error
        else:
            with suppress(FileNotFoundError):  # The site may be running.
                archive.write(path, f"{MEMBERS}{path.relative_to(data_dir)}", ZIP_STORED)  # Pictures do not shrink.
    return faults


def count_uploads(archive: ZipFile) -> int:
    return sum(path.parts[0] == UPLOADS for path in _members(archive).values())


class Replacement:
    """Puts a backup's files in place of ours, in steps that can all be undone until the last."""

    def __init__(self, archive: ZipFile, data_dir: Path) -> None:
        self._archive, self._data_dir = archive, data_dir
        self._paths = {member: data_dir / path for member, path in _members(archive).items()}
        self._undo = ExitStack()

    @contextmanager
    def unpacked(self) -> Iterator[None]:
        """Each file waits beside its place. If the block fails, everything is as it was."""
        with self._undo:
            for member, path in self._paths.items():
                self._make_folder(path.parent)
                draft = _beside(path, WAITING)
                self._undo.callback(draft.unlink, missing_ok=True)
                draft.unlink(missing_ok=True)
                draft.touch(mode=0o600, exist_ok=False)
                inherit_owner(draft)
                with self._archive.open(member) as source, draft.open("wb") as target:
                    shutil.copyfileobj(source, target)
            yield
            self._undo.pop_all()

    def swap(self) -> None:
        for path in self._paths.values():
            if os.path.lexists(path):
                self._move(path, _beside(path, REPLACED))
            self._move(_beside(path, WAITING), path)

    def remove_former_files(self) -> dict[Path, OSError]:
        """Returns those that would not go. Nothing refers to them any more."""
        faults = {}
        for path in {_beside(self._data_dir / SECRET_KEY, REPLACED), *_uploads(self._data_dir)} - {
            *self._paths.values()
        }:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                faults[path] = error
        return faults

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir()
            self._undo.callback(folder.rmdir)
            inherit_owner(folder)

    def _move(self, source: Path, target: Path) -> None:
        source.replace(target)
        self._undo.callback(target.replace, source)


def _uploads(data_dir: Path) -> Iterator[Path]:
    return (Path(folder, name) for folder, _folders, names in os.walk(data_dir / UPLOADS) for name in names)


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _members(archive: ZipFile) -> dict[str, PurePosixPath]:
    names = [name for name in archive.namelist() if name.startswith(MEMBERS) and not name.endswith("/")]
    return {name: _safe_path(name.removeprefix(MEMBERS)) for name in names}


def _safe_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    if not (name == SECRET_KEY or name.startswith(f"{UPLOADS}/")) or ".." in path.parts:
        raise BadZipFile(f"Unexpected file {name!r}")
    return path
