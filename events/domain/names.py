"""When two names mean one tag, organiser or venue."""

import re
from typing import Protocol

from events.places import fold


class Addressed(Protocol):
    @property
    def street(self) -> str: ...
    @property
    def postcode(self) -> str: ...
    @property
    def country(self) -> str: ...


def name_key(name: str) -> str:
    """Names that PostgreSQL's `lower` makes equal must be equal here. It takes the dot off İ, and Python does not."""
    return name.replace("İ", "i").casefold()


def venue_key(name: str, city: str) -> tuple[str, str]:
    return fold(name) or name, fold(city)


def may_be_same_venue(one: Addressed, other: Addressed) -> bool:
    """For two of one `venue_key`. Streets are spelt in many ways, so they are told apart by their numbers."""
    if one.country and other.country and one.country != other.country:
        return False
    if not one.street or not other.street or fold(one.street) == fold(other.street):
        return True
    numbers = [re.findall(r"\d+", place.street)[:1] for place in (one, other)]
    return bool(numbers[0] and numbers[0] == numbers[1]) or bool(one.postcode and one.postcode == other.postcode)
