"""What the encoder's process and the others say to each other, over a Unix socket in a private folder.

A request is a list of texts, as a line of JSON. The reply is the status as a line of JSON, and then the vectors if
there are any. A connection carries one of each.
"""

import dataclasses
import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from eventsite.lib.encoder.states import State, Status, Vectors

ADDRESS_VARIABLE = "EVENTSITE_ENCODER_SOCKET"


@contextmanager
def shared_between_processes() -> Iterator[None]:
    """Processes that start in here ask one encoder, and load no model of their own."""
    with tempfile.TemporaryDirectory(prefix="eventsite-encoder-") as folder:
        os.environ[ADDRESS_VARIABLE] = f"{folder}/socket"
        yield


def address() -> str | None:
    return os.environ.get(ADDRESS_VARIABLE)


def request(texts: Sequence[str]) -> bytes:
    return json.dumps(list(texts)).encode() + b"\n"


def reply(status: Status, vectors: Vectors | None) -> bytes:
    return json.dumps(dataclasses.asdict(status)).encode() + b"\n" + (b"" if vectors is None else vectors.tobytes())


def read_reply(data: bytes) -> tuple[Status, Vectors]:
    """The vectors come end to end."""
    line, _, numbers = data.partition(b"\n")
    fields = json.loads(line)
    return Status(**fields | {"state": State(fields["state"])}), np.frombuffer(numbers, np.float32)
