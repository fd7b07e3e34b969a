import pickle
from collections.abc import Iterator
from dataclasses import fields
from operator import attrgetter
from typing import IO

from events.importing.record import Content, Record

_NAMES = [each.name for each in fields(Record) if each.name != "content"]
_values = attrgetter(*_NAMES)


class Spool:
    """Records that wait on disk for the end of their file. Their JSON is quicker to store than their content."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._batches = file, 0

    def add(self, records: list[Record]) -> None:
        if records:
            pickle.dump(
                [_values(record if record.json else record.hold(record.content)) for record in records], self._file
            )
            self._batches += 1

    def batches(self) -> Iterator[list[Record]]:
        self._file.seek(0)
        for _number in range(self._batches):
            rows = (dict(zip(_NAMES, values, strict=True)) for values in pickle.load(self._file))
            yield [Record(content=Content.from_json(row["json"]), **row) for row in rows]
