"""Small array idioms that both the writer and the reader use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]


def ranges(starts: Ints, counts: Ints) -> Ints:
    """The numbers of every `range(start, start + count)`, end to end."""
    ends = counts.cumsum()
    numbers: Ints = (starts - ends + counts).repeat(counts)
    numbers += np.arange(len(numbers))
    return numbers


def run_starts(*columns: Ints) -> Ints:
    """Where any of the columns differs from the row before."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts.nonzero()[0]


def offsets(lengths: list[int] | Ints) -> Ints:
    """Where each of several things starts when they are laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
