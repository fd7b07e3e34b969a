"""When nothing matches: look at other dates, then further away or online, then for fewer words."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any, Literal, NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from chat.core.frames import Relaxed
from events.places import find_cities
from events.search import QueryError, SearchQuery, SearchResult, choices_in, count_word, held_to, search
from events.search.query import CONDITIONS

NEARBY_DAYS = timedelta(days=7)
NEARBY_KM = 100
FURTHEST_KM = 500
MAX_WORDS_TRIED = 4

Widened = Literal["dates", "distance", "online", "words"]


class Step(NamedTuple):
    changes: dict[str, Any]
    phrase: str = ""
    """Completes "I widened the search to"."""


AS_ASKED = Step({})


def search_or_widen(query: SearchQuery, now: datetime, pinned: dict[str, Any]) -> tuple[SearchResult, Relaxed | None]:
    """What a page has pinned is never widened, and nor are price, attendance, age, language and organiser."""
    fixed = SearchQuery.model_validate(pinned)

    def run(*steps: Step, or_nearest: bool = False, **more: object) -> SearchResult:
        changes = {name: value for step in steps for name, value in step.changes.items()}
        held = held_to(fixed, query.changed(**changes, **more))
        return search(held, now=now, or_nearest=or_nearest) if held else {"total": 0, "events": []}

    if (found := run())["total"]:
        return found, None

    dates, places = [AS_ASKED, *_other_dates(query, now.date())], [AS_ASKED, *_other_places(query)]
    for words in [AS_ASKED, *_fewer_words(query)]:
        for place in places:
            with suppress(QueryError):  # A place that is not on the map has no surroundings.
                if run(dates[-1], place, words, limit=0)["total"]:
                    days = next(days for days in dates if run(days, place, words, limit=0)["total"])
                    way: Widened = "online" if place.changes.get("online") else "distance"
                    return run(days, place, words), _explained({"dates": days, way: place, "words": words})
    if query.about and (near_misses := run(or_nearest=True))["total"]:
        return near_misses, {"widened": ["words"], "message": _("These are only the nearest in meaning.")}
    is_somewhere = query.locality or query.near or query.venue or query.places or query.country
    if (query.search or query.about or query.tags or query.any_tags) and (query.date_to or is_somewhere):
        anything = Step(dict.fromkeys(CONDITIONS["topic"]), _("other topics"))
        if (near_misses := run(anything))["total"]:
            return near_misses, _explained({"words": anything})
    return found, None


def _explained(steps: dict[Widened, Step]) -> Relaxed:
    taken = {name: step.phrase for name, step in steps.items() if step.changes}
    message = _("I widened the search to %s.") % get_text_list(list(taken.values()), _("and"))
    return {"widened": list(taken), "message": message}


def _other_dates(query: SearchQuery, today: date) -> Iterator[Step]:
    any_hour = dict.fromkeys(CONDITIONS["hours"])
    if query.time_from or query.time_to:
        yield Step(any_hour, _("other times of day"))
    first, last = query.date_from or today, query.date_to
    if last and today <= last < date.max - NEARBY_DAYS:
        earlier = first - NEARBY_DAYS if first - today > NEARBY_DAYS else today
        nearby = {"date_from": earlier, "date_to": last + NEARBY_DAYS, "weekdays": None}
        yield Step(any_hour | nearby, _("a week either side") if first > today else _("the week after"))
    if query.date_from or last or query.weekdays:
        yield Step(any_hour | dict.fromkeys(("date_from", "date_to", "weekdays")), _("other dates"))


def _other_places(query: SearchQuery) -> Iterator[Step]:
    """Nobody crosses an ocean for an evening, so a town on the map gives way only to others within reach."""
    by_price = {"sort": "price"} if query.sort == "price" else {}
    nowhere = dict.fromkeys(name for name in CONDITIONS["place"] if name != "not_places") | by_price
    centre = query.near or query.locality
    around = nowhere | {"near": centre, "sort": "distance"}
    if query.venue and (centre or query.country):
        yield Step({"venue": None}, _("other venues"))
    if centre and (query.radius_km or 0) < NEARBY_KM:
        yield Step(
            around | {"country": query.country, "radius_km": NEARBY_KM}, _("places up to %d km away") % NEARBY_KM
        )
    if not (centre or query.country or query.venue or query.places):
        return
    if query.online is None and (centre or query.country):
        yield Step(nowhere | {"online": True}, _("online events"))
    if centre and (query.near or find_cities(centre)):
        yield Step(around | {"radius_km": FURTHEST_KM}, _("places up to %d km away") % FURTHEST_KM)
    else:
        yield Step(nowhere, _("other places"))


def _quoted(choice: list[str]) -> str:
    return str(get_text_list(["“{}”".format(term.strip('-"“”„')) for term in choice], _("or")))


def _fewer_words(query: SearchQuery) -> Iterator[Step]:
    """Leaves out the words that no event has, then each word or tag in turn, then all but any one of them."""
    words = [" OR ".join(choice) for choice in choices_in(query.search or "")]
    excluded = [word for word in words if word.startswith("-")]
    asked = [word for word in words if word not in excluded]
    if len(asked) == 1 and " OR " not in asked[0]:
        asked = asked[0].strip('"').split()
    known = [word for word in asked if " OR " in word or count_word(word)]
    tags = query.tags or []

    def keeping(words: list[str], tags: list[str], joiner: str = " ") -> Step:
        choices = [*choices_in(" ".join(words)), *([tag] for tag in tags), query.any_tags or []]
        kept = ", ".join(_quoted(choice) for choice in choices if choice)
        phrase = _("just %s") if joiner == " " else _("any one of %s")
        return Step({"search": " ".join([joiner.join(words), *excluded]).strip(), "tags": tags}, phrase % kept)

    if known != [word for word in words if word not in excluded] and (known or tags or query.any_tags):
        yield keeping(known, tags)
    if 1 < len(known) + len(tags) + bool(query.any_tags) <= MAX_WORDS_TRIED:
        # The commonest word says the least, so it goes first.
        for word in sorted(known, key=count_word, reverse=True):
            yield keeping([other for other in known if other != word], tags)
        for tag in reversed(tags):
            yield keeping(known, [other for other in tags if other != tag])
    if len(known) > 2:
        yield keeping(known[:MAX_WORDS_TRIED], [], " OR ")
