"""Which one event a message is about, and what it asks of it."""

from datetime import datetime
from typing import cast

from chat.builtin.history import History, Row
from chat.builtin.languages.kinds import LOOSE_NOUNS, mentions, term_of
from chat.builtin.languages.words import keys_of
from chat.builtin.reading.request import Fact, Request
from events.search import EventRow, SearchQuery, search

WORDS_SOUGHT = 8
SHARE_OF_WORDS = 0.6

# Said of one event, a condition is a question: "is it free?".
_FACT_OF_CONDITION: dict[str, Fact] = {
    "price": "price",
    "online": "where",
    "place": "where",
    "access": "access",
    "age": "age",
    "language": "language",
    "dates": "when",
    "hours": "when",
}


def facts_asked(request: Request) -> list[Fact]:
    facts = [fact for condition, fact in _FACT_OF_CONDITION.items() if request.states(condition)]
    facts += ["status"] if "include_cancelled" in request.arguments else []
    facts += ["age"] if any(topic.is_an_audience for topic in request.topics) else []
    return list(dict.fromkeys([*request.facts, *facts]))


def card_meant(request: Request, history: History, now: datetime) -> Row | None:
    """None if it is about no event or several."""
    is_a_question = bool(request.facts or {"question", "yes_or_no", "advice", "points_back"} & request.hints)
    if request.named:
        shown = [row for row in [history.focus, *history.rows] if row and row["title"] in _titles(request)]
        if not is_a_question or (len(_titles(request)) > 1 and not shown):
            return None
        return shown[0] if shown else cast(Row, request.named[0]) | {"occurrence_id": None}
    if (position := _position(request, history)) is not None:
        is_listed = -len(history.rows) <= position < len(history.rows)
        return history.rows[position] if is_listed and (is_a_question or not request.has_filters) else None
    wants_others = "more" in request.hints or request.like_the_card or request.arguments.get("sort") or request.dropped
    if wants_others or not is_a_question:
        return None

    topics = [topic for topic in request.topics if not topic.is_an_audience]
    words = " ".join(topic.text for topic in topics)
    named = [row for row in history.rows if words and mentions(row["title"], words)]
    if len(named) == 1 and request.facts:
        return named[0]
    asks_a_fact = request.facts or ("yes_or_no" in request.hints and facts_asked(request))
    if asks_a_fact and (described := _described(request, now)):
        return described
    if "points_back" in request.hints:
        is_a_new_search = not request.facts and (
            "events" in request.hints or request.manner == "broaden" or request.states("place")
        )
        return (
            None
            if is_a_new_search or any(topic.is_known and not request.facts for topic in topics)
            else history.in_view
        )
    is_vague = all(term_of(topic.text) in LOOSE_NOUNS for topic in topics)
    return history.in_view if request.facts and is_vague and not request.has_filters else None


def _described(request: Request, now: datetime) -> Row | None:
    """People seldom have a title exactly: "the roller skating at Union" is the one event with most of those words."""
    words = [word for text in [*request.keywords, *request.story] for word in keys_of(text)][:WORDS_SOUGHT]
    place = {name: value for name, value in request.arguments.items() if name in ("venue", "places", "locality")}
    is_at_a_venue = bool(place.keys() - {"locality"})
    if not (words or (request.occasion and is_at_a_venue)):
        return None
    names = [word for word in words if term_of(word) not in LOOSE_NOUNS]
    words += [word for topic in request.topics if topic.is_known for word in keys_of(topic.text)]
    words += [word for text, role in request.parts if role == "place" and is_at_a_venue for word in keys_of(text)]
    words = [word for word in dict.fromkeys([*words, *keys_of(request.occasion or "")]) if word != "the"][:WORDS_SOUGHT]
    query = SearchQuery(search=" OR ".join(word[:40] for word in words), include_cancelled=True, **place)

    def shared(row: EventRow) -> float:
        """Nothing, unless the title has a word. One in the summary counts for half."""
        named, told = f"{row['title']} {row['venue'] or ''}", row["summary"]
        counts = sum(1 if mentions(named, word) else 0.5 * mentions(told, word) for word in words)
        return counts + ("locality" in place) if any(mentions(row["title"], word) for word in words) else 0

    rows = sorted(search(query, now=now, correct_spelling=False)["events"], key=shared, reverse=True)
    if not rows:
        return None
    # Beside a name that the title has, "recital" or "night" need not be the event's own word for itself.
    is_named = len(words) > len(names) > 0 and mentions(rows[0]["title"], " ".join(names))
    if not is_named and shared(rows[0]) < max(2, len(words) * SHARE_OF_WORDS):
        return None
    is_alone = all(row["title"] == rows[0]["title"] or shared(row) < shared(rows[0]) for row in rows)
    return cast(Row, rows[0]) | {"occurrence_id": None} if is_alone else None


def _titles(request: Request) -> set[str]:
    return {row["title"] for row in request.named}


def _position(request: Request, history: History) -> int | None:
    if not request.step:
        return request.position
    ids = [row["id"] for row in history.rows]
    in_view = ids.index(history.focus["id"]) if history.focus and history.focus["id"] in ids else 0
    return max(in_view + request.step, 0)
