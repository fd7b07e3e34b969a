from typing import NamedTuple


class Region(NamedTuple):
    """A state, province or nation within a country. Its key is its ISO 3166-2 code."""

    key: str
    name: str
    country: str


class City(NamedTuple):
    """A city, town or district. Its id can change with an upgrade, so store its name instead."""

    id: int
    name: str
    country: str
    region: Region | None
    latitude: float
    longitude: float
    time_zone: str
    population: int
    parent_id: int | None
    """The city of which it is a district."""


class Located(NamedTuple):
    """What is known of a place. `country` is an ISO code, or empty."""

    city: City | None
    region: Region | None
    country: str
    time_zone: str | None
