"""Finds a venue whose name the visitor has translated, by its meaning."""

from contextlib import suppress
from functools import lru_cache
from heapq import nlargest

from chat.builtin.catalogue import Catalogue
from chat.builtin.languages import ENGLISH
from chat.builtin.languages.words import is_han
from chat.builtin.reading.request import Request
from events.places import find_cities
from events.search import meaning_is_ready
from eventsite.lib import encoder

# Only the best-known venues have names in other languages.
MAX_VENUES = 48
MAX_PHRASES = 3
LENGTHS = range(5, 60)
SAME_NAME = 0.87
HAN_PLACE = 3


def with_the_venue_translated(request: Request, catalogue: Catalogue) -> str | None:
    """The message with the catalogue's name for a venue in place of the visitor's, if it has one."""
    if request.language is ENGLISH or request.arguments.keys() & {"places", "near"} or not meaning_is_ready():
        return None
    roles = ["topic"] * bool(request.keywords) + ["place"] * request.is_doubtful
    said = dict.fromkeys([request.wording, *(text for text, role in request.parts if role in roles)] if roles else [])
    phrases = [text for text in said if len(text) in LENGTHS and text in request.text and _is_a_name(text)]
    counts = catalogue.names.venues
    venues = tuple(sorted(name for name in nlargest(MAX_VENUES, counts, key=counts.__getitem__) if " " in name))
    with suppress(encoder.Unavailable):
        for phrase in phrases[:MAX_PHRASES] if venues else ():
            cosines = _vectors(venues, encoder.status().model) @ encoder.encode([_with_its_place_in_latin(phrase)])[0]
            if cosines.max() >= SAME_NAME:
                return request.text.replace(phrase, f" {venues[cosines.argmax()]} ")
    return None


def _is_a_name(text: str) -> bool:
    """ "Musée d'art" is any art museum. A script without capitals cannot show the difference."""
    return not text[1:].islower() and (" " in text or is_han(text[0]))


def _with_its_place_in_latin(phrase: str) -> str:
    """The model hardly knows places by their Chinese names, but the gazetteer does."""
    for start in range(len(phrase) - HAN_PLACE + 1):
        name = phrase[start : start + HAN_PLACE]
        if all(map(is_han, name)) and (cities := find_cities(name)):
            return phrase.replace(name, f" {cities[0].name} ").strip()
    return phrase


@lru_cache(maxsize=1)
def _vectors(venues: tuple[str, ...], model: str) -> encoder.Vectors:
    return encoder.encode(list(venues))
