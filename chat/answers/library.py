"""The answers as each process keeps them in memory, with what it takes to find them."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from django.db import connection

from chat.answers.meanings import MeaningIndex
from chat.answers.words import WordIndex
from chat.models.answers import Answer
from chat.models.revision import current_revision
from events.search.text.analysis import words_of
from eventsite.lib import encoder

PATIENCE_SECONDS = 0.5
"""How long a visitor waits for new answers to be encoded, before they are sought by words alone."""


class Library:
    def __init__(self, answers: Sequence[Answer]) -> None:
        self.answers = answers
        self.words = WordIndex(answers)
        self._typed = {
            question_key(way): place for place, answer in enumerate(answers) for way in answer.ways_to_ask[1:]
        }
        self._typed |= {question_key(answer.question): place for place, answer in enumerate(answers)}
        self._meanings: dict[str, MeaningIndex] = {}
        self._encoding = threading.Lock()

    def place_of(self, question: str) -> int | None:
        """Of the answer that has just this question or phrasing."""
        return self._typed.get(key) if (key := question_key(question)) else None

    def meanings(self) -> MeaningIndex | None:
        """None while the model is off, or the answers are still being encoded."""
        if not encoder.is_ready():
            return None
        model = encoder.status().model
        if model not in self._meanings and self._encoding.acquire(blocking=False):
            thread = threading.Thread(target=self._encode, args=[model], name="answer-vectors", daemon=True)
            thread.start()
            thread.join(PATIENCE_SECONDS)
        return self._meanings.get(model)

    def _encode(self, model: str) -> None:
        try:
            with suppress(encoder.Unavailable):
                self._meanings[model] = MeaningIndex(self.answers)
        finally:
            connection.close()
            self._encoding.release()


def current_library() -> Library:
    """One small query, unless something has changed."""
    return _load(current_revision())


@lru_cache(maxsize=1)
def _load(revision: str) -> Library:
    return Library(list(Answer.objects.all()))


@encoder.currency_check
def _is_current() -> bool:
    kept = current_library()
    return not kept.answers or kept.meanings() is not None


def question_key(question: str) -> str:
    return " ".join(words_of(question))
