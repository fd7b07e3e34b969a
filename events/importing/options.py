from dataclasses import dataclass, field


@dataclass(frozen=True)
class Options:
    mapping: dict[str, str] = field(default_factory=dict)
    """Column names and their fields, where the usual names do not tell."""
    day_first: bool | None = None
    dry_run: bool = False
    skip_bad_rows: bool = False
    restore_deleted: bool = False
    organiser: str = ""
    """The name of one, for the events that have none."""
    only_organisers: frozenset[int] | None = None
    """If set, the events of all others are out of reach."""
    feed_source_id: int | None = None
    """If set, the file is all that this source now has, and its other events are withdrawn."""
    source: str = ""
    """The name of the source of which the file is a version, or the first. Without it or an id, the rows must show."""
    source_id: int | None = None
    same_events: dict[str, bool] = field(default_factory=dict)
    """The answers to a report's questions, by their keys."""
    all_same: bool | None = None
    """The answer to all its other questions."""
    withdraw_missing: bool = False
    """Events whose rows have left the source become drafts."""
    may_be_cut_short: bool = False
    """A feed's events are then not withdrawn."""
