"""Makes the next search out of a request and the search before it."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from chat.builtin.catalogue import MAX_NAME, Catalogue, ever
from chat.builtin.history import History, Row
from chat.builtin.languages.kinds import KINDS, mentions, term_of
from chat.builtin.need import subject_of
from chat.builtin.reading.places import MAX_KM, NEAR_KM
from chat.builtin.reading.request import Arguments, Request, Topic
from chat.builtin.reading.when.calendar import Days
from chat.builtin.subject import Trial, topics_in
from chat.core.context import Context
from events.search import QueryError, SearchQuery, SearchResult, search
from events.search.query import CONDITIONS
from events.search.query.values import MAX_SEARCH_LENGTH

ROWS_TO_JUDGE_BY = 25
MOST_TO_REORDER = 1000
# How many times as far "further away" is.
FURTHER = 3
MINUTE = timedelta(minutes=1)


class Plan(NamedTuple):
    arguments: Arguments
    ignored: list[str]


def next_search(request: Request, history: History, context: Context, catalogue: Catalogue, home: str) -> Plan:
    """`home` stands in for a location that the visitor has not shared."""
    earlier = _still_meant(request, history.conditions)
    if request.like_the_card and history.in_view:
        earlier = _like(history.in_view, request.like_the_card, earlier)
    replaced = [name for condition, names in CONDITIONS.items() if request.states(condition) for name in names]
    kept = _without(earlier, *replaced, *CONDITIONS["topic"], "sort")
    if history.conditions.get("sort") == "price" and "price" not in request.dropped and not request.is_a_new_question:
        kept["sort"] = "price"
    if request.shift:
        kept |= _shifted(earlier, request.shift, context.now.date())
    if request.only_leaves_days_out:
        kept |= {name: earlier[name] for name in ("date_from", "date_to") if name in earlier and _is_a_run(earlier)}
    if request.wants_hours and history.in_view and history.in_view["start"]:
        kept = _without(kept, *CONDITIONS["hours"]) | _hours_beside(history.in_view, request.wants_hours, context)
    if request.wants_cheaper and history.focus and (price := history.focus["price"]["min"]):
        kept["max_price"] = max(round(price - 0.01, 2), 0)
    conditions = _located(kept | request.arguments, request, earlier, context.location or home)
    unknown = [request.step_free] if request.step_free and not ever(step_free=True)["total"] else []
    query = SearchQuery.model_validate(_without(conditions, "step_free") if unknown else conditions)

    def trial(changes: Arguments) -> SearchResult:
        try:
            return search(query.changed(**{"limit": ROWS_TO_JUDGE_BY} | changes), now=context.now)
        except QueryError:  # The search itself will say so.
            return {"total": 0, "events": []}

    topics = _topics(request, topics_in(earlier, catalogue), catalogue)
    subject, ignored = subject_of(topics, request, earlier, catalogue, trial)
    if "about" in subject and request.would_like_cheap:  # The cheapest of all that suit a little is no answer.
        subject |= {"sort": None, "about": f"{request.would_like_cheap} {subject['about']}"[:MAX_SEARCH_LENGTH]}
    elif query.near and not query.sort and not subject.get("about"):
        subject["sort"] = "distance"
    elif not query.sort and subject.get("search") and not subject.get("about") and _are_all_about(subject, trial):
        subject["sort"] = "date"
    if request.near_me and not query.near:
        ignored.append(request.near_me)
    return Plan(query.changed(**subject).arguments(), list(dict.fromkeys([*request.ignored, *unknown, *ignored])))


def _like(row: Row, likeness: str, earlier: Arguments) -> Arguments:
    """As if the search before had been for events like this one."""
    if likeness == "same_venue":
        return {"venue": row["venue"]} if row["venue"] else earlier
    return _without(earlier, *CONDITIONS["topic"]) | {"about": f"{row['title']}. {row['summary']}"[:MAX_SEARCH_LENGTH]}


def _hours_beside(row: Row, way: str, context: Context) -> Arguments:
    start = datetime.fromisoformat(row["start"])
    start = start.astimezone(context.now.tzinfo) if row["attendance"] == "online" else start
    name, bound = ("time_to", start - MINUTE) if way == "earlier" else ("time_from", start + MINUTE)
    return {name: bound.time()} if bound.date() == start.date() and not row["all_day"] else {}


def _is_a_run(conditions: Arguments) -> bool:
    return conditions.get("date_from") != conditions.get("date_to")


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
    details = {"hours", "price", "online", "age", "access", "organiser", "language"}
    if request.is_a_new_question:
        dropped |= {"topic", *details}
    elif not request.manner and request.topics and request.states("place") and earlier.keys() & CONDITIONS["topic"]:
        dropped |= details
    if request.arguments.get("online") or request.near_me:
        dropped.add("place")
    elif "not_places" in request.arguments and not request.states("place"):
        asked_for = [earlier.get(name) for name in ("locality", "country", "venue", "near")]
        dropped |= {"place"} if set(request.arguments["not_places"]).intersection(asked_for) else set()
    elif request.states("place") and earlier.get("online"):
        dropped.add("online")
    return _without(earlier, *(name for condition in dropped for name in CONDITIONS[condition]))


def _topics(request: Request, earlier: list[Topic], catalogue: Catalogue) -> list[Topic]:
    unwanted = {topic.tag or term_of(topic.text) for topic in request.unwanted}
    earlier = [topic for topic in earlier if (topic.tag or term_of(topic.text)) not in unwanted]
    if "genre" in request.dropped and not request.topics:
        wider = [KINDS[topic.kind.parent] for topic in earlier if topic.kind and topic.kind.parent]
        return [Topic(kind.name, catalogue.tag_for(kind), kind) for kind in wider]
    if request.title:
        return [Topic(_words_of_the_title(request))]
    if request.occasion and not request.topics:
        return []
    if request.manner == "narrow" or all(topic.is_an_audience for topic in request.topics):
        return earlier + request.topics
    # Someone who asked for jazz and now says "a concert" still means jazz; "what about any concert?" does not.
    if request.manner == "broaden" or len(request.topics) > 1:
        return request.topics
    return [topic for topic in earlier if topic.is_part_of(request.topics[0])] + request.topics


def _words_of_the_title(request: Request) -> str:
    """A phrase, unless the visitor left words out of it or misspelt one."""
    titles = {row["title"] for row in request.named}
    is_exact = any(term_of(request.title) in term_of(title) for title in titles)
    if not is_exact and len(titles) > 1:
        return request.title.replace('"', " ")
    return '"{}"'.format((request.title if is_exact else titles.pop()[:MAX_NAME]).replace('"', " "))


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


def _located(arguments: Arguments, request: Request, earlier: Arguments, here: str) -> Arguments:
    """Gives a distance its centre: the place named now, the visitor's own, or the place of the search before."""
    if request.near_me and here:
        return {"radius_km": NEAR_KM} | arguments | {"near": here}
    if request.wants_further:
        elsewhere = _without(arguments, *CONDITIONS["place"])
        if not (centre := arguments.get("near") or arguments.get("locality")):
            return elsewhere
        radius = FURTHER * (arguments.get("radius_km") or NEAR_KM)
        return elsewhere | {"near": centre, "radius_km": min(radius, MAX_KM)}
    if "radius_km" not in arguments or "near" in arguments:
        return arguments
    if centre := earlier.get("near") or earlier.get("locality") or here:
        return _without(arguments, "locality") | {"near": centre}
    return _without(arguments, "radius_km")
