"""Decides what to do next: search, look at one event, or speak."""

from dataclasses import dataclass
from datetime import UTC, datetime

from chat.builtin.catalogue import Catalogue, catalogue
from chat.builtin.history import History, Row, recall
from chat.builtin.lexicon import LOOSE_NOUNS, mentions, term_of
from chat.builtin.reading import read
from chat.builtin.replies import answers, listing, pleasantries
from chat.builtin.request import Arguments, Request
from chat.builtin.searching import next_search
from chat.builtin.sureness import is_sure
from chat.core.context import Context
from chat.core.frames import Frame
from chat.core.messages import Message, ToolCall
from chat.tools.conditions import CONDITIONS
from events.places import find_cities
from events.search import IndexNotReady, QueryError, is_ready


@dataclass(frozen=True)
class Decision:
    """Either a call to make or the text of the reply."""

    text: str = ""
    call: ToolCall | None = None
    sure: bool = False
    """The call is a search that a model would make too, so its cards can be shown before the model answers."""
    lacks_location: bool = False
    """The visitor said "near me", and it is not known where that is."""
    frames: tuple[Frame, ...] = ()


def warm_up() -> None:
    find_cities("London")
    if is_ready():
        read("Jazz in Cambridge, England or in Germany next Friday", datetime.now(UTC), catalogue(), is_follow_up=False)


def decide(messages: list[Message], context: Context) -> Decision:
    history = recall(messages)
    try:
        known = catalogue()
        request = read(history.question, context.now, known, is_follow_up=bool(history.search))
        if history.answer:
            return _report(request, history, context)
        return _act(request, history, context, known)
    except IndexNotReady:
        return Decision("The search is still starting. Please try again in a moment.")
    except QueryError:
        return Decision("That is more than I can search for at once. Please try fewer words.")


def _act(request: Request, history: History, context: Context, known: Catalogue) -> Decision:
    if request.pleasantry == "other business":
        return Decision(pleasantries.reply(request, history, context))
    position = _position(request, history)
    if position is not None and not request.has_conditions and not _row_at(position, history):
        return Decision(listing.no_such_row(history))
    if row := _row_meant(request, history):
        return Decision(call=ToolCall.of_our_own("event_details", {"id": row["id"]}))
    if not request.has_conditions and not (request.wants_more and history.search):
        is_a_remark = not request.wants_events or request.pleasantry in ("help", "goodbye", "tags", "cities")
        if is_a_remark and not request.caveats:
            return _say(
                pleasantries.reply(request, history, context), pleasantries.suggestions(request, history, context)
            )

    arguments = next_search(request, history.conditions, context, known)
    if request.wants_more and history.search and arguments == history.conditions:
        if history.rows_seen >= history.search.result["total"]:
            return _say(listing.no_more(history), listing.ways_to_widen(arguments, context))
        return Decision(call=_search(arguments | {"offset": history.rows_seen}))
    sure = is_sure(request, history, context, known)
    return Decision(call=_search(arguments), sure=sure, lacks_location=_lacks_location(request, arguments))


def _report(request: Request, history: History, context: Context) -> Decision:
    assert history.answer
    result = history.answer.result
    if "error" in result:
        return Decision(listing.failure(result["error"]))
    if history.answer.tool == "event_details":
        shown = next((row for row in history.rows if row["id"] == result["id"]), None)
        return Decision(answers.about(result, shown, request.aspects or ["about"]))

    arguments = history.answer.arguments
    needs_a_place = _lacks_location(request, arguments)
    text = listing.report(arguments, result, request, context.now, needs_a_place=needs_a_place)
    decision = _say(text, [] if result["total"] else listing.ways_to_widen(arguments, context))
    return Decision(text, frames=({"type": "ask_location"},)) if needs_a_place else decision


def _lacks_location(request: Request, arguments: Arguments) -> bool:
    has_a_place = any(name in arguments for name in CONDITIONS["place"] if name != "sort")
    return (request.near_me or "radius_km" in request.arguments) and not has_a_place


def _search(arguments: Arguments) -> ToolCall:
    return ToolCall.of_our_own("event_search", arguments)


def _say(text: str, suggestions: list[str]) -> Decision:
    return Decision(text, frames=({"type": "quick_replies", "replies": suggestions},) if suggestions else ())


def _position(request: Request, history: History) -> int | None:
    if not request.step:
        return request.position
    ids = [row["id"] for row in history.rows]
    in_view = ids.index(history.focus["id"]) if history.focus and history.focus["id"] in ids else 0
    return max(in_view + request.step, 0)


def _row_at(position: int, history: History) -> Row | None:
    """Counted within the latest cards."""
    return history.rows[position] if -len(history.rows) <= position < len(history.rows) else None


def _row_meant(request: Request, history: History) -> Row | None:
    """The card that a message is about, if it is not a new search."""
    if request.has_filters or not history.rows:
        return None
    if (position := _position(request, history)) is not None:
        return _row_at(position, history)
    if request.wants_more or not request.aspects:
        return None
    words = " ".join(topic.text for topic in request.topics)
    named = [row for row in history.rows if mentions(row["title"], words)]
    if words and len(named) == 1:
        return named[0]
    is_the_one_in_view = request.points_back or all(term_of(topic.text) in LOOSE_NOUNS for topic in request.topics)
    return (history.focus or history.rows[0]) if is_the_one_in_view else None
