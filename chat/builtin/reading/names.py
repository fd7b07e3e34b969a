"""Finds the catalogue's own titles and venues, whose words must not be read as anything else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from rapidfuzz.distance import OSA

from chat.builtin.catalogue import SHORTEST_MISSPELT, Catalogue
from chat.builtin.languages import ENGLISH, Language, detect
from chat.builtin.languages.kinds import KIND_OF_WORD, LOOSE_NOUNS, term, term_of, terms_of
from chat.builtin.languages.words import Word, is_han, keys_of
from chat.builtin.reading.gazetteer import COUNTRY_CODES
from chat.builtin.reading.request import Request
from events.places import find_cities, find_country
from events.search import EventRow, SearchQuery, count_word, search

TITLE, VENUE = "@title", "@venue"
WORDS_SOUGHT = 10
LONGEST_QUESTION = 60
TITLES_CONSIDERED = 12
LONGEST_VENUE = 8
MAX_MISSPELT = 2
WELL_USED = 5

_TITLE_PARTS = re.compile(r"[:(|,]| [-–—] | (?:with|presents?|featuring) | (?:at|in) .*", re.IGNORECASE)


@dataclass(frozen=True)
class Title:
    """Words of a message that some titles have too."""

    span: range
    text: str
    rows: list[EventRow]
    telling_words: int
    share: float
    """Of the telling words in the title, or in a part of it such as what comes before a colon."""
    is_marked: bool
    """By capitals or quotation marks."""
    is_generic: bool
    """All its words are kinds of event or the grammar's: "Sunday Jazz"."""

    def marked_in(self, words: list[Word]) -> list[Word]:
        return [*words[: self.span.start], _as_one(words, self.span, TITLE), *words[self.span.stop :]]

    def is_meant_by(self, rest: Request) -> bool:
        """`rest` is how the message reads if these words are a title."""
        is_whole, is_long = self.share == 1, self.telling_words > 1
        venues = rest.arguments.get("places") or [rest.arguments.get("venue")]
        if (self.is_generic or not is_whole) and any(venues) and all(row["venue"] not in venues for row in self.rows):
            return False
        if rest.keywords and not is_whole and self.is_generic:  # The other words say which event is meant.
            return False
        if rest.facts or {"question", "yes_or_no", "advice"} & rest.hints:
            if self.is_generic:
                return is_long and (is_whole or self.is_marked or self.telling_words > 2)
            return is_long or self.is_marked or (self.share >= 0.5 and not rest.keywords and not rest.story)
        return is_whole and is_long and (self.is_marked or not (self.is_generic or rest.keywords or rest.story))


def find_title(text: str, words: list[Word], catalogue: Catalogue, now: datetime) -> Title | None:
    if len(words) > LONGEST_QUESTION:
        return None
    language = detect(words) or ENGLISH
    words = [replace(word, key=" ".join(terms_of(word.text))) if word.key == '"' else word for word in words]
    words = _respelt(words, language)
    sought = [
        word.text.strip('"“”«»《》「」') for word in words if _is_telling(word.key, language) and not is_han(word.key)
    ]
    if not (sought := list(dict.fromkeys(" ".join(sought).replace('"', " ").split()))[:WORDS_SOUGHT]):
        return None
    query = SearchQuery(
        search=" OR ".join(word[:40] for word in sought), include_cancelled=True, limit=TITLES_CONSIDERED
    )
    rows = search(query, now=now, correct_spelling=False)["events"]
    matches = [(rank, span, row) for row in rows for rank, span in _shared_runs(words, row["title"], language)]
    if not matches:
        return None
    (count, share, _), span, _ = best = max(matches, key=lambda match: match[0])
    shared, typed = words[span.start : span.stop], text[words[span.start].start : words[span.stop - 1].end]
    is_somewhere = span.start > 0 and words[span.start - 1].key in ("at", "near", "around")
    is_all_of_it = count == len(_telling_terms(best[2]["title"]))
    if not is_all_of_it and (_names_a_place(typed, catalogue) or (is_somewhere and catalogue.venues_called(typed))):
        return None
    rivals = {row["id"]: row for rank, other, row in matches if rank[:2] == best[0][:2] and other == span}
    exact = [row for row in rivals.values() if len(_telling_terms(row["title"])) == count]
    capitals = [word.text[0].isupper() for word in shared if word.start and _is_telling(word.key, language)]
    beside = [word for word in words[max(span.start - 1, 1) : span.stop + 1] if word not in shared]
    if (
        (share < 1 or not exact)
        and any(word.text[0].isupper() and not language.knows(word.key) for word in beside)
        and count == 1
    ):
        return None  # It is part of some other name.
    return Title(
        span=span,
        text=typed.strip('"“”«»《》「」'),
        rows=sorted(exact or rivals.values(), key=lambda row: row["start"]),
        telling_words=count,
        share=share,
        is_marked=not typed[0].isalnum()
        or (bool(capitals) and all(capitals) and _capitals_count(text, language, count)),
        is_generic=all(_is_generic(word.key, language, catalogue) for word in shared),
    )


def _respelt(words: list[Word], language: Language) -> list[Word]:
    """With a word that no event has as the search would correct it, if that takes one slip of the finger."""
    suspects = [
        word
        for word in words
        if len(word.key) >= SHORTEST_MISSPELT - 1
        and word.key.isalpha()
        and (language is ENGLISH or word.text.istitle())
        if not (language.knows(word.key) or count_word(word.text))
    ]
    meant = {
        word.key: search(SearchQuery(search=word.key[:40], limit=0)).get("searched_for", "")
        for word in suspects[:MAX_MISSPELT]
    }
    return [
        replace(word, key=key, text=key)
        if (key := meant.get(word.key, "").lower()).isalpha() and OSA.distance(key, word.key) == 1
        else word
        for word in words
    ]


def _capitals_count(text: str, language: Language, telling_words: int) -> bool:
    return not text.isupper() and (language.capitals_mark_names or telling_words > 1)


def _is_telling(key: str, language: Language) -> bool:
    return key[:1].isalnum() and "grammar" not in (language.role_of(key), ENGLISH.role_of(key))


@lru_cache(maxsize=10_000)
def _telling_terms(title: str) -> frozenset[str]:
    return frozenset(term(key) for key in keys_of(title) if _is_telling(key, ENGLISH) and not key.isdigit())


def _is_generic(key: str, language: Language, catalogue: Catalogue) -> bool:
    return language.knows(key) or any(term(key) in names for names in (KIND_OF_WORD, LOOSE_NOUNS, catalogue.tags))


def _names_a_place(text: str, catalogue: Catalogue) -> bool:
    terms = terms_of(text)
    if catalogue.is_a_venue(terms[terms[0] == "the" :]) or term_of(text) in catalogue.cities or find_country(text):
        return True
    return any(city.population > 100_000 for city in find_cities(text)[:1])


def _shared_runs(words: list[Word], title: str, language: Language) -> Iterator[tuple[tuple[int, float, int], range]]:
    """Each run of the message's words that the title has, ranked by how many tell and how much of it they are."""
    in_title = set(terms_of(title))

    def terms_at(index: int) -> list[str]:
        return [*map(term, words[index].key.split())]

    start = 0
    while start < len(words):
        stop = start
        while stop < len(words) and words[stop].key and (
            in_title.issuperset(terms_at(stop)) or (stop > start and words[stop].key in (":", "-", "and", "the"))
        ):  # fmt: skip
            stop += 1
        inner = [index for index in range(start, stop) if _is_telling(words[index].key, language)]
        if inner:
            span = range(inner[0], inner[-1] + 1)
            shared = {each for index in inner for each in terms_at(index)} & _telling_terms(title)
            parts = [
                part for part in map(_telling_terms, [title, *_TITLE_PARTS.split(title)]) if part and shared <= part
            ]
            if parts and shared:
                yield (len(shared), max(len(shared) / len(part) for part in parts), -start), span
        start = stop + 1


def with_venues_marked(words: list[Word], catalogue: Catalogue) -> list[Word]:
    """Whole names of several words, and initials in capitals. Parts of names need an "at", and are read later."""
    terms = tuple(term(word.key) for word in words)
    marked, start = [], 0
    while start < len(words):
        stops = range(min(start + LONGEST_VENUE, len(words)), start + 1, -1)
        stop = next(
            (stop for stop in stops if catalogue.is_a_venue(terms[start:stop], loosely=len(words) <= LONGEST_QUESTION)),
            None,
        )
        word = words[start]
        whole = term("".join(each.key for each in words[start:stop])) if stop else ""
        is_everyday = word.text.islower() and ENGLISH.role_of(word.key) == "grammar"  # "My house".
        if stop and whole not in catalogue.cities and whole not in catalogue.tags and not is_everyday:
            marked.append(_as_one(words, range(start, stop), VENUE))
        elif (
            word.key in catalogue.venue_initials
            and _is_a_name(words, start, catalogue)
            and _is_only_initials(word, catalogue)
        ):
            marked.append(replace(word, key=VENUE, role="grammar"))
        else:
            marked.append(word)
            stop = None
        start = stop or start + 1
    return marked


def _is_a_name(words: list[Word], index: int, catalogue: Catalogue) -> bool:
    """Initials in small letters may be any word, unless they are a well-used venue's: "and the moma?"."""
    word = words[index]
    is_well_used = catalogue.names.venues.get(catalogue.venue_initials[word.key], 0) >= WELL_USED
    is_announced = not index or words[index - 1].key == "the"
    return word.text.isupper() or (is_well_used and is_announced and ENGLISH.role_of(word.key) == "content")


def _is_only_initials(word: Word, catalogue: Catalogue) -> bool:
    """Not a word in capitals, nor NYC or USA."""
    cities = {term_of(city.name.removesuffix(" City")) for city in find_cities(word.text)[:1]}
    is_a_place = word.key in COUNTRY_CODES or not cities.isdisjoint(catalogue.cities)
    return not (is_a_place or _is_generic(word.key, ENGLISH, catalogue))


def _as_one(words: list[Word], span: range, key: str) -> Word:
    return replace(words[span.start], end=words[span.stop - 1].end, key=key, role="grammar")
