"""How much of a message a text has, by words alone. Rare words count for most, and a typo is forgiven."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from chat.models.answers import Answer
from events.search.text.analysis import stem
from events.search.text.stop_words import telling_words

Scores = NDArray[np.float64]

WORDS_READ = 60
SHORTEST_WITH_A_TYPO = 5
IN_THE_ANSWER = 0.85
"""What a word is worth if the answer has it and none of its questions does."""
MOST_OF_IT = 0.62
"""An answer that lacks more of the message may be about something else: "lost child" is not "lost property"."""
DOUBTFUL = 0.5


class WordIndex:
    def __init__(self, answers: Sequence[Answer]) -> None:
        self._count = len(answers)
        self._questions = [[_stems(way) for way in answer.ways_to_ask] for answer in answers]
        self._holders: dict[str, dict[int, float]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}
        for place, answer in enumerate(answers):
            for text, worth in [(answer.text, IN_THE_ANSWER), *((way, 1) for way in answer.ways_to_ask)]:
                for word in telling_words(text):
                    self._holders[stem(word)][place] = worth
                    self._spellings[word] = stem(word)

    def scores(self, message: str) -> Scores:
        """From the share of the message that each answer has, and the share of its question that the message has."""
        asked = {self._known_form(word) for word in telling_words(message)[:WORDS_READ]}
        found = Counter[int]()
        for word in asked:
            found.update({place: worth * self._weight(word) for place, worth in self._holders.get(word, {}).items()})
        of_message, of_question = np.zeros(self._count), np.zeros(self._count)
        whole = self._total(asked)
        for place, weight in found.items():
            of_message[place] = weight / whole
            ways = self._questions[place]
            of_question[place] = max(self._total(way & asked) / (self._total(way) or 1) for way in ways)
        return np.minimum(0.65 * of_message + 0.35 * of_question, np.where(of_message < MOST_OF_IT, DOUBTFUL, 1))

    def _known_form(self, word: str) -> str:
        if stem(word) in self._holders or len(word) < SHORTEST_WITH_A_TYPO:
            return stem(word)
        near = process.extractOne(word, self._spellings.keys(), scorer=OSA.distance, score_cutoff=1)
        return self._spellings[near[0]] if near and near[0][0] == word[0] else stem(word)

    def _weight(self, word: str) -> float:
        return math.log(1 + (self._count + 1) / max(len(self._holders.get(word, ())), 1))

    def _total(self, words: set[str]) -> float:
        return sum(map(self._weight, words))


def _stems(text: str) -> set[str]:
    return set(map(stem, telling_words(text)))
