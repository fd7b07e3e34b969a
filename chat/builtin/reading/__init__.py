"""Reads one message. Each reader takes the words that it understands, so the most particular go first."""

from datetime import datetime

from chat.builtin.catalogue import Catalogue
from chat.builtin.reading.foreign import is_foreign, read_keywords
from chat.builtin.reading.intents import read_intents, read_references
from chat.builtin.reading.places import read_places
from chat.builtin.reading.qualifiers import read_drops, read_qualifiers
from chat.builtin.reading.titles import read_title
from chat.builtin.reading.topics import read_topics
from chat.builtin.reading.when.calendar import Today
from chat.builtin.reading.when.days import read_days, with_dates_spaced
from chat.builtin.reading.when.hours import read_clock_times, read_parts_of_the_day
from chat.builtin.request import Request
from chat.builtin.sentence import Sentence


def read(text: str, now: datetime, catalogue: Catalogue, *, is_follow_up: bool) -> Request:
    sentence, request = Sentence(with_dates_spaced(text)), Request()
    if sentence.is_cut_short:
        request.caveats.append("That was long, so I read only the beginning.")
    if is_foreign(sentence):
        read_keywords(sentence, request, catalogue)
        return request
    read_title(sentence, request, catalogue)
    read_intents(sentence, request)
    read_drops(sentence, request)
    read_references(sentence, request)
    read_qualifiers(sentence, request)
    read_clock_times(sentence, request)
    read_days(sentence, request, Today(now.date(), str(now.tzinfo)))
    read_parts_of_the_day(sentence, request)
    read_places(sentence, request, catalogue)
    read_topics(sentence, request, catalogue, is_follow_up=is_follow_up)
    return request
