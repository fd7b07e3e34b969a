"""Replies to messages that ask for no search."""

from chat.builtin.history import History
from chat.builtin.request import Request
from chat.context import Context
from events.search import SearchQuery, search

_INVITATION = "Tell me a topic, a place or a date, and I’ll look for events."
_REPLIES = {
    "greeting": f"Hello! {_INVITATION}",
    "thanks": "You’re welcome! Ask me if you’d like to find anything else.",
    "goodbye": "Goodbye, and enjoy yourself!",
    "help": (
        "I’m an automatic assistant that finds this site’s events. Ask by topic, place, date, time of day or distance, "
        "or for free or online events. Then change one thing (“what about tomorrow?”), say “more”, "
        "or ask about an event (“how much is the second one?”)."
    ),
}


def reply(request: Request, history: History) -> str:
    if request.pleasantry:
        return _REPLIES[request.pleasantry]
    if history.rows:
        return "You can ask about one of these events, such as “the first one”, or name another topic, place or date."
    return f"Which event do you mean? {_INVITATION}" if request.aspects else _INVITATION


def suggestions(request: Request, history: History, context: Context) -> list[str]:
    if history.rows or request.pleasantry in ("thanks", "goodbye"):
        return []
    facets = search(SearchQuery().changed(**context.pinned | {"facets": True, "limit": 0}), now=context.now)["facets"]
    return [
        "What’s coming up?",
        *(f"{tag['value']} events" for tag in facets["tags"][:1]),
        *(f"What’s on in {city['value']}?" for city in facets["cities"][:1]),
    ]
