"""A cluster shared by every command on one data folder: the first user starts it and the last stops it."""

import fcntl
import hashlib
import os
import pwd
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from eventsite.errors import StartupError
from eventsite.postgres.programs import find_programs

ROLE = "eventsite"
SOCKET_NAME = ".s.PGSQL.5432"
LONGEST_SOCKET_PATH = 103  # macOS; Linux allows 107.
SERVER_OPTIONS = "-c listen_addresses='' -c unix_socket_directories=. -c unix_socket_permissions=0700 -p 5432"


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data = folder / "data"

    def django_settings(self) -> dict[str, Any]:
        return {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": "postgres",
            "USER": ROLE,
            "HOST": str(self.socket_folder),
            "PORT": 5432,
        }

    @cached_property
    def socket_folder(self) -> Path:
        """The data directory, or a short link to it where its path would not fit in a socket address."""
        if len(bytes(self.data / SOCKET_NAME)) <= LONGEST_SOCKET_PATH:
            return self.data
        return Path(tempfile.gettempdir(), f"eventsite-{hashlib.sha256(bytes(self.data)).hexdigest()[:16]}")

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with (self.folder / "users.lock").open("w") as users:
            try:
                with self._in_control():
                    fcntl.flock(users, fcntl.LOCK_SH)
                    self._start()
                yield
            finally:
                with self._in_control(), suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)  # Fails while anyone else holds a share.
                    self._stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def revive(self) -> None:
        """Start the server again if it has died. Cheap while it lives."""
        try:
            os.kill(int((self.data / "postmaster.pid").read_text().partition("\n")[0]), 0)
        except (OSError, ValueError):
            with self._in_control():
                self._start()

    @contextmanager
    def _in_control(self) -> Iterator[None]:
        with (self.folder / "control.lock").open("w") as control:
            fcntl.flock(control, fcntl.LOCK_EX)
            yield

    @cached_property
    def programs(self) -> Path:
        return find_programs(int((self.data / "PG_VERSION").read_text()) if self.data.exists() else None)

    def _start(self) -> None:
        if not self.data.exists():
            self._create()
        self._link_socket_folder()
        if not self._is_running():
            log = self.data / "server.log"
            if self._run(
                self.data, "pg_ctl", "start", "--wait", "-o", SERVER_OPTIONS, "-l", "{data}/server.log"
            ).returncode:
                raise StartupError(f"The private PostgreSQL did not start; {log} says why.")

    def _stop(self) -> None:
        if self.data.exists():
            self._run(self.data, "pg_ctl", "stop", "--wait", "--mode=fast")

    def _is_running(self) -> bool:
        return self._run(self.data, "pg_ctl", "status").returncode == 0

    def _create(self) -> None:
        draft = self.folder / "data.new"  # An interrupted initdb must not look like a cluster.
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        if account := _unprivileged_account():
            os.chown(draft, account.pw_uid, account.pw_gid)
        result = self._run(draft, "initdb", "-U", ROLE, "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8")
        if result.returncode:
            raise StartupError(f"Could not create the private PostgreSQL: {result.stderr.strip()}")
        draft.rename(self.data)

    def _link_socket_folder(self) -> None:
        link = self.socket_folder
        if link != self.data:
            with suppress(FileExistsError):
                link.symlink_to(self.data)
            if link.lstat().st_uid != os.geteuid() or link.resolve() != self.data:
                raise StartupError(f"{link} belongs to something else; remove it.")

    def _run(self, data: Path, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run a PostgreSQL program on `data`.

        PostgreSQL refuses to run as root, and another account may not pass through root's folders. An open
        descriptor lets it reach `data` with no permission loosened on the way there.
        """
        descriptor = os.open(data, os.O_RDONLY)
        account = _unprivileged_account()
        path = f"/proc/self/fd/{descriptor}" if account else str(data)
        try:
            return subprocess.run(
                [self.programs / program, "-D", path, *(argument.replace("{data}", path) for argument in arguments)],
                user=account.pw_uid if account else None,
                group=account.pw_gid if account else None,
                extra_groups=[] if account else None,
                pass_fds=[descriptor],
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
        finally:
            os.close(descriptor)


def _unprivileged_account() -> pwd.struct_passwd | None:
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None
