"""Corrections equal those found by trying every word of the catalogue."""

import random
from collections import Counter

from rapidfuzz.distance import OSA

from events.search import SearchQuery, search
from tests.support.factories import make_event

# No English ending, and no place, can be made of these letters.
LETTERS = "bkqxz"


def test_an_unknown_word_becomes_the_nearest_and_then_the_commonest(reindex):
    chance = random.Random(1)

    def some_word():
        return "".join(chance.choices(LETTERS, k=chance.randint(4, 10)))

    def mistyped(word):
        at, letter = chance.randrange(len(word) - 1), chance.choice(LETTERS)
        pair = word[at : at + 2]
        return word[:at] + chance.choice([letter + pair, pair[1], letter + pair[1], pair[::-1]]) + word[at + 2 :]

    words = [some_word() for _ in range(30)]
    words += [mistyped(word) for word in words]
    counts = Counter(chance.choices(words, k=100))
    for word in counts.elements():
        make_event("Talk", description=word)
    reindex()

    corrected = 0
    for _ in range(300):
        typed = mistyped(chance.choice([chance.choice(words), mistyped(chance.choice(words))]))
        nearest = min(counts, key=lambda word: (OSA.distance(typed, word), -counts[word], word))
        allowed = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
        expected = nearest if 0 < OSA.distance(typed, nearest) <= allowed else None

        result = search(SearchQuery(search=typed))

        assert result.pop("searched_for", None) == expected, typed
        assert result == search(SearchQuery(search=expected or typed), correct_spelling=False)
        corrected += bool(expected)
    assert corrected > 50
