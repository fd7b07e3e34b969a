"""How much a text is like the examples of danger, and unlike the ordinary ones. It finds what no phrase lists."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from chat.builtin.crisis.phrasebook import phrasebooks
from eventsite.lib import encoder

SHARPNESS = 4
SMOOTHING = 0.1


def _labelled() -> dict[str, bool]:
    return {text: text in book.examples for book in phrasebooks() for text in [*book.examples, *book.ordinary]}


EXAMPLES = encoder.FixedTexts("crisis-examples", lambda: list(_labelled()))
_weights: dict[str, NDArray[np.float64]] = {}


def likeness(texts: Sequence[str]) -> list[float]:
    """For each text, from about 0 to about 1, by kernel ridge regression. It is 0 without the model."""
    if not texts or (examples := EXAMPLES.vectors()) is None:
        return [0] * len(texts)
    if (model := encoder.status().model) not in _weights:
        smoothed = _kernel(examples, examples) + SMOOTHING * np.eye(len(examples))
        _weights[model] = np.linalg.solve(smoothed, np.array(list(_labelled().values()), float))
    with suppress(encoder.Unavailable):
        return list(_kernel(encoder.encode(texts), examples) @ _weights[model])
    return [0] * len(texts)


def _kernel(first: encoder.Vectors, second: encoder.Vectors) -> NDArray[np.float64]:
    return np.asarray(np.exp(SHARPNESS * (first @ second.T - 1)), float)
