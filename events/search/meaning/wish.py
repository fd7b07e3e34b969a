"""What an `about` text asks for: its telling words, its vector, and the concepts nearest to it."""

import asyncio
import heapq
from collections import OrderedDict
from contextlib import suppress
from math import exp
from typing import NamedTuple

from events.search.meaning import library, vectors
from events.search.meaning.keywords import Keywords, keywords_of
from events.search.meaning.library import Concept
from events.search.meaning.tags import site_tags
from events.search.meaning.vectors import StoredVectors
from eventsite.lib import encoder
from eventsite.lib.encoder import Vectors

TEXTS_REMEMBERED = 1024
CONCEPTS_CHOSEN = 4
TEMPERATURE = 0.06  # A concept that is less alike by this much gets about a third of the weight.

_encoded: OrderedDict[tuple[str, str], Vectors] = OrderedDict()


class Sense(NamedTuple):
    vectors: StoredVectors
    own: Vectors
    listing: Vectors
    """Of an event that is typical of the concepts."""
    any_listing: Vectors
    """The mean of all listings. An event that lies near it is a little like every wish."""
    concepts: list[tuple[Concept, float]]
    """With weights that add up to 1."""
    tags: dict[str, float]
    """Its likeness to each of the site's tags that it is much like."""
    likeness: float
    """To the nearest concept or tag."""
    unrelated: float
    """Its likeness to what asks for no event at all."""


class Wish(NamedTuple):
    keywords: Keywords
    sense: Sense | None
    """None when only the words can be used."""


def meaning_is_ready() -> bool:
    """Whether `about` goes by meaning just now. In a web worker, the first call sets the concepts loading."""
    return library.general_concepts() is not None and vectors.current() is not None


async def prepare(text: str) -> None:
    gist = keywords_of(text).gist
    if (key := (encoder.status().model, gist)) not in _encoded:
        with suppress(encoder.Unavailable):
            _remember(key, await encoder.aencode([gist]))


def read(text: str) -> Wish:
    keywords = keywords_of(text)
    return Wish(keywords, _sense(keywords))


def _sense(keywords: Keywords) -> Sense | None:
    general, stored = library.general_concepts(), vectors.current()
    if not general or not stored or (vector := _vector(keywords.gist)) is None:
        return None
    chosen = heapq.nlargest(CONCEPTS_CHOSEN, general.nearest(vector, keywords.said), key=lambda each: each.value)
    shares = [exp((each.value - chosen[0].value) / TEMPERATURE) for each in chosen]
    weighted = [(each, share / sum(shares)) for each, share in zip(chosen, shares, strict=True)]
    tags = site_tags(stored, general).likenesses(vector, keywords.said, chosen[0].concept)
    return Sense(
        vectors=stored,
        own=vector,
        listing=sum((weight * each.listing for each, weight in weighted), 0 * vector),
        any_listing=general.any_listing,
        concepts=[(each.concept, weight) for each, weight in weighted],
        tags=tags,
        likeness=max([chosen[0].value, *tags.values()]),
        unrelated=library.likeness_to_unrelated(vector),
    )


def _vector(text: str) -> Vectors | None:
    """An event loop must not wait for the encoder, so it gets only what `prepare` has fetched."""
    key = encoder.status().model, text
    if key not in _encoded and not _is_on_an_event_loop():
        with suppress(encoder.Unavailable):
            _remember(key, encoder.encode([text]))
    return _encoded.get(key)


def _remember(key: tuple[str, str], rows: Vectors) -> None:
    _encoded[key] = rows[0]
    if len(_encoded) > TEXTS_REMEMBERED:
        _encoded.popitem(last=False)


def _is_on_an_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
