"""What one row and one earlier row suggest about being versions of each other."""

from enum import Enum, auto

from events.importing.identity.origins import has_commonplace_id, has_random_id, has_serial_number, has_uid
from events.importing.identity.sketch import Sketch, are_alike, is_respelling
from events.importing.record import Record
from events.places import fold

_ROW_NUMBER_DIGITS = 2


class Sign(Enum):
    """The strongest first."""

    SAME = auto()
    RESPELT = auto()
    """All is the same but the spelling of the place, or the site that it links to."""
    NEAR = auto()
    ELSEWHERE = auto()
    """The title and start are the same, at another venue of the town or under another organiser."""
    OTHER_DAY = auto()
    ONLY_ID = auto()


def sign_of(record: Record, new: Sketch, old: Sketch) -> Sign | None:
    has_id = new.key is not None and new.key == old.key
    if has_id and (has_random_id(record) or (has_uid(record) and is_same_entry(record, new, old))):
        return Sign.SAME
    if not new.facts.is_apart_from(old.facts):
        if has_id and has_serial_number(record) and (new.title, new.town) == (old.title, old.town):
            return Sign.SAME
        is_there = new.day == old.day and (new.place == old.place or not any(new.place))
        if record.is_private and is_there and (has_id or new.title == old.title):
            return Sign.SAME  # Better to withdraw it than to stop and leave it published.
        if sign := _likeness(new, old, has_id):
            return sign
    elif (new.title, new.start) == (old.title, old.start) and (sign := _despite_facts(record, new, old, has_id)):
        return sign
    return Sign.ONLY_ID if has_id else None


def _despite_facts(record: Record, new: Sketch, old: Sketch, has_id: bool) -> Sign | None:
    """For two of one title and start that disagree in a fact. It may be that fact which was mended."""
    if new.town != old.town or new.facts.place.country != old.facts.place.country:
        return None
    if has_id and len(record.source_id) > _ROW_NUMBER_DIGITS:
        return Sign.NEAR
    if new.venue != old.venue:
        return None
    if not new.facts.is_anothers(old.facts):
        return Sign.NEAR if has_id else None
    if is_respelling(fold(new.facts.organiser), fold(old.facts.organiser)):
        return Sign.NEAR
    return Sign.ELSEWHERE if new.venue else None


def is_same_entry(record: Record, new: Sketch, old: Sketch) -> bool:
    """For two with one UID, which is believed the more readily the less commonplace it is."""
    if new.facts.is_anothers(old.facts):
        return False
    if record.amends or record.is_private:
        return record.amends or new.day == old.day or not has_commonplace_id(record)
    if has_commonplace_id(record) and not record.content.revision:
        return (new.title == old.title) + (new.start == old.start) + (new.place == old.place) >= 2
    return are_alike(new.title, old.title) or new.start == old.start or bool(new.venue and new.venue == old.venue)


def _likeness(new: Sketch, old: Sketch, has_id: bool) -> Sign | None:
    if new.place != old.place:
        return _likeness_of_places(new, old, has_id) if (new.title, new.start) == (old.title, old.start) else None
    if new.title != old.title:
        if new.start == old.start and (has_id or new.venue) and are_alike(new.title, old.title):
            return Sign.SAME if has_id else Sign.NEAR
        return Sign.NEAR if has_id and new.start == old.start else None
    if new.day != old.day:
        return Sign.OTHER_DAY
    if not has_id and (new.start != old.start or new.facts.ends_otherwise(old.facts)):
        return Sign.NEAR
    return Sign.RESPELT if not has_id and new.site and old.site and new.site != old.site else Sign.SAME


def _likeness_of_places(new: Sketch, old: Sketch, has_id: bool) -> Sign | None:
    if has_id and not (any(new.place) and any(old.place)):
        return Sign.SAME
    if is_respelling(" ".join(new.place), " ".join(old.place)) and is_respelling(new.venue or "-", old.venue or "-"):
        return Sign.RESPELT
    is_in_town = new.town == old.town or not (new.town and old.town)
    words, others = set(new.venue.split()), set(old.venue.split())
    if is_in_town and (words <= others or others <= words):
        return Sign.RESPELT if has_id else Sign.NEAR
    # Many towns have a Town Hall, so one venue's name counts only if the town may have been respelt.
    return Sign.ELSEWHERE if is_in_town or (new.venue == old.venue != "" and are_alike(new.town, old.town)) else None
