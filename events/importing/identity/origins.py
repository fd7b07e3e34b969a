"""What sources said before, without the cost of model instances."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from events.importing.bulk import array, query
from events.importing.record import Content, Record

_SELECT = """
    SELECT origin.event_id, event.organiser_id, origin.id, origin.source_id, key, fingerprint, digest,
           withdrawn OR has_left, has_left, is_guest, clashes <> '', event.id IS NULL
    FROM events_origin AS origin LEFT JOIN events_event AS event ON event.id = origin.event_id
    WHERE {}
"""
_UUID = r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"
_SCRAMBLE = r"(?<![0-9a-z])(?=(?:[0-9a-z]*?[0-9][a-z]){3})[0-9a-z]{20}"
_DISTINCTIVE_ID = re.compile(r"^(?!\d\d?@).+@.+\.|://|\d{5}")
_SERIAL_NUMBER = re.compile(r"\d{5}(?<!00\d)(?<!00\d\d)$")
_RANDOM_ID = re.compile(f"{_UUID}|{_SCRAMBLE}", re.IGNORECASE)


class Match(NamedTuple):
    """An event, and the origin through which a row speaks of it, if there is one yet."""

    event_id: int
    organiser_id: int | None = None
    origin_id: int | None = None
    source_id: int | None = None
    key: int | None = None
    fingerprint: int = 0
    digest: int | None = None
    was_away: bool = False
    """Its row had left or turned private."""
    has_left: bool = False
    is_guest: bool = True
    has_clashes: bool = False
    is_deleted: bool = False

    def is_as_before(self, record: Record) -> bool:
        return self.digest == record.digest and self.key == record.key and not self.was_away

    def without_origin(self) -> "Match":
        return Match(self.event_id, self.organiser_id, is_deleted=self.is_deleted)


def origins_where(condition: str, *params: Any) -> list[Match]:
    return list(map(Match._make, query(_SELECT.format(condition), *params)))


def origins_like(records: list[Record]) -> list[Match]:
    """Those of any source with the id of one of the records, or its title, start and place."""
    return origins_where(
        "fingerprint = ANY(%s::bigint[]) OR key = ANY(%s::bigint[])",
        array(record.fingerprint for record in records if record.fingerprint),
        array(record.key for record in records if record.key is not None),
    )


def contents_of(matches: Iterable[Match]) -> dict[int | None, Content]:
    """By the origin's id."""
    ids = array(match.origin_id for match in matches if match.origin_id)
    rows = query("SELECT id, content FROM events_origin WHERE id = ANY(%s::bigint[])", ids)
    return {pk: Content.from_json(content) for pk, content in rows}


def has_random_id(record: Record) -> bool:
    """The kind that two sources share only when they mean the same event."""
    return bool(record.uid or _RANDOM_ID.search(record.source_id))


def has_uid(record: Record) -> bool:
    """A calendar's UID, or the like. It is meant to be unique in the world, though a bare number cannot be."""
    its_id = record.source_id
    return "@" in its_id or "://" in its_id or (record.is_of_calendar and not its_id.isdecimal())


def has_serial_number(record: Record) -> bool:
    """Such as a database's 48213. Each week's file may count from 1 or 10001, but not from there."""
    return bool(_SERIAL_NUMBER.search(record.source_id))


def has_commonplace_id(record: Record) -> bool:
    """Such as "1@localhost" or "yoga", which two programs may well both give out."""
    return not _DISTINCTIVE_ID.search(record.source_id)
