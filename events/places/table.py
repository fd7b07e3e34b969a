"""A read-only file that maps text keys to JSON records, and is searched in place through a memory map.

It holds a count, that many sorted key hashes, the offset of the record for each, and then the records, one a line.
"""

import mmap
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import IO, Any

import orjson


def key_hash(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=8).digest())


def write_table(entries: Iterable[tuple[object, Iterable[int]]], file: IO[bytes]) -> None:
    """Store records, each under the hashes of its keys. Those that share a key keep their order."""
    import numpy as np  # Readers do without it.

    hashes, offsets, lines = array("Q"), array("I"), bytearray()
    for record, record_hashes in entries:
        for hashed in record_hashes:
            hashes.append(hashed)
            offsets.append(len(lines))
        lines += orjson.dumps(record, default=tuple, option=orjson.OPT_APPEND_NEWLINE)
    order = np.argsort(hashes, kind="stable")
    file.write(array("Q", [len(hashes)]))
    file.write(np.asarray(hashes)[order].tobytes())
    file.write(np.asarray(offsets)[order].tobytes())
    file.write(lines)


class Table:
    def __init__(self, file: IO[bytes]) -> None:
        self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        view = memoryview(self._map)
        count = view[:8].cast("Q")[0]
        self._lines_start = 8 + 12 * count
        self._hashes = view[8 : 8 + 8 * count].cast("Q")
        self._offsets = view[8 + 8 * count : self._lines_start].cast("I")

    def __contains__(self, key: str) -> bool:
        return any(self._starts(key))

    def get(self, key: str) -> list[Any]:
        return [orjson.loads(self._map[start : self._map.find(b"\n", start)]) for start in self._starts(key)]

    def _starts(self, key: str) -> Iterator[int]:
        hashed = key_hash(key)
        place = bisect_left(self._hashes, hashed)
        while place < len(self._hashes) and self._hashes[place] == hashed:
            yield self._lines_start + self._offsets[place]
            place += 1
