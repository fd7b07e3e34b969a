"""Test a connection: the model must call a tool, and then take its result."""

import time
from contextlib import aclosing
from dataclasses import replace

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from chat.admin.agents.diagnosis import diagnosis
from chat.agents.connections import import_model_client
from chat.core.messages import Message, Reply, tool_message
from chat.llm import Model, ModelError, stream_reply
from chat.tools.events import event_search

QUESTION = {"role": "user", "content": "Call event_search to find jazz. Then say in one sentence what it found."}
RESULT = {"total": 0, "events": []}
MAX_TOKENS = 2000


def report_trial(request: HttpRequest, model: Model) -> None:
    import_model_client()
    started = time.perf_counter()
    try:
        called = _calls_a_tool(replace(model, metered=False, max_tokens=MAX_TOKENS))
    except ModelError as error:
        facts = {"model": model.name, "cause": diagnosis(error, model)}
        messages.error(request, _("The model %(model)s gave no answer. %(cause)s") % facts)
        return
    figures = {"model": model.name, "seconds": time.perf_counter() - started}
    if called:
        message = _("The model %(model)s answered in %(seconds).1f seconds, and can call tools.")
        messages.success(request, message % figures)
    else:
        message = _("The model %(model)s answered in %(seconds).1f seconds, but called no tool when asked to.")
        messages.warning(request, message % figures)


@async_to_sync
async def _calls_a_tool(model: Model) -> bool:
    """With the chat's own schema, and both requests, since servers refuse either."""
    reply = await _reply_to(model, [QUESTION])
    if reply.calls:
        await _reply_to(model, [QUESTION, reply.as_message(), *(tool_message(call, RESULT) for call in reply.calls)])
    return bool(reply.calls)


async def _reply_to(model: Model, conversation: list[Message]) -> Reply:
    async with aclosing(stream_reply(model, conversation, [event_search.as_offered()])) as stream:
        [reply] = [piece async for piece in stream if isinstance(piece, Reply)]
    return reply
