"""Finds where a message asks about: a city, region, country or venue, a distance, or "near me"."""

import re

from chat.builtin.catalogue import Catalogue, ever
from chat.builtin.lexicon import (
    ALSO_PLACES,
    CITY_NICKNAMES,
    EVENT_WORDS,
    FILLERS,
    GRAMMAR,
    KIND_OF_WORD,
    NOT_PLACES,
    is_content,
    term,
)
from chat.builtin.reading.gazetteer import Place, place_named
from chat.builtin.request import Request
from chat.builtin.sentence import CLAUSE_ENDS, TAKEN, Sentence, pattern, phrase_key
from events.search import count_word

LONGEST_NAME = 6
MAX_LOOKUPS = 8
NEAR_KM = 50
KM_IN_A_MILE = 1.609344
MAX_KM = 20_000

_NEAR_ME = pattern(
    "(?:near|around|close to|close by|next to|(?<=_ )of|(?<=_ )from) (?:me|us|here|my (?:location|house|home|place))"
    "|(?:near ?by|close by)(?! the| to)|locally|local|nearest|closest|where i (?:am|live)|(?<=happening )here"
    "|(?:in|around|to|near) (?:my|our|this) (?:area|city|town|neighbou?rhood)|in the (?:area|neighbou?rhood)(?! of)"
)
_FURTHER = pattern(
    "(?:further|farther) (?:away|afield|out)|(?:wider|bigger|larger) (?:area|radius)|^(?:further|farther)$"
    "|(?:widen|expand|increase) the (?:area|radius|distance)|surrounding (?:areas?|towns)"
)
_DOWNTOWN = pattern("downtown|(?:city|town) cent(?:er|re)")
_DISTANCE = pattern(
    r"(?:within |under |up to |less than |in )?(?:a )?(\d{1,5}(?:\.\d+)?) ?(km|kms|kilomet(?:er|re)s?|miles?|mi)"
    r"(?! (?:run|race|walk|hike|ride|swim))(?: radius| away)?"
)
_CONTINENT = pattern(
    "(?<=in )(?:the )?(?:europe|asia|africa|oceania|scandinavia|(?:north|south|latin|central) america|middle east|eu)"
)
_PART = "(?: (?:the|downtown|central|greater|(?:north|south|east|west)(?:ern)?|(?:city|town|state|cent(?:er|re)) of))*"
_NEAR = re.compile(rf"\b(?:near|nearby|close to|next to|outside(?: of)?|not far from){_PART}$")
_IN = re.compile(
    r"\b(?:(?<!interested )(?<!interest )(?<!participate )(?<!part )in|around|within|across|throughout|visiting"
    rf"|downtown|(?:vicinity|area|city|town|state) of){_PART}$"
)
_FROM = re.compile(rf"\b(?:of|from){_PART}$")
_PERHAPS_IN = re.compile(r"\b(?:at|to|for|from|about|try|is|with|of|and|or|visit)(?: the)?$")
_AT = re.compile(r"(?<!look )(?<!looking )(?<!good )\bat(?: the)?$")
_PERHAPS_AT = re.compile(r"(?:^|\b(?:about|in|try|to))(?: ?the)?$")
_BY = re.compile(r"\b(?:by|from)(?: the)?$")


def read_places(sentence: Sentence, request: Request, catalogue: Catalogue) -> None:
    distance = sentence.take_all(_DISTANCE, "distance")
    request.wants_further = bool(sentence.take_all(_FURTHER, "further")) and not distance
    near_me = sentence.take_all(_NEAR_ME, "near me")
    if sentence.take_all(_CONTINENT, "place"):
        request.dropped.add("place")
        request.caveats.append("I can’t search by continent, so I looked everywhere. Name a country to narrow it down.")
    _read_our_names(sentence, request, catalogue)

    for start in range(len(sentence)):
        if found := _place_at(sentence, start, catalogue):
            _ask_for(sentence, request, *found, is_centre=bool(distance))
    for start in range(len(sentence)):
        _read_unknown_name(sentence, request, start, catalogue)

    if any(word.taken_as == "unwanted place" for word in sentence.words) and not request.states("place"):
        request.caveats.append("I can’t leave a place out, so I looked everywhere.")
    request.near_me = bool(near_me or sentence.take_all(_DOWNTOWN, "near me")) and not request.states("place")
    if distance:
        kilometres = float(distance[1]) * (KM_IN_A_MILE if distance[2].startswith("mi") else 1)
        request.arguments["radius_km"] = min(max(round(kilometres, 0 if kilometres > 10 else 1), 0.1), MAX_KM)


def _read_our_names(sentence: Sentence, request: Request, catalogue: Catalogue) -> None:
    """Part of a venue's name after "at" or of an organiser's after "by", and a venue's whole name anywhere."""
    attempts = 0
    for start in range(len(sentence)):
        before = sentence.before(start)
        name = "organiser" if _BY.search(before) else "venue"
        is_announced = name == "organiser" or _AT.search(before)
        if not (is_announced or _PERHAPS_AT.search(before)) or sentence.key(start) == "the":
            continue
        # A name can be made of the commonest words, as "Still Point" is.
        is_marked = bool(is_announced) and sentence.is_capitalised(start) and not sentence.is_shouted
        if sentence.key(start) in GRAMMAR and not is_marked:
            continue
        for span in sentence.spans_from(start, LONGEST_NAME):
            keys, text = [sentence.key(index) for index in span], sentence.text(span)
            is_whole = not is_content(sentence.key(span.stop)) and keys[-1] not in GRAMMAR and "," not in keys
            if not (
                is_whole
                and (any(map(is_content, keys)) or (is_marked and len(span) > 1))
                and (is_announced or len(span) > 1)
            ):
                continue
            if ((place := place_named(text, catalogue)) and place.is_well_known) or attempts == MAX_LOOKUPS:
                break
            attempts += 1
            if rows := ever(limit=1, **{name: text})["events"]:
                venue = rows[0]["venue"] or ""
                is_its_name = name == "venue" and phrase_key(venue).removeprefix("the ") == " ".join(keys)
                if is_its_name or is_announced:
                    request.arguments[name] = venue if is_its_name else text
                    sentence.take(span, name)
                    break


def _place_at(sentence: Sentence, start: int, catalogue: Catalogue) -> tuple[Place, range] | None:
    if sentence.key(start) in ("the", "in", "at", "of", ","):
        return None
    for span in sentence.spans_from(start, LONGEST_NAME):
        place = place_named(sentence.text(span), catalogue) if _could_be_a_name(sentence, span) else None
        if place and _is_believable(sentence, span, place, catalogue):
            return place, span
    return None


def _is_announced(sentence: Sentence, start: int) -> bool:
    """Whether the words before this one call for a place: "in", "near", "20 km from"."""
    before = sentence.before(start)
    if link := _FROM.search(before):
        return bool(_IN.search(before)) or sentence.taken_as(start - len(link[0].split()) - 1) == "distance"
    return bool(_IN.search(before) or _NEAR.search(before))


def _could_be_a_name(sentence: Sentence, span: range) -> bool:
    first, last = sentence.words[span.start], sentence.words[span.stop - 1]
    if sentence.keys(span) in CITY_NICKNAMES:
        return True
    if not (first.key.isalpha() and last.key.isalpha()):
        return False
    if last.key in GRAMMAR or last.key in ("me", "us", "ok", "hi", "oh"):
        # Short words are also the codes of states, as in "Portland, OR".
        is_code = last.text.isupper() and not sentence.is_shouted
        ends_the_clause = len(span) > 1 and last.key not in ("in", "on", "me", "us") and sentence.key(span.stop) == ""
        return len(last.key) == 2 and (is_code or ends_the_clause or sentence.before(span.stop).endswith("the us"))
    if any(is_content(sentence.key(index)) for index in span):
        return first.key not in GRAMMAR
    if first.key in ALSO_PLACES and sentence.key(span.start - 1) == "in":
        return sentence.key(span.stop) in (TAKEN, *CLAUSE_ENDS)
    return sentence.is_capitalised(span.start) and last.key not in EVENT_WORDS


def _is_believable(sentence: Sentence, span: range, place: Place, catalogue: Catalogue) -> bool:
    keys, before, after = sentence.keys(span), sentence.before(span.start), sentence.key(span.stop)
    is_a_topic = term(keys) in catalogue.tags or term(keys) in KIND_OF_WORD
    runs_on = is_content(after) and term(after) not in KIND_OF_WORD and term(after) not in catalogue.tags
    if before.endswith("at the") and place.is_city and not place.has_events:  # A venue's initials, as a rule.
        return False
    if _is_announced(sentence, span.start):
        if place.has_events or (place.is_well_known and not (is_a_topic and not place.is_city)):
            return True
        is_a_thing = sentence.key(span.start - 1) == "the" and not sentence.is_capitalised(span.start)
        return not (is_a_topic or runs_on or is_a_thing or keys in NOT_PLACES)
    if is_a_topic or (keys in FILLERS and keys not in ("us", "nice")):
        return False
    follows_a_name = is_content(sentence.key(span.start - 1)) and sentence.is_capitalised(span.start - 1)
    if keys in ALSO_PLACES:
        is_all_that_is_said = not before and after in CLAUSE_ENDS and (place.has_events or not place.is_city)
        is_announced = bool(_PERHAPS_IN.search(before)) and sentence.is_capitalised(span.start)
        return is_all_that_is_said or (is_announced and not runs_on)
    if place.is_well_known:
        is_in_a_name = runs_on and sentence.is_capitalised(span.stop) and not sentence.is_shouted
        return not is_in_a_name and (place.has_events or not (follows_a_name and runs_on))
    # A small town without "in" is believed only where a place is expected, and if no event uses the word.
    is_alone = not is_content(sentence.key(span.start - 1)) and not is_content(after)
    is_offered = before.endswith(("what about", "how about", "try", "coming to", "going to")) or (
        not before and after in CLAUSE_ENDS
    )
    is_a_name = sentence.words[span.start].text[0].isupper()
    return is_alone and is_offered and is_a_name and not count_word(sentence.text(span))


def _ask_for(sentence: Sentence, request: Request, place: Place, span: range, is_centre: bool) -> None:
    before, arguments = sentence.before(span.start), request.arguments
    is_negated = sentence.is_negated(span)
    role = "unwanted place" if is_negated else "place"
    lead_in = re.search(f"{_PART}$", f" {before}")
    sentence.take(range(span.start - (lead_in[0].count(" ") if lead_in else 0), span.stop), role)
    if is_negated:
        request.dropped.add("place")
        return
    is_centre = is_centre or place.includes_surroundings or bool(_NEAR.search(before))
    name = "country" if not place.is_city else "near" if is_centre else "locality"
    rivals = ["country"] if name == "country" else ["locality", "near"]
    if any(arguments.get(rival, place.name) != place.name for rival in rivals):
        request.is_doubtful = True
        if sentence.clause_before(span.start)[-1:] in (["or"], ["and"]):
            request.caveats.append("I can search one place at a time, so I took the first.")
            return
    for rival in rivals:
        arguments.pop(rival, None)
    arguments[name] = place.name
    if name == "near":
        arguments.update(radius_km=NEAR_KM, sort="distance")


def _read_unknown_name(sentence: Sentence, request: Request, start: int, catalogue: Catalogue) -> None:
    """A place that neither the gazetteer nor the catalogue has is still what was asked for, and finds nothing."""
    before = sentence.before(start)
    is_venue = bool(_AT.search(before))
    if not (is_venue or _is_announced(sentence, start)) or not is_content(sentence.key(start)):
        return
    stop = start + 1
    while stop - start < LONGEST_NAME and _continues_a_name(sentence, stop):
        stop += 1
    span = range(start, stop)
    text, keys = sentence.text(span), sentence.keys(span)
    is_a_name = sentence.is_capitalised(start) and not sentence.is_shouted
    if keys in NOT_PLACES or not keys[0].isalpha():
        sentence.take(span, "filler")
    elif not is_venue and (term(keys) in catalogue.tags or term(keys) in KIND_OF_WORD):
        return
    elif is_venue or (is_a_name and ever(venue=text)["total"]):
        request.arguments["venue"] = text
        request.is_doubtful = True
        sentence.take(span, "venue")
    elif (is_a_name or sentence.key(start - 1) != "the") and not count_word(text):
        if not request.states("place"):
            request.arguments["locality"] = text
        request.is_doubtful = True
        sentence.take(span, "place")


def _continues_a_name(sentence: Sentence, index: int) -> bool:
    key = sentence.key(index)
    if key == "of":
        return is_content(sentence.key(index + 1))
    return is_content(key) or (key not in (TAKEN, "i", *CLAUSE_ENDS, *GRAMMAR) and sentence.is_capitalised(index))
