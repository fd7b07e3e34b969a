"""A cluster shared by every command on one data folder: the first user starts it and the last stops it."""

import fcntl
import hashlib
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

from eventsite.lib.errors import StartupError
from eventsite.server.postgres import server
from eventsite.server.postgres.server import PORT, ROLE

LONGEST_SOCKET_PATH = 103  # macOS; Linux allows 107.


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data = folder / "data"

    def django_settings(self) -> dict[str, Any]:
        return {"NAME": "postgres", "USER": ROLE, "HOST": str(self.socket_folder), "PORT": PORT}

    @cached_property
    def socket_folder(self) -> Path:
        """The data directory, or a link to it if its path is too long for a socket, or reads as a list of hosts."""
        if len(bytes(self.data / server.SOCKET_NAME)) <= LONGEST_SOCKET_PATH and "," not in str(self.data):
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
                    if self._ping() != Ping.NO_RESPONSE:
                        server.stop(self.data)
                    fcntl.flock(users, fcntl.LOCK_UN)

    def revive(self) -> None:
        """Start the server again if it has died. Cheap while it lives."""
        with self._in_control():
            self._link_socket_folder()
            if not server.has_processes(self.data):
                self._start()

    @contextmanager
    def _in_control(self) -> Iterator[None]:
        with (self.folder / "control.lock").open("w") as control:
            fcntl.flock(control, fcntl.LOCK_EX)
            yield

    def _start(self) -> None:
        if not self.data.exists():
            server.create(self.data)
        self._link_socket_folder()
        deadline = time.monotonic() + server.RECOVERY_SECONDS
        while (state := self._ping()) != Ping.OK:
            if state == Ping.NO_RESPONSE and not server.has_processes(self.data):
                server.start(self.data)
                return
            if time.monotonic() > deadline:
                raise StartupError(f"The private PostgreSQL does not answer (see {self.data / 'server.log'}).")
            time.sleep(0.05)  # It is starting, recovering or dying.

    def _ping(self) -> int:
        address = make_conninfo(host=str(self.socket_folder), port=PORT, user=ROLE, dbname="postgres")
        return PGconn.ping(address.encode())

    def _link_socket_folder(self) -> None:
        link = self.socket_folder
        if link != self.data:
            with suppress(FileExistsError):
                link.symlink_to(self.data)
            if link.lstat().st_uid != os.geteuid() or link.resolve() != self.data:
                raise StartupError(f"{link} belongs to something else; remove it.")
