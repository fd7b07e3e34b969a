"""Vectors of texts that come with the program, kept in the cache folder so that they are made only once."""

import hashlib
import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eventsite.lib.encoder import cache, client, wire
from eventsite.lib.encoder.currency import currency_check
from eventsite.lib.encoder.states import KEY_BYTES, State, Status, Unavailable, Vectors

RETRY_SECONDS = 0.1
VERSIONS_KEPT = 4  # Sites of several versions may share the cache folder.

logger = logging.getLogger(__name__)


class FixedTexts:
    """Make one at the top of a module. `read` gives one or more texts, and is called once the model is ready."""

    def __init__(self, name: str, read: Callable[[], Sequence[str]]) -> None:
        self._name, self._read = name, read
        self._loaded: dict[str, Vectors] = {}
        self._loading = threading.Lock()
        currency_check(lambda: self.vectors() is not None)

    def vectors(self) -> Vectors | None:
        """A row for each text, or None for now. Under `serve` this never waits: a thread sets to work instead."""
        status = client.status()
        if status.state is State.OFF or status.model in self._loaded:
            return self._loaded.get(status.model)
        if wire.address():
            if self._loading.acquire(blocking=False):
                threading.Thread(target=self._load_when_ready, name=f"{self._name}-vectors", daemon=True).start()
        elif status.state is State.READY:
            self._load(status)
        return self._loaded.get(status.model)

    def _load_when_ready(self) -> None:
        while (status := client.status()).model not in self._loaded:
            with suppress(Unavailable):
                if status.state is State.READY:
                    self._load(status)
            time.sleep(RETRY_SECONDS)
        self._loading.release()

    def _load(self, status: Status) -> None:
        texts = self._read()
        try:
            vectors = _cached_vectors(cache.cache_folder() / f"{self._name}-{status.model}", texts, status)
        except OSError as error:
            logger.warning("Cannot keep vectors in the cache folder: %s.", error.strerror)
            vectors = client.encode(texts)
        self._loaded[status.model] = vectors


def _cached_vectors(folder: Path, texts: Sequence[str], status: Status) -> Vectors:
    """Mapped from a file, so that workers share them. When the list changes, only its new texts are encoded."""
    keys = [status.key_of(text) for text in texts]
    path = folder / f"{hashlib.sha256(b''.join(keys)).hexdigest()[:16]}.npy"
    with cache.locked(folder):
        if (rows := _rows_in(path)) is None:
            folder.mkdir(exist_ok=True)
            versions = sorted(folder.glob("*.npy"), key=lambda version: -version.stat().st_mtime)
            earlier = [rows for rows in map(_rows_in, versions) if rows is not None]
            known = {bytes(key): vector for rows in earlier for key, vector in rows}
            if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
                known.update(zip(new, client.encode(list(new.values())), strict=True))
            layout = [("key", f"V{KEY_BYTES}"), ("vector", np.float32, len(known[keys[0]]))]
            for version in versions[VERSIONS_KEPT:]:
                version.unlink()
            with (folder / "draft").open("wb") as draft:
                np.save(draft, np.array([(key, known[key]) for key in keys], layout))
            rows = np.load((folder / "draft").replace(path), mmap_mode="r")
    return np.asarray(rows["vector"])


def _rows_in(path: Path) -> NDArray[Any] | None:
    """None if the file is missing or damaged."""
    try:
        rows: NDArray[Any] = np.load(path, mmap_mode="r")
    except (OSError, ValueError, EOFError):
        return None
    return rows if np.allclose(np.einsum("ij,ij->i", rows["vector"], rows["vector"]), 1, atol=0.001) else None
