"""The files of the data folder that cannot be made again."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from zipfile import ZIP_STORED, BadZipFile, ZipFile

KEPT = ("secret_key", "uploads")
MEMBERS = "files/"
WAITING = ".restoring"


def dump(archive: ZipFile, data_dir: Path) -> None:
    for path in _kept_files(data_dir):
        with suppress(FileNotFoundError):  # The site may be running.
            archive.write(path, f"{MEMBERS}{path.relative_to(data_dir)}", ZIP_STORED)  # Pictures do not shrink.


@contextmanager
def replacing(archive: ZipFile, data_dir: Path) -> Iterator[None]:
    """Unpack the files now, and put them in place of ours only if the block succeeds."""
    drafts: dict[Path, Path] = {}
    try:
        for member in archive.namelist():
            if member.startswith(MEMBERS) and not member.endswith("/"):
                path = data_dir / _safe_path(member.removeprefix(MEMBERS))
                path.parent.mkdir(parents=True, exist_ok=True)
                draft = drafts[path] = path.with_name(path.name + WAITING)
                draft.touch(mode=0o600)
                with archive.open(member) as source, draft.open("wb") as target:
                    shutil.copyfileobj(source, target)
        yield
        for path, draft in drafts.items():
            draft.replace(path)
        for path in _kept_files(data_dir):
            if path not in drafts and path.parent != data_dir:
                path.unlink()
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _kept_files(data_dir: Path) -> list[Path]:
    paths = (path for name in KEPT for path in [data_dir / name, *(data_dir / name).rglob("*")])
    return [path for path in paths if path.is_file()]


def _safe_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    if path.parts[0] not in KEPT or ".." in path.parts:
        raise BadZipFile(f"Unexpected file {name!r}")
    return path
