"""Limits for the processes of one host, kept in a file that each maps into its memory."""

import fcntl
import hashlib
import mmap
import os
import struct
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WINDOW = struct.Struct("=Qdq")  # Subject, when the window ends, uses so far.
BUCKET_SIZE = 8 * WINDOW.size
BUCKETS = 8192
TABLE_SIZE = BUCKETS * BUCKET_SIZE
SLOT_BITS = 20


class LocalStore:
    def __init__(self, folder: Path, secret: str) -> None:
        self._salt = secret.encode()
        folder.mkdir(exist_ok=True)
        self._slots_file = os.open(folder / "slots", os.O_RDWR | os.O_CREAT, 0o600)
        self._held: dict[int, set[int]] = {}
        self._table_file = os.open(folder / "windows", os.O_RDWR | os.O_CREAT, 0o600)
        self._thread_lock = threading.Lock()
        with self._table_locked():
            if os.fstat(self._table_file).st_size < TABLE_SIZE:
                os.write(self._table_file, bytes(TABLE_SIZE))  # Filling a sparse map on a full disk is a SIGBUS.
        self._table = mmap.mmap(self._table_file, TABLE_SIZE)

    async def hit(self, subject: int, seconds: float, amount: int) -> int:
        now = time.time()
        start = self._bucket(subject) * BUCKET_SIZE
        with self._table_locked():
            windows = list(WINDOW.iter_unpack(self._table[start : start + BUCKET_SIZE]))
            owners, ends, uses = zip(*windows, strict=True)
            # A newcomer takes the place of the window that ended first, or will.
            place = owners.index(subject) if subject in owners else ends.index(min(ends))
            is_open = owners[place] == subject and now < ends[place] <= now + seconds + 1
            end, used = (ends[place], uses[place] + amount) if is_open else (now + seconds, amount)
            WINDOW.pack_into(self._table, start + place * WINDOW.size, subject, end, used)
        return used

    async def acquire(self, subject: int, count: int) -> bool:
        """A slot is a lock on one byte of a file, which the kernel frees when its process dies."""
        held = self._held.get(subject, set())
        first = subject >> (SLOT_BITS + 2) << SLOT_BITS  # File offsets are signed.
        for offset in range(first, first + count):
            if offset not in held:
                try:
                    fcntl.lockf(self._slots_file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, offset)
                except (BlockingIOError, PermissionError):
                    continue
                self._held.setdefault(subject, held).add(offset)
                return True
        return False

    async def release(self, subject: int) -> None:
        if held := self._held.get(subject):
            fcntl.lockf(self._slots_file, fcntl.LOCK_UN, 1, held.pop())
            if not held:
                del self._held[subject]

    def _bucket(self, subject: int) -> int:
        """Salted, or a client could pick keys that crowd its own window out."""
        return int.from_bytes(hashlib.blake2b(self._salt + subject.to_bytes(8), digest_size=4).digest()) % BUCKETS

    @contextmanager
    def _table_locked(self) -> Iterator[None]:
        with self._thread_lock:
            fcntl.lockf(self._table_file, fcntl.LOCK_EX)
            try:
                yield
            finally:
                fcntl.lockf(self._table_file, fcntl.LOCK_UN)
