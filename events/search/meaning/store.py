"""The data folder's copy of the vectors, which every worker maps. PostgreSQL has the originals, so it may be deleted.

The file only grows: a later record replaces an earlier one of the same id. A commit says how much of it counts.
"""

import secrets
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any, Self

import numpy as np
from django.conf import settings
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from events.search.index.store import Position
from eventsite.lib.encoder import Vectors

MOST_WASTE = 0.2

Records = NDArray[np.void]


class Commit(BaseModel):
    model: str
    file: str
    dimensions: int = 0
    count: int = 0
    checksum: int = 0
    tags: list[list[str]] = []
    position: Position | None = None
    """In the change log."""
    waiting: int = 0
    """How many events up to that position may still lack their vector."""

    def records(self) -> Records:
        layout = _layout(self.dimensions)
        return np.asarray(np.memmap(folder() / self.file, layout, "r", shape=self.count)) if self.count else _none()


def folder() -> Path:
    return settings.DATA_DIR / "meaning"


def commit_file() -> Path:
    return folder() / "commit.json"


def read_commit() -> Commit | None:
    try:
        return Commit.model_validate_json(commit_file().read_bytes())
    except (OSError, ValidationError):
        return None


def quantized(vectors: Vectors) -> tuple[NDArray[np.int8], Vectors]:
    """Each vector in bytes, and what to multiply them by."""
    scales = np.abs(vectors).max(axis=1) / 127
    return np.rint(vectors / scales[:, None]).astype(np.int8), scales


def latest(records: Records) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """The ids in order, and the place of each one's last record."""
    ids, from_the_end = np.unique(records["id"][::-1], return_index=True)
    return ids, len(records) - 1 - from_the_end


class VectorWriter:
    """Only the holder of the embedder's lock may have one."""

    def __init__(self, commit: Commit, records: Records) -> None:
        self.commit = commit
        self.fingerprints = dict(zip(records["id"].tolist(), records["fingerprint"].tolist(), strict=True))

    @classmethod
    def open(cls, model: str, wanted_ids: Collection[int]) -> Self:
        """Go on with the last file. Start a new one if that is damaged, another model's, or holds much waste."""
        folder().mkdir(exist_ok=True)
        commit = read_commit()
        records = _checked_records(commit) if commit and commit.model == model else _none()
        ids, places = latest(records)
        kept = places[np.isin(ids, list(wanted_ids))]
        if commit and len(kept) > len(records) * (1 - MOST_WASTE):
            return cls(commit, records)
        writer = cls(Commit(model=model, file=f"{secrets.token_hex(8)}.vectors"), _none())
        (folder() / writer.commit.file).touch()
        if len(kept):
            writer._write(records[kept])
        return writer

    def add(self, fingerprints: dict[int, int], vectors: Vectors) -> None:
        records = np.empty(len(vectors), _layout(vectors.shape[1]))
        records["id"], records["fingerprint"] = list(fingerprints), list(fingerprints.values())
        records["vector"], records["scale"] = quantized(vectors)
        self._write(records)

    def publish(self, **changes: Any) -> None:
        self.commit = self.commit.model_copy(update=changes)
        draft = folder() / "draft"
        draft.write_text(self.commit.model_dump_json())
        draft.replace(commit_file())
        for file in folder().glob("*.vectors"):
            if file.name != self.commit.file:
                file.unlink()

    def is_in_place(self) -> bool:
        return (folder() / self.commit.file).exists() and commit_file().exists()

    def _write(self, records: Records) -> None:
        commit = self.commit
        with (folder() / commit.file).open("r+b") as file:
            file.seek(commit.count * records.itemsize)
            file.write(records.view(np.uint8).data)
        commit.dimensions = records["vector"].shape[1]
        commit.count += len(records)
        commit.checksum = zlib.crc32(records.view(np.uint8).data, commit.checksum)
        self.fingerprints.update(zip(records["id"].tolist(), records["fingerprint"].tolist(), strict=True))


def _checked_records(commit: Commit) -> Records:
    try:
        records = commit.records()
    except (OSError, ValueError):
        return _none()
    return records if zlib.crc32(records.view(np.uint8).data) == commit.checksum else _none()


def _layout(dimensions: int) -> np.dtype[np.void]:
    return np.dtype([("id", "i8"), ("fingerprint", "i8"), ("scale", "f4"), ("vector", "i1", (dimensions,))])


def _none() -> Records:
    return np.empty(0, _layout(0))
