"""Create, start and stop the PostgreSQL server of one data directory."""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsite.lib.errors import StartupError
from eventsite.server.postgres.account import Account
from eventsite.server.postgres.programs import find_programs

ROLE = "eventsite"
PORT = 5432  # Only names the socket file.
SOCKET_NAME = f".s.PGSQL.{PORT}"
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
RECOVERY_SECONDS = 600
SERVER_SETTINGS = {
    "listen_addresses": "''",
    "port": PORT,
    "unix_socket_directories": ".",
    "unix_socket_permissions": "0700",
    "max_connections": 300,
    "jit": "off",  # Compiling takes longer than our queries do.
    "log_checkpoints": "off",
    "log_error_verbosity": "terse",  # Details and failed statements quote visitors' text.
    "log_min_error_statement": "panic",
}


def create(data: Path) -> None:
    draft = data.with_suffix(".new")  # An interrupted initdb must not look like a cluster.
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    result = _run(draft, "initdb", "-U", ROLE, "--auth=trust", "--encoding=UTF8", f"--locale={LOCALE}")
    if result.returncode:
        raise StartupError(f"Could not create the private PostgreSQL: {_gist(result.stderr)}.")
    draft.rename(data)


def start(data: Path) -> None:
    """Start a server that is known not to be running."""
    for leftover in ("postmaster.pid", f"{SOCKET_NAME}.lock"):
        (data / leftover).unlink(missing_ok=True)  # After a crash, the process id in it may be another's by now.
    data.chmod(0o700)  # PostgreSQL insists, and a copy may have lost it.
    log = data / "server.log"
    logged = log.stat().st_size if log.exists() else 0
    options = " ".join(f"-c {name}={value}" for name, value in SERVER_SETTINGS.items())
    result = _run(data, "pg_ctl", "start", f"--timeout={RECOVERY_SECONDS}", "-o", options, "--log={data}/server.log")
    if result.returncode:
        news = log.read_bytes()[logged:].decode(errors="replace") if log.exists() else ""
        raise StartupError(f"The private PostgreSQL did not start: {_gist(news or result.stderr)} (see {log}).")


def stop(data: Path) -> None:
    _run(data, "pg_ctl", "stop", "--mode=fast")


def has_processes(data: Path) -> bool:
    """Every process that we start inherits a lock on the directory, so it is free only once the last has died."""
    with _opened(data) as descriptor:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def programs_for(data: Path) -> Path:
    version = data / "PG_VERSION"
    return find_programs(int(version.read_text()) if version.exists() else None, Account.for_folder(data))


def _run(data: Path, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    account, programs = Account.for_folder(data), programs_for(data)
    with _opened(data) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        path = account.path_to(data, descriptor)
        command: list[str | Path] = [
            programs / program,
            "-D",
            path,
            *(argument.replace("{data}", path) for argument in arguments),
        ]
        return account.run(command, descriptor)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _gist(output: str) -> str:
    lines = output.strip().splitlines() or ["it gave no reason"]
    fatal = (line.partition(level)[2] for line in lines for level in ("FATAL:", "PANIC:") if level in line)
    return next(fatal, lines[0]).strip().rstrip(".")
