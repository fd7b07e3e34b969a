"""Replies to messages that ask for no search."""

from typing import Literal

from chat.builtin.history import History
from chat.builtin.replies.wording import joined
from chat.builtin.request import Request
from chat.core.context import Context
from chat.core.markdown import escape
from events.search import SearchQuery, search

FACETS_NAMED = 10
_INVITATION = "Tell me a topic, a place or a date, and I’ll look for events."
_REPLIES = {
    "greeting": f"Hello! {_INVITATION}",
    "thanks": "You’re welcome! Ask me if you’d like to find anything else.",
    "goodbye": "Goodbye, and enjoy yourself!",
    "other business": (
        "I can only help you find events. For bookings and refunds, an event’s organiser is the one to ask: "
        "find the event and say “who organises it?”."
    ),
    "help": (
        "I’m an automatic assistant that finds this site’s events. Ask by topic, place, date, time of day or distance, "
        "or for free or online events. Then change one thing (“what about tomorrow?”), say “more”, "
        "or ask about an event (“how much is the second one?”)."
    ),
}


def reply(request: Request, history: History, context: Context) -> str:
    if request.pleasantry in ("tags", "cities"):
        names = [escape(name) for name in _commonest(request.pleasantry, context)[:FACETS_NAMED]]
        return f"These have the most events coming up: {joined(names)}." if names else f"None are listed. {_INVITATION}"
    if request.pleasantry:
        return _REPLIES[request.pleasantry]
    if history.rows:
        return "You can ask about one of these events, such as “the first one”, or name another topic, place or date."
    return f"Which event do you mean? {_INVITATION}" if request.aspects else _INVITATION


def suggestions(request: Request, history: History, context: Context) -> list[str]:
    if history.rows or request.pleasantry in ("thanks", "goodbye"):
        return []
    return [
        "What’s coming up?",
        *(f"{tag} events" for tag in _commonest("tags", context)[:1]),
        *(f"What’s on in {city}?" for city in _commonest("cities", context)[:1]),
    ]


def _commonest(kind: Literal["tags", "cities"], context: Context) -> list[str]:
    found = search(SearchQuery().changed(**context.pinned | {"facets": True, "limit": 0}), now=context.now)
    return [facet["value"] for facet in found["facets"][kind]]
