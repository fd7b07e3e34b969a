"""What the assistant knows of this site's events. It all comes from the search index."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract, extractOne

from chat.builtin.languages.kinds import KIND_OF_WORD, Kind, mentions, term_of, terms_of
from events.places import names_no_place
from events.search import SearchQuery, SearchResult, Vocabulary, count_word, search, vocabulary

SHORTEST_MISSPELT = 7
SHORTEST_LOOSE_NAME = 13
SHORTEST_BEGINNING = 4
MAX_NAME = 120

_NAME_PARTS = re.compile(r"[,(:|]| [-–] ")


class Catalogue:
    def __init__(self, names: Vocabulary) -> None:
        self.names = names
        spellings = names.tag_aliases | {tag: tag for tag in reversed(names.tags)}
        # A tag such as "Family/Children" answers to either half, unless another tag has that name.
        halves = {half: tag for spelling, tag in spellings.items() if "/" in spelling for half in spelling.split("/")}
        halves = {half: tag for half, tag in halves.items() if term_of(half) in KIND_OF_WORD}
        self.tags = {term_of(spelling): tag for spelling, tag in [*halves.items(), *spellings.items()]}
        self.cities = {term_of(city): city for city in reversed(names.cities)}

    def tag_for(self, kind: Kind) -> str | None:
        terms = map(term_of, [*kind.words, *kind.tags])
        return next((self.tags[each] for each in terms if each in self.tags), None)

    @cached_property
    def main_city(self) -> str:
        """The one that has most of the events, if any has."""
        counts = self.names.cities
        return next((city for city, count in counts.items() if 2 * count > sum(counts.values())), "")

    @cached_property
    def city_initials(self) -> dict[str, str]:
        return {initials: city for city in reversed(self.names.cities) if len(initials := _initials(city)) > 1}

    def city_cut_short(self, text: str) -> str | None:
        """The one city whose name begins with these letters, if they are no word."""
        cities = [city for name, city in self.cities.items() if name.startswith(term_of(text))]
        return cities[0] if len(cities) == 1 and len(text) >= SHORTEST_BEGINNING and not count_word(text) else None

    @cached_property
    def venue_initials(self) -> dict[str, str]:
        venues = reversed(self.names.venues)
        return {initials: venue for venue in venues if len(initials := _initials(venue)) > 2}

    def venues_called(self, text: str) -> list[str]:
        """Those whose name or alias has all the words, or these initials. The commonest is first."""
        terms = [self._as_venues_spell_it(each) for each in terms_of(text) if each != "the"]
        found = set.intersection(*(self._venues_by_term.get(each, set()) for each in terms)) if terms else set()
        found = {venue for venue in found if _has_in_order(venue, terms)} or found
        found |= {venue for name in self._names_near(terms) for venue in self._venues_by_name[name]}
        spelt_out = self.venue_initials.get(text.lower())
        if spelt_out and spelt_out.lower() != text.lower():
            found |= {spelt_out, *self.venues_called(_NAME_PARTS.split(spelt_out)[0])}
        return sorted(found, key=lambda venue: (-self.names.venues.get(venue, 0), venue))

    def _as_venues_spell_it(self, term: str) -> str:
        if len(term) < SHORTEST_MISSPELT or term in self._venues_by_term or count_word(term):
            return term
        near = extractOne(term, self._venues_by_term.keys(), scorer=OSA.distance, score_cutoff=1)
        return near[0] if near else term

    @cached_property
    def _venue_spellings(self) -> dict[str, str]:
        return self.names.venue_aliases | {venue: venue for venue in self.names.venues}

    def is_a_venue(self, terms: tuple[str, ...], *, loosely: bool = False) -> bool:
        """Whether they are a whole name. Taken loosely, a long one may have a slip in it."""
        return " ".join(terms) in self._venues_by_name or (loosely and bool(self._names_near(terms)))

    def _names_near(self, terms: Sequence[str]) -> list[str]:
        if len(terms) < 2 or len(name := " ".join(terms)) < SHORTEST_LOOSE_NAME:
            return []
        names = self._names_by_first_term.get(terms[0], [])
        return [near for near, *_ in extract(name, names, scorer=OSA.distance, score_cutoff=1)] if names else []

    @cached_property
    def _names_by_first_term(self) -> dict[str, list[str]]:
        return {first: [*names] for first, names in groupby(sorted(self._venues_by_name), lambda name: name.split()[0])}

    @cached_property
    def _venues_by_name(self) -> dict[str, set[str]]:
        """By the terms of each alias and name, and of the parts of one such as "Great Hall, Town Museum"."""
        venues = defaultdict(set)
        for spelling, venue in self._venue_spellings.items():
            for terms in _whole_names(spelling):
                venues[" ".join(terms)].add(venue)
        return dict(venues)

    @cached_property
    def _venues_by_term(self) -> dict[str, set[str]]:
        venues = defaultdict(set)
        for spelling, venue in self._venue_spellings.items():
            terms = terms_of(spelling)
            for each in [*terms, *map("".join, pairwise(terms))]:  # People write Brick Works as one word.
                venues[each].add(venue)
        return dict(venues)


def _has_in_order(venue: str, terms: list[str]) -> bool:
    """With one word at most between two of them."""
    return bool(re.search(r" ?(?:\S+ )?".join(map(re.escape, terms)), " ".join(terms_of(venue))))


@lru_cache(maxsize=50_000)
def _whole_names(venue: str) -> list[tuple[str, ...]]:
    parts = (terms_of(part) for part in [venue, *_NAME_PARTS.split(venue)] if not names_no_place(part))
    return [terms[terms[0] == "the" :] for terms in parts if terms]


@lru_cache(maxsize=50_000)
def _initials(name: str) -> str:
    words = _NAME_PARTS.split(name)[0].removeprefix("The ").split()
    return "".join(word[0] for word in words if word[0].isupper()).lower()


_catalogue_of = lru_cache(maxsize=1)(Catalogue)


def catalogue() -> Catalogue:
    return _catalogue_of(vocabulary())


def ever(limit: int = 0, **conditions: object) -> SearchResult:
    """Look a name up as it was typed, in past events too."""
    query = SearchQuery.model_validate({"date_from": date.min, "limit": limit, **conditions})
    return search(query, correct_spelling=False)


def is_in_a_title(words: str) -> bool:
    """The search alone would take "Mind the Gap" for mindfulness."""
    return any(mentions(row["title"], words) for row in ever(limit=10, search=words[:MAX_NAME])["events"])
