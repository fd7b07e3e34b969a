"""Reads one message. Each reader takes the words that it understands, so the most particular go first."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from chat.builtin.catalogue import Catalogue
from chat.builtin.languages import ENGLISH, LANGUAGES, detect
from chat.builtin.languages.kinds import KIND_OF_WORD, term
from chat.builtin.languages.words import MAX_LENGTH, MAX_WORDS, Word, split
from chat.builtin.reading.gazetteer import Gazetteer
from chat.builtin.reading.intents import read_intents
from chat.builtin.reading.names import find_title, with_venues_marked
from chat.builtin.reading.places import read_places
from chat.builtin.reading.qualifiers import read_qualifiers
from chat.builtin.reading.request import Request
from chat.builtin.reading.sentence import Sentence
from chat.builtin.reading.topics import read_topics
from chat.builtin.reading.when.calendar import Today
from chat.builtin.reading.when.days import read_days
from chat.builtin.reading.when.hours import read_clock_times, read_parts_of_the_day
from events.search import count_word

SHORTEST_FOREIGN_MESSAGE = 3


@dataclass(frozen=True)
class Reader:
    now: datetime
    catalogue: Catalogue
    home_area: str = ""
    languages: tuple[str, ...] = ()
    """The codes to fall back on: the conversation's, then the browser's."""
    is_follow_up: bool = False
    chatter: frozenset[str] = frozenset()
    """Words to pass over, although no language lists them as filler."""

    @lru_cache(maxsize=32)  # noqa: B019 - A turn reads its message before the search and again after it.
    def read(self, text: str) -> Request:
        """The catalogue's own names come first, since they may be made of any words."""
        words = split(text)
        if title := find_title(text, words, self.catalogue, self.now):
            request = self._read(text, title.marked_in(words))
            if title.is_meant_by(request):
                request.named, request.title = title.rows, title.text
                return request
        return self._read(text, words)

    def _read(self, text: str, words: list[Word]) -> Request:
        is_cut_short = len(text) > MAX_LENGTH or len(words) == MAX_WORDS
        words = with_venues_marked(words, self.catalogue)
        detected = detect(words, self.languages)
        fallback = next((LANGUAGES[code] for code in self.languages if code in LANGUAGES), ENGLISH)
        request = Request(text, detected or fallback, is_cut_short=is_cut_short)
        request.is_foreign = not detected and _is_foreign(words)
        sentence = Sentence(text, words, request.language, self.chatter)
        if not request.is_foreign:
            read_intents(sentence, request)
            read_qualifiers(sentence, request)
            read_clock_times(sentence, request)
            read_days(sentence, request, Today(self.now.date(), str(self.now.tzinfo), request.language))
            read_parts_of_the_day(sentence, request)
        read_places(sentence, request, Gazetteer(self.catalogue, self.home_area))
        read_topics(sentence, request, self.catalogue, is_follow_up=self.is_follow_up)
        request.parts = list(sentence.parts())
        return request


def _is_foreign(words: list[Word]) -> bool:
    """No language knows "vegan dumpling masterclass" either, but the catalogue does."""
    spelt = [word.text for word in words if word.key[0].isalpha() and term(word.key) not in KIND_OF_WORD][:8]
    if len(spelt) < SHORTEST_FOREIGN_MESSAGE and all(max(word) < "\u0250" for word in spelt):
        return False
    return 2 * sum(count_word(word) > 0 or (len(word) > 1 and ENGLISH.knows(word.lower())) for word in spelt) < len(
        spelt
    )
