"""Which answer a message asks for: one for sure, one of two, or none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import exp
from typing import NamedTuple

import numpy as np

from chat.answers.library import Library, current_library
from chat.answers.words import Scores
from chat.core.frames import StaffAnswer
from eventsite.lib import encoder

RANKED = 3
BEST_UNLESS_TYPED = 0.99


class Bars(NamedTuple):
    """The least scores."""

    sure: float
    probable: float
    likely: float
    possible: float
    lead: float
    """With less between the best two, neither is sure or probable."""


BY_MEANING = Bars(sure=0.5, probable=0.35, likely=0.1, possible=0.01, lead=0.2)
BY_WORDS = Bars(sure=0.54, probable=0.54, likely=0.39, possible=0.25, lead=0.03)


@dataclass(frozen=True)
class Match:
    id: int
    question: str
    answer: str
    score: float
    """From 0 to 1, which is a question or phrasing typed as it stands."""

    def frame(self) -> StaffAnswer:
        return {"type": "answer", "id": self.id, "question": self.question}


@dataclass(frozen=True)
class Matches:
    ranked: Sequence[Match] = ()
    """The nearest few, however far they are."""
    by_meaning: bool = False

    @property
    def sure(self) -> Match | None:
        return self._leader(self._bars.sure)

    @property
    def probable(self) -> Match | None:
        """Good enough for a message that is known to be about the organisation."""
        return self._leader(self._bars.probable)

    @property
    def likely(self) -> list[Match]:
        """At most two to offer, when none is sure."""
        return [] if self.sure else [each for each in self.ranked[:2] if each.score >= self._bars.likely]

    @property
    def possible(self) -> list[Match]:
        """For a reader who can tell whether one fits."""
        return [self.sure] if self.sure else [each for each in self.ranked if each.score >= self._bars.possible]

    def doubted(self, doubt: float) -> "Matches":
        """With each one's odds lowered by so much, in logarithms, because the message looks like other business."""
        lowered = [
            replace(each, score=each.score / (each.score + (1 - each.score) * exp(doubt))) for each in self.ranked
        ]
        return replace(self, ranked=lowered)

    @property
    def _bars(self) -> Bars:
        return BY_MEANING if self.by_meaning else BY_WORDS

    def _leader(self, least: float) -> Match | None:
        best, second, *_ = [*(each.score for each in self.ranked), 0, 0]
        return self.ranked[0] if best == 1 or (best >= least and best - second >= self._bars.lead) else None


def match(message: str) -> Matches:
    """Uses the database and the encoder, so call it in a thread."""
    library = current_library()
    if not library.answers:
        return Matches()
    by_meaning = _by_meaning(library, message)
    scores = (library.words.scores(message) if by_meaning is None else by_meaning).clip(0, BEST_UNLESS_TYPED)
    if (typed := library.place_of(message)) is not None:
        scores[typed] = 1
    nearest = [(library.answers[place], float(scores[place])) for place in np.argsort(-scores, kind="stable")[:RANKED]]
    ranked = [Match(each.pk, each.question, each.text, round(score, 3)) for each, score in nearest if score]
    return Matches(ranked, by_meaning is not None)


def _by_meaning(library: Library, message: str) -> Scores | None:
    with suppress(encoder.Unavailable):
        if meanings := library.meanings():
            return meanings.scores(message)
    return None
