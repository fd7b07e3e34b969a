"""Replies to messages that ask for no search."""

from typing import Literal

from chat.builtin.replies.voice import Voice
from chat.builtin.routes import Question
from chat.core.context import Context
from chat.core.markdown import escape
from events.search import SearchQuery, search

FACETS_NAMED = 10


def reply(question: Question, context: Context, voice: Voice) -> tuple[str, list[str]]:
    """The text, and questions to offer as buttons."""
    if question.history.rows or question.pleasantry in ("thanks", "goodbye"):
        return _text(question, context, voice), []
    in_city = [voice.say("buttons.in_city", city=city) for city in _commonest("cities", context)[:1]]
    return _text(question, context, voice), [voice.say("buttons.whats_on"), *_commonest("tags", context)[:1], *in_city]


def _text(question: Question, context: Context, voice: Voice) -> str:
    request, pleasantry, rows = question.request, question.pleasantry, question.history.rows
    invitation = voice.say("talk.invitation")
    if pleasantry in ("tags", "cities"):
        names = [escape(name) for name in _commonest(pleasantry, context)[:FACETS_NAMED]]
        return voice.say("talk.commonest", names=voice.joined(names)) if names else voice.say("talk.none_listed")
    if pleasantry:
        return voice.say(f"talk.{pleasantry}") + (f" {invitation}" if pleasantry == "greeting" else "")
    points_at_one = request.position is not None or request.step
    if rows:
        return voice.say("listing.no_such_card", count=len(rows)) if points_at_one else voice.say("talk.pick_one")
    return f"{voice.say('talk.which_event')} {invitation}" if points_at_one or request.facts else invitation


def _commonest(kind: Literal["tags", "cities"], context: Context) -> list[str]:
    found = search(SearchQuery().changed(**context.pinned | {"facets": True, "limit": 0}), now=context.now)
    return [facet["value"] for facet in found["facets"][kind]]
