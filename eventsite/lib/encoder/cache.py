"""Where converted models are kept: in the user's cache folder, which every data folder shares."""

import fcntl
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import BaseModel, ValidationError

FORMAT = 1  # Raise it when a change to the conversion changes the vectors.
MANIFEST = "manifest.json"


class Manifest(BaseModel):
    identity: str
    dimensions: int
    most_tokens: int
    pools_all_tokens: bool
    digests: dict[str, str]


def cache_folder() -> Path:
    return user_cache_path("eventsite") / "meaning"


def is_folder(source: str) -> bool:
    """The settings make a folder's path absolute. Anything else is a name on the hub."""
    return Path(source).is_absolute()


def converted_folder(source: str) -> Path:
    """A folder whose files have been replaced holds another model."""
    files = sorted(Path(source).glob("*.*")) if is_folder(source) else []
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return cache_folder() / f"model-{hashlib.sha256(repr((FORMAT, source, stamps)).encode()).hexdigest()[:16]}"


def checked_manifest(folder: Path) -> Manifest | None:
    """The manifest of a converted model, if all its files are whole."""
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
        return manifest if all(digest(folder / name) == known for name, known in manifest.digests.items()) else None
    except (OSError, ValidationError):
        return None


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns at making `path`, with other processes and other sites."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with Path(f"{path}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
