"""What a search returns. These are plain dictionaries, ready for JSON, and they describe the API's replies."""

from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from events.domain.prices import PriceInfo


class EventRow(TypedDict):
    id: int
    occurrence_id: int
    title: str
    summary: str
    start: str
    end: str | None
    all_day: bool
    time_zone: str
    status: Literal["scheduled", "postponed", "cancelled"]
    venue: str | None
    locality: str | None
    country: str | None
    tags: list[str]
    more_dates: int
    attendance: Literal["in_person", "online", "both"]
    price: PriceInfo
    sold_out: bool
    step_free: NotRequired[bool]
    featured: NotRequired[bool]
    distance_km: NotRequired[float]


class FacetCount(TypedDict):
    value: str
    count: int


class Facets(TypedDict):
    tags: list[FacetCount]
    cities: list[FacetCount]
    countries: list[FacetCount]
    months: list[FacetCount]


class About(TypedDict):
    by: Literal["meaning", "words"]
    """`words` while the model is off or not ready."""
    suits: bool
    """Whether any event suits."""
    confidence: float
    """From 0 to 1, that the best event suits. It does from 0.5."""


class SearchResult(TypedDict):
    total: int
    events: list[EventRow]
    searched_for: NotRequired[str]
    """The words after their spelling was corrected; present only then."""
    corrected_places: NotRequired[dict[str, str]]
    """Each mistyped place with the name that replaced it; present only then."""
    about: NotRequired[About]
    """How `about` was answered; present only with it."""
    facets: NotRequired[Facets]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The names that published events use, each with its number of events, commonest first."""

    tags: dict[str, int]
    tag_aliases: dict[str, str]
    """An alias, and the name of its tag."""
    cities: dict[str, int]
    countries: dict[str, int]
    venues: dict[str, int]
    venue_aliases: dict[str, str]
    """An alias, and the name of its venue."""
    organisers: dict[str, int]
