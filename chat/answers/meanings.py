"""How likely it is, by meaning, that a message asks for each answer, whatever their languages."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from math import sqrt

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
WORD_WEIGHT = 0.25
"""Beside that of a sentence, in learning what sets an answer apart."""

# Evidence is in log odds. The weights come from a logistic regression on three organisations' answers.
FOR_ITS_TRAITS, FOR_ITS_GIST, FOR_ITS_WORDS = 7.5, 7.5, 2
FOR_NONE = 5.7
FOR_NONE_IF_FEW = 4
"""A few answers show too little of what all questions have in common."""
NEGLIGIBLE = -3
"""If no answer has better log odds, the message's words are not worth encoding."""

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

    def scatter(self) -> encoder.Vectors:
        return (self._vectors.T * np.bincount(self._rows).astype(np.float32)) @ self._vectors


class MeaningIndex:
    """An answer's gist is the mean of its sentences. Its traits are what sets it apart, by ridge regression.

    What many answers share, such as the organisation's subject or the form of a question, is no trait of any.
    """

    def __init__(self, answers: Sequence[Answer]) -> None:
        sentences, self._words = (_Texts([part(answer) for answer in answers]) for part in _PARTS)
        sums = sentences.sums()
        gists = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        scatter = sentences.scatter() + WORD_WEIGHT * self._words.scatter()
        traits = np.linalg.solve(scatter + np.eye(len(scatter)), (sums + WORD_WEIGHT * self._words.sums()).T).T
        traits /= (traits * gists).sum(axis=1, keepdims=True)
        self._weights = (FOR_ITS_TRAITS * traits + FOR_ITS_GIST * gists).astype(np.float32)

    def scores(self, message: str) -> Scores:
        """Probabilities. What they lack of 1 is that of no answer's fitting."""
        for_none = FOR_NONE + FOR_NONE_IF_FEW / sqrt(len(self._weights))
        evidence = self._weights @ encoder.encode([message[-CHARACTERS_OF_A_MESSAGE:]])[0] - for_none
        if evidence.max() > NEGLIGIBLE and (words := telling_words(message)[-WORDS_OF_A_MESSAGE:]):
            cosines = self._words.nearest(encoder.encode(words))
            evidence += FOR_ITS_WORDS * ((cosines - UNRELATED_WORDS) / (1 - UNRELATED_WORDS)).clip(0).mean(axis=1)
        odds: Scores = np.exp(evidence, dtype=float)
        return odds / (1 + float(odds.sum()))


def prune_vectors() -> None:
    with suppress(encoder.Unavailable):
        embeddings.prune(KIND, (text for each in Answer.objects.all() for part in _PARTS for text in part(each)))


def _sentences(answer: Answer) -> list[str]:
    """A visitor often asks about one detail of an answer. "Yes." is no detail."""
    details = [each for each in _SENTENCE_END.split(answer.text) if len(words_of(each)) > 3]
    return [*answer.ways_to_ask, f"{answer.question} {answer.text}", *details[:SENTENCES_READ]]


def _words(answer: Answer) -> list[str]:
    words = dict.fromkeys(word for text in [*answer.ways_to_ask, answer.text] for word in telling_words(text))
    return list(words)[:WORDS_OF_AN_ANSWER] or [answer.question]


_PARTS = (_sentences, _words)
