"""What the index holds for an event.

A document is a run of an event's dates that share a title and a venue, so most events are one document. An event's
documents lie next to each other, and its dates are in order of their start.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from events.search.index.arrays import Ints

BREAK = " \0 "
"""Separates the values of one text field, so that no phrase runs across them. PostgreSQL's text cannot hold it."""

ALL_DAY = -1
UNKNOWN_PRICE = 2**63 - 1
_MINUTES_BEFORE_1970 = 520_000_000
LABEL_KINDS = ("tags", "aliases", "cities", "countries", "places", "venues", "venue_aliases", "organisers", "names")

DOCUMENT_COLUMNS = np.dtype(
    [
        ("event", "i8"),
        ("title_key", "i8"),
        ("title_as_typed", "i8"),
        ("age_min", "i2"),
        ("age_max", "i2"),
        ("price", "i8"),  # The lowest, in hundredths, or UNKNOWN_PRICE.
        ("x", "f8"),
        ("y", "f8"),
        ("z", "f8"),
    ]
)
DATE_COLUMNS = np.dtype(
    [
        ("occurrence", "i8"),
        ("cancelled", "?"),
        ("first_day", "i4"),  # Local days, as ordinals.
        ("last_day", "i4"),
        ("clock", "i4"),  # The local start in seconds after midnight, or ALL_DAY.
        ("over_at", "i8"),  # Unix time.
        ("begins", "i4"),  # These three are in `minutes`.
        ("first_day_ends", "i4"),
        ("last_day_ends", "i4"),
        ("is_run", "?"),  # It lasts several days, which a night that passes midnight does not.
        ("has_no_wall_clock", "?"),  # It has a time but is only online, so the visitor's clock may be used.
        ("has_end_time", "?"),
    ]
)


def minutes(unix_time: float) -> int:
    """Counted from the tenth century, so that every date fits in 31 bits beside a score."""
    return int(unix_time // 60) + _MINUTES_BEFORE_1970


def unix_times(minutes: Ints) -> Ints:
    return (minutes.astype(np.int64) - _MINUTES_BEFORE_1970) * 60


class Date(NamedTuple):
    columns: tuple[int, ...]
    row: bytes
    """The part of a result row that differs by date, as the opening of a JSON object."""


class Document(NamedTuple):
    text: tuple[str, str, str, str]
    """Title, tags, place and description."""
    language: str | None
    """What it is written in, unless that is English or has no stemmer."""
    keys: Sequence[str]
    labels: Sequence[tuple[str, str]]
    """Kinds and names, for facets, the vocabulary and suggestions."""
    columns: tuple[float, ...]
    row: bytes
    """The rest of a result row, without the JSON object's braces."""
    dates: list[Date]
