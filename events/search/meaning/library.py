"""The concepts that a visitor may want, as the folder `concepts` describes them."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from events.search.index.arrays import offsets
from events.search.meaning.keywords import english_gists, keywords_of
from events.search.meaning.names import NAMED_BONUS, IdiomFinder, NameFinder, inflected, whole
from events.search.text.analysis import words_of
from events.search.text.syntax import Phrase
from eventsite.lib import encoder
from eventsite.lib.encoder import Vectors

FOLDER = Path(__file__).with_name("concepts")
UNRELATED = Path(__file__).with_name("unrelated.txt")
CLOSELY_COMPARED = 8
ALL_ASKS, BEST_ASK = 0.7, 0.3


class Concept(NamedTuple):
    key: str
    includes: tuple[str, ...]
    """The keys of narrower concepts."""
    asks: tuple[str, ...]
    """In English, cut down as a visitor's text is, and then the concept's names in other languages."""
    english_asks: int
    listings: tuple[str, ...]
    words: tuple[Phrase, ...]
    """Evidence that an event is of this kind."""
    narrower_words: tuple[Phrase, ...]
    names: tuple[str, ...]
    """Patterns that show that a visitor wants it."""

    @property
    def foreign_words(self) -> tuple[Phrase, ...]:
        return _phrases(self.asks[self.english_asks :])


class Likeness(NamedTuple):
    value: float
    concept: Concept
    listing: Vectors
    """Of a typical event."""


class Concepts:
    def __init__(self, concepts: Sequence[Concept], asks: Vectors, listings: Vectors) -> None:
        """Each concept's vectors follow those of the one before."""
        self._concepts = concepts
        self._asks = _split(asks, [len(concept.asks) for concept in concepts])
        # The model misreads some bare foreign words, which would pull every centre towards the same few places.
        self._centres = _means([asks[: each.english_asks] for asks, each in zip(self._asks, concepts, strict=True)])
        self.listings = _means(_split(listings, [len(concept.listings) for concept in concepts]))
        self.any_listing: Vectors = self.listings.mean(axis=0)
        self._names = NameFinder(concept.names for concept in concepts)
        self._idioms = IdiomFinder(concept.asks[: concept.english_asks] for concept in concepts)

    def nearest(self, vector: Vectors, text: str) -> Iterator[Likeness]:
        """A text is like a concept if it is like its asks as a whole, like any one of them, or if it names it.

        An idiom from its asks counts as its name.
        """
        likeness = ALL_ASKS * (self._centres @ vector)
        hinted = self._idioms.hinted_by(phrase[0] for phrase in keywords_of(text).wanted)
        likeness[list({*self._names.named_in(text), *hinted})] += NAMED_BONUS
        for number in likeness.argsort()[-CLOSELY_COMPARED:].tolist():
            best_ask = BEST_ASK * max((self._asks[number] @ vector).tolist())
            yield Likeness(float(likeness[number]) + best_ask, self._concepts[number], self.listings[number])


@cache
def definitions() -> list[Concept]:
    themes = [tomllib.loads(file.read_text("utf-8")) for file in sorted(FOLDER.glob("*.toml"))]
    tables = {key: table for theme in themes for key, table in theme.items()}
    return [
        Concept(
            key=key,
            includes=tuple(table.get("includes", [])),
            asks=(*english_gists(table["asks"]), *table["names"]),
            english_asks=len(table["asks"]),
            listings=tuple(table["listings"]),
            words=_phrases(table["words"]),
            narrower_words=_phrases(word for each in table.get("includes", []) for word in tables[each]["words"][:2]),
            names=(*map(whole, [table["asks"][0], *table["words"]]), *map(inflected, table["names"])),
        )
        for key, table in tables.items()
    ]


def _phrases(texts: Iterable[str]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(tuple(words_of(text)) for text in texts))


def _texts() -> list[str]:
    concepts = definitions()
    return [*(ask for each in concepts for ask in each.asks), *(text for each in concepts for text in each.listings)]


def _unrelated_texts() -> list[str]:
    return [keywords_of(line).gist for line in UNRELATED.read_text("utf-8").splitlines()]


_VECTORS = encoder.FixedTexts("concepts", _texts)
_UNRELATED_VECTORS = encoder.FixedTexts("unrelated", _unrelated_texts)


def general_concepts() -> Concepts | None:
    """None until their vectors are loaded, which the first call sets going."""
    loaded = [each.vectors() is not None for each in (_VECTORS, _UNRELATED_VECTORS)]
    return _general_concepts(encoder.status().model) if all(loaded) else None


def likeness_to_unrelated(vector: Vectors) -> float:
    """To the nearest of the things that people type which ask for no event."""
    unrelated = _UNRELATED_VECTORS.vectors()
    return 0 if unrelated is None else float((unrelated @ vector).max())


@lru_cache(maxsize=1)
def _general_concepts(model: str) -> Concepts | None:
    if (vectors := _VECTORS.vectors()) is None:
        return None
    asks, listings = np.split(vectors, [sum(len(concept.asks) for concept in definitions())])
    return Concepts(definitions(), asks, listings)


def _split(vectors: Vectors, counts: list[int]) -> list[Vectors]:
    return np.split(vectors, offsets(counts)[1:-1])


def _means(groups: list[Vectors]) -> Vectors:
    sums: Vectors = np.array([group.sum(axis=0) for group in groups])
    sums /= np.linalg.norm(sums, axis=1, keepdims=True)
    return sums
