"""Find PostgreSQL's programs on the machine, or else download them."""

import glob
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from eventsite.lib.errors import StartupError
from eventsite.server.postgres import conda
from eventsite.server.postgres.account import Account

OLDEST_MAJOR = 14
DOWNLOADED_MAJOR = 17
USUAL_FOLDERS = [
    "/usr/lib/postgresql/*/bin",  # Debian and Ubuntu.
    "/usr/pgsql-*/bin",  # Red Hat.
    "/usr/libexec/postgresql*",  # Alpine.
    "/opt/homebrew/opt/postgresql@*/bin",
    "/usr/local/opt/postgresql@*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
]


def find_programs(major: int | None, account: Account) -> Path:
    """The folder of `initdb` and `pg_ctl`: of version `major`, or of any that Django supports."""
    for folder in _candidates():
        found = _major_version(folder, account)
        if found == major or (major is None and found >= OLDEST_MAJOR):
            return folder
    version = str(major or DOWNLOADED_MAJOR)
    try:
        return conda.install("postgresql", version)
    except StartupError as error:
        raise StartupError(f"{error}; install PostgreSQL {version} or set DATABASE_URL.") from None


def _candidates() -> Iterator[Path]:
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    for pattern in USUAL_FOLDERS:
        yield from map(Path, sorted(glob.glob(pattern), reverse=True))  # noqa: PTH207


def _major_version(folder: Path, account: Account) -> int:
    """Zero for a folder with only the client's programs, or one that `account` cannot run."""
    try:
        version = account.run([folder / "pg_ctl", "--version"]).stdout
    except (OSError, subprocess.SubprocessError):
        return 0
    match = re.search(r"\d+", version)
    return int(match[0]) if match and (folder / "postgres").exists() else 0
