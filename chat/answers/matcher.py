"""Which answer a message asks for: one for sure, one of two, or none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from chat.answers.library import Library, current_library
from chat.answers.words import Scores
from chat.core.frames import StaffAnswer
from eventsite.lib import encoder

SURE = 0.54
LIKELY = 0.39
LEAD = 0.03
"""With less between the best two, neither is sure."""
CLEAR_LEAD = 0.1
RANKED = 3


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
        return self._leader(SURE, LEAD)

    @property
    def probable(self) -> Match | None:
        """Good enough for a message that is known to be about the organisation. Words alone never show that much."""
        return self.sure or (self._leader(LIKELY, CLEAR_LEAD) if self.by_meaning else None)

    @property
    def likely(self) -> list[Match]:
        """At most two to offer, when none is sure."""
        least = max(LIKELY, self.ranked[0].score - CLEAR_LEAD) if self.ranked else LIKELY
        return [] if self.sure else [each for each in self.ranked[:2] if each.score >= least]

    def _leader(self, least: float, lead: float) -> Match | None:
        best, second, *_ = [*(each.score for each in self.ranked), 0, 0]
        return self.ranked[0] if best >= least and best - second >= lead else None


def match(message: str) -> Matches:
    """Uses the database and the encoder, so call it in a thread."""
    library = current_library()
    if not library.answers:
        return Matches()
    by_meaning = _by_meaning(library, message)
    scores = (library.words.scores(message) if by_meaning is None else by_meaning).clip(0, 1 - 2 * LEAD)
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
