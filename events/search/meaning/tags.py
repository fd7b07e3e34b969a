"""The site's own tags, which extend the library of concepts: a name or an alias is a way to ask for its tag."""

from functools import lru_cache

import numpy as np

from events.search.meaning.library import Concept, Concepts
from events.search.meaning.names import NAMED_BONUS, NameFinder, whole
from events.search.meaning.texts import name_id
from events.search.meaning.vectors import StoredVectors
from eventsite.lib.encoder import Vectors

LEAST_LIKENESS = 0.65
MOST_CHOSEN = 4


class SiteTags:
    def __init__(self, stored: StoredVectors, general: Concepts) -> None:
        names = [(name, tag[0]) for tag in stored.commit.tags for name in tag]
        places = stored.places(np.array([name_id(name) for name, _ in names], np.int64))
        names = [pair for pair, place in zip(names, places, strict=True) if place >= 0]
        self._general, self._names_and_tags = general, names
        self._vectors = stored.at(places[places >= 0])
        self._finder = NameFinder([whole(name)] for name, _ in names)

    def likenesses(self, vector: Vectors, text: str, asked: Concept) -> dict[str, float]:
        """Of the few tags that a text is much like, each by the nearest of its names."""
        if not self._names_and_tags:
            return {}
        values = self._vectors @ vector
        values[self._finder.named_in(text)] += NAMED_BONUS
        rising = values.argsort()[-MOST_CHOSEN:].tolist()
        return {
            self._names_and_tags[number][1]: float(values[number])
            for number in rising
            if values[number] > LEAST_LIKENESS and not self._is_broader(number, asked)
        }

    def _is_broader(self, number: int, asked: Concept) -> bool:
        """The tag Music is much like "classical music", but is no sign that an event is classical."""
        concepts = self._general.nearest(self._vectors[number], self._names_and_tags[number][0])
        return asked.key in max(concepts, key=lambda each: each.value).concept.includes


site_tags = lru_cache(maxsize=1)(SiteTags)
