"""What a message asks, by the languages' example messages that are nearest to it in meaning."""

from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from chat.builtin.languages import LANGUAGES
from eventsite.lib import encoder

MAX_LENGTH = 400
SAME_MEANING = 0.93
NO_SEARCH = ("organisation", "other")
NEAREST_WEIGHT, PLANE_WEIGHT = 0.5, 0.15
# The nearest example counts most, and the next two guard against a chance likeness.
WEIGHTS = np.array([0.6, 0.25, 0.15])

Likeness = dict[str, float]
"""For each label of the examples, a cosine."""


@cache
def _examples() -> list[tuple[str, str]]:
    return [
        (label, example.strip())
        for language in LANGUAGES.values()
        for label, text in language.load("examples").items()
        for line in text.strip().splitlines()
        for example in line.split(" / ")
    ]


@cache
def _rows_by_label() -> dict[str, list[int]]:
    labels = [label for label, _ in _examples()]
    return {label: [row for row, each in enumerate(labels) if each == label] for label in dict.fromkeys(labels)}


EXAMPLES = encoder.FixedTexts("assistant-examples", lambda: [example for _, example in _examples()])


def likeness(text: str) -> Likeness:
    """Empty while the model is off or not ready. It waits for the encoder, so call it in a thread."""
    if (examples := EXAMPLES.vectors()) is not None:
        with suppress(encoder.Unavailable):
            return _likeness(examples @ _vector(text[:MAX_LENGTH], encoder.status().model))
    return {}


def leaning(text: str) -> float | None:
    """How much more it is like a search than like any other business; seldom beyond ±0.5. None without the model.

    A single example can be near by chance, most of all to another language. A plane through them all is steadier.
    """
    if not (like := likeness(text)):
        return None
    model = encoder.status().model
    with suppress(encoder.Unavailable):
        side = float(np.append(_vector(text[:MAX_LENGTH], model), 1) @ _plane(model))
        return NEAREST_WEIGHT * (like["search"] - max(like[label] for label in NO_SEARCH)) + PLANE_WEIGHT * side
    return None


@lru_cache(maxsize=1)
def _plane(model: str) -> NDArray[np.float64]:
    """By ridge regression, in which the searches weigh as much as all the others."""
    searches, others = _rows_by_label()["search"], [row for label in NO_SEARCH for row in _rows_by_label()[label]]
    points = np.column_stack([np.asarray(EXAMPLES.vectors())[searches + others], np.ones(len(searches + others))])
    sides = np.repeat([1, -1], [len(searches), len(others)])
    weighted = points.T * np.where(sides > 0, len(others) / len(searches), 1)
    return np.linalg.solve(weighted @ points + np.eye(points.shape[1]), weighted @ sides).astype(np.float64)


def adds_nothing(word: str, text: str) -> bool:
    """Whether a message means the same without one of its words, as it does without slang for "please"."""
    if EXAMPLES.vectors() is not None and len(text) <= MAX_LENGTH:
        with suppress(encoder.Unavailable):
            whole, rest = (_vector(each, encoder.status().model) for each in (text, text.replace(word, " ")))
            return bool(whole @ rest >= SAME_MEANING)
    return False


@lru_cache(maxsize=256)
def _vector(text: str, model: str) -> encoder.Vectors:
    vector: encoder.Vectors = encoder.encode([text])[0]
    return vector


def _likeness(cosines: encoder.Vectors) -> Likeness:
    nearest = {label: np.sort(cosines[rows])[::-1][: len(WEIGHTS)] for label, rows in _rows_by_label().items()}
    return {label: float(np.average(best, weights=WEIGHTS[: len(best)])) for label, best in nearest.items()}
