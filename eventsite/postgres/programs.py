"""Find PostgreSQL's programs on the machine."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from eventsite.errors import StartupError

OLDEST_MAJOR = 14


def find_programs(major: int | None) -> Path:
    """The folder of `initdb` and `pg_ctl`: of version `major`, or of any that Django supports."""
    for folder in _candidates():
        found = _major_version(folder)
        if found == major or (major is None and found >= OLDEST_MAJOR):
            return folder
    raise StartupError("PostgreSQL is not installed; install it or set DATABASE_URL.")


def _candidates() -> Iterator[Path]:
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    yield from (initdb.parent for initdb in sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True))


def _major_version(folder: Path) -> int:
    version = subprocess.run([folder / "pg_ctl", "--version"], capture_output=True, text=True).stdout
    return int(match[0]) if (match := re.search(r"\d+", version)) else 0
