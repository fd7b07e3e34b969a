"""Finds the names of places in a message: the catalogue's own first, and then the gazetteer's."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chat.builtin.catalogue import Catalogue, ever
from chat.builtin.languages import ENGLISH
from chat.builtin.languages.kinds import KIND_OF_WORD, term, term_of
from chat.builtin.reading.gazetteer import Gazetteer, Place
from chat.builtin.reading.names import LONGEST_QUESTION, VENUE
from chat.builtin.reading.sentence import CLAUSE_ENDS, TAKEN, Sentence
from events.search import count_word

LONGEST_NAME = 6
MAX_MENTIONS = 6
LEAST_EVENTS = 3
SHARE_HELD_THERE = 0.7

LEAD_IN = "(?: (?:the|of|central|greater|(?:north|south|east|west)(?:ern)?|cent(?:er|re) of))*"
_NEAR = re.compile(rf"\b(?:near|(?:km|miles)(?: radius| away)? (?:of|from|near|around)){LEAD_IN}$")
_IN = re.compile(rf"(?:\b(?:in|around|within)|@downtown){LEAD_IN}$")
_AT = re.compile(r"\bat(?: the)?$")
_PERHAPS_IN = re.compile(r"\b(?:at|to|for|from|about|try|is|with|of|and|or|visit|not)(?: the)?$")


@dataclass(frozen=True)
class Mention:
    span: range
    text: str
    is_centre: bool
    """What lies around it is wanted too."""
    is_at: bool
    place: Place | None = None
    venues: tuple[str, ...] = ()
    """With neither, it is a name that nobody knows."""


def mentions_of_places(sentence: Sentence, gazetteer: Gazetteer) -> list[Mention]:
    found: list[Mention] = []
    for start in sentence.places:
        if len(found) == MAX_MENTIONS:
            break
        if not (found and start < found[-1].span.stop):
            follows_one = bool(found) and found[-1].span.stop == start - 1 and sentence.key(start - 1) in ("or", "and")
            found += filter(None, [_Finder(sentence, gazetteer, start, follows_one).find()])
    return found


class _Finder:
    """Looks for a name that begins at one word."""

    def __init__(self, sentence: Sentence, gazetteer: Gazetteer, start: int, follows_a_place: bool) -> None:
        self.sentence, self.gazetteer, self.catalogue, self.start = sentence, gazetteer, gazetteer.catalogue, start
        self.before = sentence.before(start)
        self.is_near, self.is_at = bool(_NEAR.search(self.before)), bool(_AT.search(self.before))
        self.is_announced = self.is_near or bool(_IN.search(self.before)) or sentence.key(start + 1) == "@nearby"
        self.follows_a_place = follows_a_place

    def find(self) -> Mention | None:
        sentence, start = self.sentence, self.start
        if sentence.key(start) == VENUE:
            span = range(start, start + 1)
            return self._mention(span, venues=self.catalogue.venues_called(sentence.text(span)))
        if sentence.key(start) in ("the", "in", "at", "of", ",") and not sentence.is_capitalised(start):
            return None
        for span in sentence.spans_from(start, LONGEST_NAME):
            place = self._place(span) if self._could_be_a_name(span) else None
            is_certain = place and (place.is_large or place.is_district or not (self.gazetteer.home or self.is_at))
            if not is_certain and (venues := self._venues(span)):
                return self._mention(span, venues=venues)
            if place and self._is_believable(span, place):
                return self._mention(span, place)
        return self._unknown()

    def _mention(self, span: range, place: Place | None = None, venues: list[str] | None = None) -> Mention:
        is_centre = self.is_near or "@nearby" in self.sentence.view
        return Mention(span, self.sentence.text(span), is_centre, self.is_at, place, tuple(venues or ()))

    def _place(self, span: range) -> Place | None:
        """A language's table may have put a name in place of a nickname."""
        key, text = self.sentence.keys(span), self.sentence.text(span)
        is_replaced = len(span) == 1 and self.sentence.is_content(span.start) and key.isascii() and key != text.lower()
        return (self.gazetteer.place_named(key) if is_replaced else None) or self.gazetteer.place_named(text)

    def _venues(self, span: range) -> list[str]:
        sentence, text = self.sentence, self.sentence.text(span)
        is_offered = self.is_at or self.is_announced or self.follows_a_place
        is_marked = sentence.is_capitalised(span.start) or not sentence.language.capitals_mark_names
        if sentence.role(span.stop - 1) == "grammar" or "," in text:
            return []
        if sentence.is_content(span.stop):  # "Southbank concerts".
            is_before_a_kind = _is_a_topic(sentence.key(span.stop), self.catalogue)
            return (
                self._venues_known_by(span)
                if is_before_a_kind and not _is_a_topic(sentence.keys(span), self.catalogue)
                else []
            )
        if not (any(map(sentence.is_content, span)) and sentence.role(span.start) != "grammar"):
            return []
        is_a_kind = _is_a_topic(sentence.keys(span), self.catalogue)
        if not (is_offered or is_a_kind) and (venues := self._venues_known_by(span)):
            return venues
        if len(span) > 1:
            is_offered |= bool(_PERHAPS_IN.search(self.before)) and sentence.is_capitalised(span.start)
        elif not (self.is_at or self.is_near or (is_marked and not is_a_kind)):  # "In the park" names no park.
            return [] if is_a_kind else self._venues_known_by(span)
        return self.catalogue.venues_called(text) if is_offered and not (is_a_kind and not self.is_at) else []

    def _venues_known_by(self, span: range) -> list[str]:
        """Without "at", words mean a venue only if hardly any event elsewhere has them."""
        text = self.sentence.text(span)
        if len(self.sentence) > LONGEST_QUESTION:
            return []
        if (
            self.sentence.is_content(span.start - 1)
            or not self.sentence.is_content(span.start)
            or not (venues := self.catalogue.venues_called(text))
        ):
            return []
        if self.before.endswith((" before", " after", " so", " too", " is", " very")):  # "After church".
            return []
        is_one_word = len(span) == 1 and not count_word(text)  # Misspelt, or two words run together.
        if not (is_one_word or any(term_of(name.removeprefix("The ")).startswith(term_of(text)) for name in venues)):
            return []
        held_there = sum(self.catalogue.names.venues.get(venue, 0) for venue in venues)
        return venues if held_there >= max(LEAST_EVENTS, SHARE_HELD_THERE / len(span) * count_word(text)) else []

    def _could_be_a_name(self, span: range) -> bool:
        sentence = self.sentence
        first, last = sentence.words[span.start], sentence.words[span.stop - 1]
        if not (first.text[0].isalpha() and last.text[0].isalpha()):
            return False
        if last.role == "grammar" or last.key in ("ok", "hi", "oh"):
            # Short words are also the codes of states, as in "Portland, OR".
            is_code = last.text.isupper() and not sentence.is_shouted
            ends_the_clause = len(span) > 1 and last.key not in ("in", "on", "me", "us") and not sentence.key(span.stop)
            is_short = len(last.text) == 2 and sentence.language is ENGLISH
            return is_short and (is_code or ends_the_clause or sentence.before(span.stop).endswith("the us"))
        if any(map(sentence.is_content, span)):
            return first.role != "grammar" or sentence.is_capitalised(span.start)
        if sentence.language.listed("also_places", first.key) and sentence.key(span.start - 1) == "in":
            return sentence.key(span.stop) in (TAKEN, *CLAUSE_ENDS)
        return sentence.is_capitalised(span.start) and not sentence.is_hinted("events", span.stop - 1)

    def _is_believable(self, span: range, place: Place) -> bool:
        sentence, before = self.sentence, self.before
        keys, after = sentence.keys(span), sentence.key(span.stop)
        is_a_topic, is_marked = _is_a_topic(keys, self.catalogue), sentence.is_capitalised(span.start)
        runs_on = sentence.is_content(span.stop) and not _is_a_topic(after, self.catalogue)
        is_in_a_name = runs_on and sentence.is_capitalised(span.stop)  # Union Station.
        if is_in_a_name and not (place.has_events and self.is_announced):
            return False
        if before.endswith("at the") and place.is_city and not place.has_events:  # A venue's initials, as a rule.
            return False
        if not (self.is_announced or place.has_events or place.is_district or self.follows_a_place):
            # "Music from Cuba" and "I'm from Chicago" name no place to search, least of all on a site about one city.
            is_an_origin = before.endswith(("from", "from the")) or (
                self.gazetteer.home and not sentence.is_hinted("events", span.stop) and not self._is_all_it_says(span)
            )
            if is_an_origin or (len(span) == 1 and sentence.words[span.start].text.islower() and not place.is_large):
                return False
        is_obscure = not (place.is_well_known or place.is_district or place.has_events or is_marked)
        if self.gazetteer.home and is_obscure and count_word(sentence.text(span)):  # "The man in black".
            return False
        if self.is_announced or self.follows_a_place:
            if place.has_events or (place.is_well_known and not (is_a_topic and not place.is_city)):
                return is_marked or place.is_large or sentence.language is ENGLISH
            is_a_thing = (
                sentence.key(span.start - 1) == "the" or sentence.language is not ENGLISH or self.follows_a_place
            )
            return not (is_a_topic or runs_on) and (is_marked or place.is_district or not is_a_thing)
        if is_a_topic or not (any(map(sentence.is_content, span)) or len(span) > 1 or keys in ("us", "nice")):
            return False
        if ENGLISH.listed("also_places", keys):
            is_all_that_is_said = not before and after in CLAUSE_ENDS and (place.has_events or not place.is_city)
            return is_all_that_is_said or (bool(_PERHAPS_IN.search(before)) and is_marked and not runs_on)
        if place.is_well_known:
            follows_a_name = sentence.is_content(span.start - 1) and sentence.is_capitalised(span.start - 1)
            is_a_name = is_marked or not keys.isascii() or self._is_all_it_says(span)
            is_likely = sentence.language is ENGLISH or (place.is_large and is_a_name)
            return place.has_events or (is_likely and not (follows_a_name and runs_on))
        # A small town without "in" is believed only where a place is expected, and if no event uses the word.
        is_alone = not sentence.is_content(span.start - 1) and not sentence.is_content(span.stop)
        is_offered = before.endswith(("about", "try", "coming to", "going to")) or (not before and after in CLAUSE_ENDS)
        is_a_name = sentence.words[span.start].text[0].isupper() and sentence.language.capitals_mark_names
        return is_alone and is_offered and is_a_name and (place.is_district or not count_word(sentence.text(span)))

    def _is_all_it_says(self, span: range) -> bool:
        """True of "what about Germany?"."""
        sentence = self.sentence
        has_a_subject = any(sentence.is_content(index) for index in sentence.places if index not in span)
        return not (
            has_a_subject or sentence.hints.keys() & {"events", "yes_or_no"} or sentence.is_personal(range(span.start))
        )

    def _unknown(self) -> Mention | None:
        """A place that neither the gazetteer nor the catalogue has is still what was asked for."""
        sentence, start = self.sentence, self.start
        if not (self.is_at or self.is_announced) or not sentence.is_content(start) or not sentence.key(start).isalpha():
            return None
        span = range(start, start + 1 + len(list(self._rest_of_the_name())))
        text, is_a_name = sentence.text(span), sentence.is_capitalised(start)
        if _is_a_topic(sentence.keys(span), self.catalogue):
            return None
        is_near = self.is_near or self.before.endswith("around")
        if (
            is_near
            and (is_a_name or len(span) > 1 or sentence.key(start - 1) != "the")
            and (venue := _venue_beside(text))
        ):
            return replace(self._mention(span, venues=[venue]), is_centre=True)
        if (city := self.catalogue.city_cut_short(text)) and (place := self.gazetteer.place_named(city)):
            return self._mention(span, place)
        is_plain = sentence.language is ENGLISH and sentence.key(start - 1) != "the" and not self.is_at
        is_wanted = is_a_name and (self.is_at or self.is_near)
        return self._mention(span) if is_wanted or ((is_a_name or is_plain) and not count_word(text)) else None

    def _rest_of_the_name(self) -> Iterator[int]:
        sentence = self.sentence
        for index in range(self.start + 1, self.start + LONGEST_NAME):
            is_a_link = sentence.key(index) == "of" and sentence.is_content(index + 1)
            is_marked = sentence.role(index) in ("filler", "background") and sentence.is_capitalised(index)
            if not (sentence.is_content(index) or is_a_link or is_marked):
                return
            yield index


def _is_a_topic(keys: str, catalogue: Catalogue) -> bool:
    return term(keys) in catalogue.tags or term(keys) in KIND_OF_WORD


def _venue_beside(landmark: str) -> str | None:
    """Events near a landmark tend to mention it."""
    rows = ever(limit=20, search='"{}"'.format(landmark[:100].replace('"', "")))["events"]
    return next((venue for venue, _ in Counter(row["venue"] for row in rows if row["venue"]).most_common(1)), None)
