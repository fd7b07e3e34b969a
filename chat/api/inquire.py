"""POST /api/inquire: one request to a model, shaped like a Node-RED message."""

import json
from dataclasses import replace
from typing import Any, Literal, Self

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from pydantic import BaseModel, Field, JsonValue, model_validator

from chat.agents import Agent, find_model
from chat.agents.connections import import_model_client
from chat.api.client_messages import MAX_MESSAGES, MAX_TOOLS, ClientMessage, Function, Named, split_instructions
from chat.api.endpoint import Refusal, keyed, read_body
from chat.core.agent import Exchange
from chat.core.context import Context
from chat.engine.turn import run_turn
from chat.llm import Model, memory
from eventsite.domain.keys import ApiKey
from eventsite.lib.http import base_url
from eventsite.lib.threads import in_database_thread

NAME_IN_KEYS = "/api/inquire"
NO_RESULT = "The call was handed over, and no result came back."


class Inquiry(BaseModel):
    """Other fields are ignored, so that a whole Node-RED message can be sent."""

    payload: JsonValue = None
    model: str | None = Field(None, max_length=200)
    SystemSetting: str | None = None
    pastMessages: list[ClientMessage] | None = Field(None, max_length=MAX_MESSAGES)
    functions: list[Function] | None = Field(None, max_length=MAX_TOOLS)
    function_call: Literal["auto", "none"] | Named | None = None
    token: str | None = Field(None, pattern=r"^[!-~]*$", max_length=4000, repr=False)

    @model_validator(mode="after")
    def _forces_one_of_its_functions(self) -> Self:
        if self.forced and self.forced not in [function.name for function in self.functions or ()]:
            raise ValueError("function_call: it must name one of `functions`")
        return self

    @property
    def forced(self) -> str | None:
        return self.function_call.name if isinstance(self.function_call, Named) else None

    def messages(self) -> list[ClientMessage]:
        messages = list(self.pastMessages or ())
        if self.payload in (None, ""):
            if not (messages and messages[-1].role == "tool"):
                raise Refusal(400, "invalid_value", "payload: it is required", "payload")
            return messages
        # Servers refuse a conversation in which a call has no result.
        for call in (messages and messages[-1].tool_calls) or ():
            messages.append(ClientMessage(role="tool", tool_call_id=call.id, content=NO_RESULT))
        text = self.payload if isinstance(self.payload, str) else json.dumps(self.payload, ensure_ascii=False)
        return [*messages, ClientMessage(role="user", content=text)]

    def tools(self) -> list[dict[str, Any]]:
        functions = () if self.function_call == "none" else self.functions or ()
        return [{"type": "function", "function": function.model_dump(exclude_none=True)} for function in functions]


@keyed("POST")
async def inquire(request: HttpRequest, key: ApiKey) -> object:
    if not key.reaches(NAME_IN_KEYS, public=True):
        raise Refusal(403, "not_allowed", f"This key does not reach {NAME_IN_KEYS}.")
    inquiry = read_body(request, Inquiry)
    instructions, others = split_instructions(inquiry.messages())
    *earlier, this_turn = memory.turns(others)
    exchange = Exchange(
        agent=Agent(name=NAME_IN_KEYS, model=await _model_for(inquiry)),
        context=Context(timezone.localtime(), base_url(request)),
        instructions=inquiry.SystemSetting or instructions,
        history=[message for turn in earlier for message in turn],
        messages=list(this_turn),
        client_tools=inquiry.tools(),
        options={"tool_choice": {"type": "function", "function": {"name": inquiry.forced}}} if inquiry.forced else {},
    )
    for frame in [frame async for frame in run_turn(exchange)]:
        if frame["type"] == "error":
            # The provider's own words are for whoever owns the key that it refused.
            raise Refusal.of_failed_turn(frame["code"], exchange.failure if inquiry.token else frame["message"])
    # What the model no longer reads is dropped, or a flow that runs for months would outgrow a request.
    kept = [{"role": "system", "content": instructions}] if instructions else []
    return _outcome(inquiry, exchange, kept + memory.for_model(exchange.history, this_turn))


@in_database_thread
def _model_for(inquiry: Inquiry) -> Model:
    model = find_model(inquiry.model) if inquiry.model else None
    if not model and (model := find_model() or (Model(name=settings.OPENAI_MODEL) if inquiry.token else None)):
        model = replace(model, name=inquiry.model or model.name)
    if not model:
        message = "This site has no language model. Send your own OpenAI key as `token`, or have one connected."
        raise Refusal(400, "no_model", message, "model")
    import_model_client()
    return replace(model, api_key=inquiry.token, metered=False) if inquiry.token else model


def _outcome(inquiry: Inquiry, exchange: Exchange, asked: list[dict[str, Any]]) -> dict[str, Any]:
    reply = exchange.messages[-1]
    call = next((call for call in exchange.client_calls if inquiry.forced in (None, call.name)), None)
    if not call:
        if inquiry.forced:
            raise Refusal(502, "function_not_called", f"The model did not call the function {inquiry.forced}.")
        return {"payload": reply["content"], "payloadFunction": None, "pastMessages": [*asked, reply]}
    if (arguments := call.parsed_arguments()) is None:
        raise Refusal(502, "bad_arguments", f"The model's arguments for {call.name} are not a JSON object.")
    return {
        "payload": None,
        "payloadFunction": {"name": call.name, "arguments": arguments},
        "pastMessages": [*asked, reply | {"tool_calls": [call.as_sent()]}],
    }
