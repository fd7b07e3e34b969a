"""The whole values that filters look up. An event is indexed under the same keys that a query asks for."""

from events import places
from events.search.text.analysis import fold, words_of

FREE = "free"
HAS_A_CURRENCY = "has-a-currency"
FEATURED = "featured"
STEP_FREE = "step-free"
ONLINE = "online"
IN_PERSON = "in-person"


def tag(name: str) -> str:
    return f"tag:{fold(name)}"


def language(code: str) -> str:
    return f"language:{fold(code).replace('_', '-').partition('-')[0]}"


def written_in(language: str | None) -> str:
    """None stands for English, and for every language with no stemmer."""
    return f"written-in:{language or ''}"


def currency(code: str) -> str:
    return f"currency:{code}"


def country(code: str) -> str:
    return f"country:{code}"


def region(key: str) -> str:
    return f"region:{key}"


def city(geoname_id: int) -> str:
    return f"city:{geoname_id}"


def named(kind: str, name: str) -> str:
    """A city, region, venue or organiser, by the name that an event gives it."""
    return f"{kind}={places.fold(name).removeprefix('the ') or fold(name)}"


def name_parts(kind: str, name: str) -> list[str]:
    return [f"{kind}~{word}" for word in words_of(name)]
