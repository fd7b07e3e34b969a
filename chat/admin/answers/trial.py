"""How the built-in assistant reads a message, and what it replies. Nothing is stored, and no model is asked."""

from dataclasses import replace
from typing import Any

from asgiref.sync import async_to_sync
from django.http import HttpRequest
from django.utils import timezone

from chat import answers, builtin
from chat.admin.answers.lessons import AliasForm, PhrasingForm
from chat.agents.events import events_agent
from chat.core.agent import Exchange
from chat.core.context import Context
from chat.core.frames import Frame, text_of
from chat.engine.turn import run_turn
from chat.models.answers import MAX_QUESTION_LENGTH
from events.search import is_ready
from eventsite.lib.http import base_url


def page_context(request: HttpRequest) -> dict[str, Any]:
    question = " ".join(request.GET.get("question", "").replace("\0", "").split())[:MAX_QUESTION_LENGTH]
    if not question:
        return {}
    context = Context(timezone.localtime(), base_url(request))
    agent = replace(events_agent(), model=None)
    asked = Exchange(agent=agent, context=context, history=[], messages=[{"role": "user", "content": question}])
    frames = async_to_sync(_frames)(asked)
    last: dict[str, Any] = {frame["type"]: frame for frame in frames}
    found, shown = answers.match(question), last.get("events", {})
    likeliest = found.sure or next(iter(found.likely), None)
    return {
        "question": question,
        "reply": text_of(frames),
        "frames": last,
        "found": found,
        "reading": builtin.explain(question, context) if is_ready() else {},
        "phrasing_form": PhrasingForm(initial={"question": question, "answer": likeliest and likeliest.id}),
        "alias_form": AliasForm(request, initial={"question": question, "alias": _unknown_name(shown)}),
    }


async def _frames(exchange: Exchange) -> list[Frame]:
    return [frame async for frame in run_turn(exchange)]


def _unknown_name(shown: dict[str, Any]) -> str:
    """The part of the message that is likeliest to be a name which the catalogue lacks."""
    asked = shown.get("arguments", {})
    candidates = [*shown.get("ignored", []), *map(asked.get, ["venue", "near", "search", "about"])]
    return next(filter(None, candidates), "")
