"""Makes the next search out of a request and the search before it."""

from datetime import date

from dateutil.relativedelta import relativedelta

from chat.builtin.catalogue import Catalogue
from chat.builtin.lexicon import KINDS, mentions, term_of
from chat.builtin.reading.places import MAX_KM, NEAR_KM
from chat.builtin.reading.when.calendar import Days
from chat.builtin.request import Arguments, Request, Topic
from chat.builtin.subject import Trial, subject_arguments, topics_in
from chat.core.context import Context
from chat.tools.conditions import CONDITIONS
from events.search import QueryError, SearchQuery, SearchResult, search

ROWS_TO_JUDGE_BY = 25
MOST_TO_REORDER = 1000
# How many times as far "further away" is.
FURTHER = 3


def next_search(request: Request, earlier: Arguments, context: Context, catalogue: Catalogue) -> Arguments:
    earlier = _still_meant(request, earlier)
    topics = _topics(request, topics_in(earlier, catalogue), catalogue)
    replaced = [name for condition, names in CONDITIONS.items() if request.states(condition) for name in names]
    kept = _without(earlier, *replaced, *CONDITIONS["topic"], *([] if "near" in earlier else ["sort"]))
    if request.shift:
        kept |= _shifted(earlier, request.shift, context.now.date())
    query = SearchQuery.model_validate(_located(kept | request.arguments, request, earlier, context))

    def trial(changes: Arguments) -> SearchResult:
        try:
            return search(query.changed(**{"limit": ROWS_TO_JUDGE_BY} | changes), now=context.now)
        except QueryError:  # The search itself will say so.
            return {"total": 0, "events": []}

    subject = subject_arguments(topics, request, catalogue, trial)
    if not query.sort and subject["search"] and _are_all_about(subject, trial):
        subject["sort"] = "date"
    return query.changed(**subject).arguments()


def _are_all_about(subject: Arguments, trial: Trial) -> bool:
    """If even the least relevant event has the words in its title or tags, the soonest is the one to show first."""
    total = trial(subject | {"limit": 0})["total"]
    last = trial(subject | {"offset": total - 1})["events"] if 1 < total <= MOST_TO_REORDER else []
    return any(mentions(" ".join([row["title"], *row["tags"]]), subject["search"]) for row in last)


def _without(arguments: Arguments, *names: str) -> Arguments:
    return {name: value for name, value in arguments.items() if name not in names}


def _still_meant(request: Request, earlier: Arguments) -> Arguments:
    """Conditions carry over until they are replaced or dropped, or the visitor plainly asks a new question."""
    dropped = request.dropped - {"genre"}
    details = {"hours", "price", "online", "age", "organiser", "language"}
    if not request.manner:
        has_a_topic = any(name in earlier for name in CONDITIONS["topic"])
        if request.asks_whats_on:
            dropped |= {"topic", *details}
        elif request.topics and request.states("place") and has_a_topic:
            dropped |= details
    if request.arguments.get("online") or request.near_me:
        dropped.add("place")
    elif request.states("place") and earlier.get("online"):
        dropped.add("online")
    return _without(earlier, *(name for condition in dropped for name in CONDITIONS[condition]))


def _topics(request: Request, earlier: list[Topic], catalogue: Catalogue) -> list[Topic]:
    unwanted = {topic.tag or term_of(topic.text) for topic in request.unwanted}
    earlier = [topic for topic in earlier if (topic.tag or term_of(topic.text)) not in unwanted]
    if "genre" in request.dropped and not request.topics:
        wider = [KINDS[topic.kind.parent] for topic in earlier if topic.kind and topic.kind.parent]
        return [Topic(kind.name, catalogue.tag_for(kind), kind) for kind in wider]
    if request.occasion and not request.topics:
        return []
    if not request.topics or request.manner == "narrow":
        return earlier + request.topics
    # Someone who asked for jazz and now says "a concert" still means jazz; "what about any concert?" does not.
    if request.manner == "broaden" or len(request.topics) > 1:
        return request.topics
    return [topic for topic in earlier if topic.is_part_of(request.topics[0])] + request.topics


def _shifted(earlier: Arguments, shift: relativedelta, today: date) -> Arguments:
    first, last = (date.fromisoformat(earlier.get(name, str(today))) for name in ("date_from", "date_to"))
    if max(first, last).year == date.max.year or first.year == date.min.year:
        return {}
    if shift.months:
        first, last = Days.months((first + shift).year, (first + shift).month)
    elif shift.weeks and "date_to" not in earlier:
        first, last = Days.week_of(first + shift)
    else:
        first, last = first + shift, max(first, last) + shift
    return {"date_from": first, "date_to": last}


def _located(arguments: Arguments, request: Request, earlier: Arguments, context: Context) -> Arguments:
    """Gives a distance its centre: the place named now, the visitor's own, or the place of the search before."""
    if request.near_me and context.location:
        return {"radius_km": NEAR_KM, "sort": "distance"} | arguments | {"near": context.location}
    if request.wants_further:
        if not (centre := arguments.get("near") or arguments.get("locality")):
            return _without(arguments, *CONDITIONS["place"])
        radius = min(FURTHER * max(arguments.get("radius_km", 0), NEAR_KM), MAX_KM)
        return _without(arguments, *CONDITIONS["place"]) | {"near": centre, "radius_km": radius, "sort": "distance"}
    if "radius_km" not in arguments or "near" in arguments:
        return arguments
    if centre := earlier.get("near") or earlier.get("locality") or context.location:
        return _without(arguments, "locality") | {"near": centre, "sort": "distance"}
    return _without(arguments, "radius_km")
