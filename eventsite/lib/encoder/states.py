import hashlib
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

KEY_BYTES = 16


class State(StrEnum):
    OFF = "off"
    LOADING = "loading"
    DOWNLOADING = "downloading"
    CONVERTING = "converting"
    FAILED = "failed"
    READY = "ready"


@dataclass(frozen=True)
class Status:
    state: State
    percent: int = 0
    """Of the download."""
    fault: str = ""
    model: str = ""
    """A hash of the model's files, once it is ready. Vectors of different models cannot be compared."""

    def key_of(self, text: str) -> bytes:
        """What to keep the text's vector under."""
        return hashlib.sha256(f"{self.model}\n{text}".encode(errors="replace")).digest()[:KEY_BYTES]


class Unavailable(Exception):
    """The model is off, or not ready."""


class Busy(Unavailable):
    """Too many texts are waiting for the model already."""


class UnusableModel(Exception):
    """The model cannot be had, or cannot be run. The message says why."""
