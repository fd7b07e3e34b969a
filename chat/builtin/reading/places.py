"""Finds where a message asks about: cities, regions, countries or venues, a distance, or "near me"."""

import re

from chat.builtin.catalogue import ever
from chat.builtin.reading.gazetteer import Gazetteer
from chat.builtin.reading.place_names import LEAD_IN, LONGEST_NAME, Mention, mentions_of_places
from chat.builtin.reading.request import Arguments, Request
from chat.builtin.reading.sentence import Sentence, pattern
from events.search import QueryError
from events.search.query.values import MAX_NAME_LENGTH, MAX_TAGS

NEAR_KM = 50
NEAR_A_DISTRICT_KM = 6
WALK_KM = 2
CENTRE_KM = 3
MAX_KM = 20_000
KM_IN_A_MILE = 1.609344
MAX_LOOKUPS = 8

_DISTANCE = pattern(r"(?:within |under |in )?(?:a )?(\d{1,5}(?:\.\d+)?) (km|miles)(?: radius| away)?")
_BY = pattern("(?:by|from)(?: the)?")


def read_places(sentence: Sentence, request: Request, gazetteer: Gazetteer) -> None:
    _read_organiser(sentence, request, gazetteer)
    mentions = mentions_of_places(sentence, gazetteer)
    if request.is_foreign:  # Any of its words may be some town's name.
        mentions = [each for each in mentions if each.venues or (each.place and each.place.has_events)]
    wanted, unwanted = _sorted_out(sentence, mentions)
    if request.arguments.get("online"):  # "I'm in Perth, what is online?" says where they are, not where it is.
        wanted = [each for each in wanted if not _is_the_visitors_own(sentence, each)]
    distance = sentence.take_all(_DISTANCE, "distance")
    for mention in mentions:
        lead_in = re.search(f"{LEAD_IN}$", f" {sentence.before(mention.span.start)}")
        sentence.take(range(mention.span.start - (lead_in[0].count(" ") if lead_in else 0), mention.span.stop), "place")

    request.ignored += [each.text for each in mentions if not (each in wanted + unwanted or each.place or each.venues)]
    request.is_doubtful |= len(mentions) > 1 or any(not (each.place or each.venues) for each in mentions)
    request.arguments |= _arguments(wanted, is_centre=bool(distance))
    if unwanted:
        request.arguments["not_places"] = _names(unwanted)
    _read_surroundings(sentence, request, gazetteer)
    if distance:
        kilometres = float(distance[1]) * (KM_IN_A_MILE if distance[2] == "miles" else 1)
        request.arguments["radius_km"] = min(max(round(kilometres, 0 if kilometres > 10 else 1), 0.1), MAX_KM)
    elif sentence.take_phrase("further", "distance"):
        request.wants_further = True


def _sorted_out(sentence: Sentence, mentions: list[Mention]) -> tuple[list[Mention], list[Mention]]:
    """The wanted and the unwanted. Of two that no "or" joins the later wins, unless one may lie in the other."""
    wanted: list[Mention] = []
    unwanted: list[Mention] = []
    for last, mention in zip([None, *mentions], mentions, strict=False):
        between = set(map(sentence.key, range(last.span.stop, mention.span.start))) if last else set()
        is_listed = bool(between & {"or", "and", ","}) and between <= {"or", "and", ",", "in", "at", "near", "the"}
        if sentence.is_negated(mention.span) or (is_listed and last in unwanted):
            unwanted.append(mention)
        elif mention.place or mention.venues or not wanted:
            wanted = [each for each in wanted if is_listed or _level(each) != _level(mention)] + [mention]
    return wanted, unwanted


def _is_the_visitors_own(sentence: Sentence, mention: Mention) -> bool:
    clause = sentence.clause_around(mention.span)
    return sentence.is_personal(clause) and all(sentence.taken_as(index) != "attendance" for index in clause)


def _level(mention: Mention) -> str:
    return "venue" if mention.venues else "country" if mention.place and not mention.place.is_city else "locality"


def _names(mentions: list[Mention]) -> list[str]:
    names = (name for each in mentions for name in each.venues or [each.place.name if each.place else each.text])
    return list(dict.fromkeys(name[:MAX_NAME_LENGTH] for name in names))[:MAX_TAGS]


def _arguments(wanted: list[Mention], *, is_centre: bool) -> Arguments:
    levels = [_level(each) for each in wanted]
    if len(set(levels)) < len(levels) and len(names := _names(wanted)) > 1:
        return {"places": names}
    arguments: Arguments = {}
    for mention, level in zip(wanted, levels, strict=True):
        place, names = mention.place, _names([mention])
        # Events give their city, and seldom their neighbourhood.
        is_a_neighbourhood = bool(place and place.is_district and not ever(locality=place.name)["total"])
        centre = next(filter(_is_on_the_map, names[:3]), None) if mention.is_centre or is_centre else None
        if level != "country" and (centre or is_a_neighbourhood):
            is_small = mention.venues or is_a_neighbourhood
            radius = WALK_KM if is_small else NEAR_A_DISTRICT_KM if place and place.is_district else NEAR_KM
            arguments |= {"near": centre or names[0], "radius_km": radius}
        elif len(mention.venues) > MAX_TAGS or (not place and not mention.venues and mention.is_at):
            arguments["venue"] = mention.text[:MAX_NAME_LENGTH]
        else:
            arguments |= {"places": names} if len(names) > 1 else {level: names[0]}
    return arguments


def _is_on_the_map(name: str) -> bool:
    try:
        ever(near=name)
    except QueryError:
        return False
    return True


def _read_surroundings(sentence: Sentence, request: Request, gazetteer: Gazetteer) -> None:
    arguments = request.arguments
    if continent := sentence.take_phrase("continent", "ignored"):
        request.dropped.add("place")
        request.ignored.append(sentence.text(continent))
    here = [sentence.take_phrase(phrase, "place") for phrase in ("near_me", "nearby")]
    if (local := sentence.take_phrase("local", "place")) and not gazetteer.catalogue.main_city:
        here.append(local)
    if centre := sentence.take_phrase("downtown", "place"):
        home = gazetteer.home_area or gazetteer.catalogue.main_city
        if sentence.is_negated(centre):
            request.ignored.append(sentence.text(centre))
        elif home and arguments.get("locality", home) == home and not arguments.keys() & {"near", "venue", "places"}:
            arguments.pop("locality", None)
            arguments |= {"near": home, "radius_km": CENTRE_KM} if _is_on_the_map(home) else {"locality": home}
        else:
            here.append(centre)
    if not request.states("place"):
        request.near_me = next((sentence.text(span) for span in here if span), "")


def _read_organiser(sentence: Sentence, request: Request, gazetteer: Gazetteer) -> None:
    """Part of an organiser's name will do after "by". It can be made of the commonest words, as "Still Point" is."""
    spans = (span for _, by in sentence.find(_BY) for span in sentence.spans_from(by.stop, LONGEST_NAME))
    whole = (span for span in spans if not sentence.is_content(span.stop) and sentence.role(span.stop - 1) != "grammar")
    for _, span in zip(range(MAX_LOOKUPS), whole, strict=False):
        text = sentence.text(span)
        is_marked = sentence.is_capitalised(span.start) and len(span) > 1
        is_a_name = is_marked or (sentence.is_content(span.start) and sentence.is_capitalised(span.start))
        if not (is_a_name or (len(span) > 1 and sentence.is_content(span.start))) or len(text) > MAX_NAME_LENGTH:
            continue
        if not ((place := gazetteer.place_named(text)) and place.is_well_known) and ever(organiser=text)["total"]:
            request.arguments["organiser"] = text
            sentence.take(span, "organiser")
            return
