"""Tells a date or a time in the visitor's story, as in "we moved here in June", from one that is asked for."""

from chat.builtin.languages import ENGLISH
from chat.builtin.languages.kinds import KIND_OF_WORD, term
from chat.builtin.reading.sentence import Sentence

_ASKING = ("events", "looking", "want")
SHORTEST_PAST_TENSE = 4


def is_remembered(sentence: Sentence, span: range) -> bool:
    """Its clause tells of what has happened to somebody."""
    clause = sentence.clause_around(span)
    if sentence.key(span.start - 1) == "since" or sentence.words[span.start].key == "since":
        return sentence.is_personal(sentence.places) and not _asks(sentence, clause)
    return any(_is_past(sentence, at) for at in range(clause.start, span.start)) and not _asks(sentence, clause)


def is_an_aside(sentence: Sentence, span: range) -> bool:
    """Its clause is about something other than events, in a message about the visitor: "exams in May, so I..."."""
    clause = sentence.clause_around(span)
    has_a_subject = any(sentence.is_content(at) for at in range(clause.start, span.start))
    return has_a_subject and not _asks(sentence, clause) and sentence.is_personal(sentence.places)


def is_a_habit(sentence: Sentence, span: range) -> bool:
    """True of "I lie awake at night", where nothing is asked for in so many words."""
    if any(sentence.is_hinted(hint, at) for at in sentence.places for hint in ("events", "looking")):
        return False
    clause = sentence.clause_around(span)
    is_told = sentence.is_personal(clause) or "every" in map(sentence.key, clause)
    has_a_day = any(sentence.taken_as(at) == "date" for at in sentence.places)
    is_wished = any(sentence.is_hinted("want", at) for at in clause)
    return is_told and not (has_a_day or is_wished) and any(map(sentence.is_content, range(clause.start, span.start)))


def _asks(sentence: Sentence, clause: range) -> bool:
    kinds = (KIND_OF_WORD.get(term(sentence.key(at))) for at in clause)
    return any(sentence.is_hinted(hint, at) for at in clause for hint in _ASKING) or any(
        kind and not kind.age for kind in kinds
    )


def _is_past(sentence: Sentence, index: int) -> bool:
    if sentence.language is not ENGLISH:
        return False
    key = sentence.key(index)
    is_regular = len(key) >= SHORTEST_PAST_TENSE and key.endswith("ed") and not key.endswith("eed")
    return ENGLISH.listed("past", key) or (is_regular and sentence.is_content(index))
