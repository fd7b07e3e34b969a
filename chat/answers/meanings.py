"""How near in meaning a message is to each answer, whatever their languages."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

import numpy as np

from chat.answers.words import Scores
from chat.models.answers import Answer
from events.search.text.analysis import words_of
from events.search.text.stop_words import telling_words
from eventsite.domain import embeddings
from eventsite.lib import encoder

KIND = "answer"
SENTENCES_READ = 8
WORDS_OF_AN_ANSWER = 80
WORDS_OF_A_MESSAGE = 10
CHARACTERS_OF_A_MESSAGE = 600
UNRELATED_WORDS = 0.4
"""Two words with nothing in common still have about this cosine."""
FAR = 0.25
"""If no answer is nearer than this as a whole, the message's words are not worth encoding."""
PHRASING_HANDICAP = 0.25
"""A likeness to one question alone must be strong, because short questions with the same grammar look alike."""

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")


class _Texts:
    """Some texts of each answer, with their vectors."""

    def __init__(self, groups: Sequence[Sequence[str]]) -> None:
        distinct = {text: place for place, text in enumerate(dict.fromkeys(chain(*groups)))}
        self._vectors = embeddings.vectors(KIND, list(distinct))
        self._rows = np.array([distinct[text] for text in chain(*groups)])
        self._starts = np.cumsum([0, *map(len, groups[:-1])])

    def nearest(self, vectors: encoder.Vectors) -> Scores:
        """For each answer, the cosine of its nearest text."""
        return np.maximum.reduceat((self._vectors @ vectors.T)[self._rows], self._starts).astype(float)

    def sums(self) -> encoder.Vectors:
        return np.add.reduceat(self._vectors[self._rows], self._starts)


class MeaningIndex:
    def __init__(self, answers: Sequence[Answer]) -> None:
        self._questions, self._wholes, self._passages, self._words = (
            _Texts([part(answer) for answer in answers]) for part in _PARTS
        )
        sums = self._questions.sums() + self._passages.sums()
        self._gists = sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def scores(self, message: str) -> Scores:
        """The message as a whole counts most. Its single words show whether the answer has what was asked about."""
        vector = encoder.encode([message[-CHARACTERS_OF_A_MESSAGE:]])[0]
        as_a_whole = (2 * self._gists @ vector + self._wholes.nearest(vector) + self._passages.nearest(vector)) / 4
        by_word = np.zeros_like(as_a_whole)
        if as_a_whole.max() > FAR and (words := telling_words(message)[-WORDS_OF_A_MESSAGE:]):
            cosines = self._words.nearest(encoder.encode(words))
            by_word = ((cosines - UNRELATED_WORDS) / (1 - UNRELATED_WORDS)).clip(0).mean(axis=1)
        blended: Scores = 0.8 * as_a_whole + 0.2 * by_word
        return np.maximum(blended, self._questions.nearest(vector) - PHRASING_HANDICAP)


def prune_vectors() -> None:
    with suppress(encoder.Unavailable):
        embeddings.prune(KIND, (text for each in Answer.objects.all() for part in _PARTS for text in part(each)))


def _questions(answer: Answer) -> list[str]:
    return answer.ways_to_ask


def _whole(answer: Answer) -> list[str]:
    return [f"{answer.question} {answer.text}"]


def _passages(answer: Answer) -> list[str]:
    """A visitor often asks about one detail of an answer. "Yes." is no detail."""
    sentences = [each for each in _SENTENCE_END.split(answer.text) if len(words_of(each)) > 3]
    return [*_whole(answer), *sentences[:SENTENCES_READ]]


def _words(answer: Answer) -> list[str]:
    words = dict.fromkeys(word for text in [*answer.ways_to_ask, answer.text] for word in telling_words(text))
    return list(words)[:WORDS_OF_AN_ANSWER] or [answer.question]


_PARTS = (_questions, _whole, _passages, _words)
