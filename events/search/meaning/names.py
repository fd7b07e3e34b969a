"""Finds concepts by their names in a text. Stems would be too loose for that: "musicals" and "music" share one."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from events.search.text.analysis import words_of

NAMED_BONUS = 0.2  # What naming a thing adds to a text's likeness to it.
OPENING = 5
LONG_WORD = 6


def singular(word: str) -> str:
    """Near enough, for English and the languages that make plurals as it does."""
    if len(word) <= 3:
        return word
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def spellings(word: str) -> set[str]:
    """The word in the singular and the plural, among some that are no words."""
    one = singular(word)
    return {word, one, f"{one}s", f"{one}es", f"{one[:-1]}ies"}


def whole(text: str) -> str:
    """A pattern that only the same words match. Texts are searched in this form too."""
    return f" {' '.join(map(singular, words_of(text)))} "


def inflected(name: str) -> str:
    """A pattern for languages other than English, where a long word may change its ending or join a compound."""
    pattern = whole(name)
    return pattern[1:-2] if len(pattern.strip()) >= LONG_WORD and pattern.strip().isalpha() else pattern


class NameFinder:
    def __init__(self, patterns_of_each: Iterable[Iterable[str]]) -> None:
        self._by_opening: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for number, patterns in enumerate(patterns_of_each):
            for pattern in patterns:
                self._by_opening[pattern[:OPENING]].append((pattern, number))

    def named_in(self, text: str) -> list[int]:
        """The numbers of those that have a pattern in the text."""
        text = whole(text)
        pieces = {text[start : start + length] for length in range(3, OPENING + 1) for start in range(len(text))}
        openings = filter(self._by_opening.__contains__, pieces)
        return list({number for each in openings for pattern, number in self._by_opening[each] if pattern in text})


class IdiomFinder:
    """The model takes an idiom literally, so it is known by two words in a row that only one concept's asks have."""

    def __init__(self, asks_of_each: Iterable[Iterable[str]]) -> None:
        owners = defaultdict(set)
        for number, asks in enumerate(asks_of_each):
            for ask in asks:
                for pair in pairwise(map(singular, words_of(ask))):
                    owners[pair].add(number)
        self._by_pair = {pair: numbers.pop() for pair, numbers in owners.items() if len(numbers) == 1}

    def hinted_by(self, words: Iterable[str]) -> list[int]:
        return [self._by_pair[pair] for pair in pairwise(map(singular, words)) if pair in self._by_pair]
