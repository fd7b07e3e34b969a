"""Tells words that ask for nothing from words that do, by their meaning. No list of filler is ever complete."""

from datetime import datetime

from chat.builtin.catalogue import is_in_a_title
from chat.builtin.examples import adds_nothing
from chat.builtin.reading.request import Request
from events.search import SearchQuery, meaning_is_ready, search

MAX_STRAY_WORDS = 2
# In a long message even a telling word changes little.
MAX_WORDS = 12
# Chatter is short. A long word is more likely one that the model does not know.
MAX_LETTERS = 7
SUITS = 0.5


def confidence_in(words: str, now: datetime) -> float:
    """From 0 to 1, that some upcoming event suits the words."""
    return search(SearchQuery(about=words, limit=0), now=now)["about"]["confidence"] if words.strip() else 0


def chatter_in(request: Request, now: datetime) -> frozenset[str]:
    """A stray word or two in a message that is otherwise understood, such as slang for "please"."""
    words = " ".join([*request.keywords, *request.story]).split()
    is_understood = request.has_filters or request.facts or any(topic.is_known for topic in request.topics)
    if len(words) > MAX_STRAY_WORDS or len(request.text.split()) > MAX_WORDS or request.is_foreign or not is_understood:
        return frozenset()

    def is_chatter(word: str) -> bool:
        is_unused = len(word) <= MAX_LETTERS and word in request.text and not is_in_a_title(word)
        return is_unused and adds_nothing(word, request.text) and confidence_in(word, now) < SUITS

    return frozenset(words if meaning_is_ready() and all(map(is_chatter, words)) else ())
