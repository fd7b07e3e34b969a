"""Talk to an agent in the admin, public or not. The page carries the conversation, so none is stored."""

from dataclasses import dataclass
from typing import Any

import orjson
from asgiref.sync import async_to_sync
from django import forms
from django.core import signing
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.core.agent import Agent, Exchange
from chat.core.context import Context
from chat.core.messages import Message
from chat.engine.turn import run_turn
from chat.llm import memory
from chat.socket.client_frames import MAX_MESSAGE_LENGTH
from eventsite.lib.http import base_url

TURNS_KEPT = 10


@dataclass(frozen=True)
class Trial:
    messages: list[Message]
    failure: str = ""

    @property
    def sealed(self) -> str:
        return signing.dumps(self.messages, salt=__name__, compress=True)

    def steps(self) -> list[dict[str, Any]]:
        """Each message that has words, and each call with its result."""
        steps: list[dict[str, Any]] = []
        calls: dict[str, dict[str, Any]] = {}
        for message in self.messages:
            if message["role"] == "tool":
                result = orjson.dumps(orjson.loads(message["content"]), option=orjson.OPT_INDENT_2).decode()
                steps.append(calls[message["tool_call_id"]] | {"role": "tool", "result": result})
            elif message["content"]:
                steps.append({"role": message["role"], "text": message["content"]})
            calls |= {call["id"]: call["function"] for call in message.get("tool_calls") or ()}
        return steps


class QuestionForm(forms.Form):
    question = forms.CharField(
        label=_("Message"),
        max_length=MAX_MESSAGE_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    history = forms.CharField(required=False)

    def clean_history(self) -> list[Message]:
        sealed = self.cleaned_data["history"]
        try:
            return list(signing.loads(sealed, salt=__name__)) if sealed else []
        except signing.BadSignature:
            raise forms.ValidationError(_("The conversation so far was lost. Send the message again.")) from None


def try_agent(agent: Agent, history: list[Message], question: str, request: HttpRequest) -> Trial:
    """A turn that fails is left out, so that it can be tried again."""
    exchange = Exchange(
        agent=agent,
        context=Context(timezone.localtime(), base_url(request)),
        history=history,
        messages=[{"role": "user", "content": question}],
    )
    _run(exchange)
    if exchange.failure:
        return Trial(history, exchange.failure)
    return Trial([message for turn in memory.turns(exchange.conversation)[-TURNS_KEPT:] for message in turn])


@async_to_sync
async def _run(exchange: Exchange) -> None:
    async for _frame in run_turn(exchange):
        pass
