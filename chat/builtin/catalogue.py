"""What the assistant knows of this site's events. It all comes from the search index."""

from datetime import date
from functools import lru_cache

from chat.builtin.lexicon import KIND_OF_WORD, Kind, term_of
from events.search import SearchQuery, SearchResult, Vocabulary, search, vocabulary

# The vocabulary is new after every change to an event, but nearly all its names are as before.
_term_of = lru_cache(maxsize=50_000)(term_of)


class Catalogue:
    def __init__(self, names: Vocabulary) -> None:
        spellings = names.tag_aliases | {tag: tag for tag in reversed(names.tags)}
        # A tag such as "Family/Children" answers to either half, unless another tag has that name.
        halves = {half: tag for spelling, tag in spellings.items() if "/" in spelling for half in spelling.split("/")}
        halves = {half: tag for half, tag in halves.items() if _term_of(half) in KIND_OF_WORD}
        self.tags = {_term_of(spelling): tag for spelling, tag in [*halves.items(), *spellings.items()]}
        self.cities = {_term_of(city): city for city in reversed(names.cities)}

    def tag_for(self, kind: Kind) -> str | None:
        terms = map(_term_of, [*kind.words, *kind.tags])
        return next((self.tags[each] for each in terms if each in self.tags), None)


_catalogue_of = lru_cache(maxsize=1)(Catalogue)


def catalogue() -> Catalogue:
    return _catalogue_of(vocabulary())


def ever(limit: int = 0, **conditions: object) -> SearchResult:
    """Look a name up as it was typed, in past events too."""
    query = SearchQuery.model_validate({"date_from": date.min, "limit": limit, **conditions})
    return search(query, correct_spelling=False)
