"""The Responses API."""

import pytest
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming

from chat.core.messages import tool_message
from chat.llm import ModelError
from tests.chat.llm.conftest import QUESTION
from tests.chat.llm.test_providers import MIXED_HISTORY, TOOLS
from tests.support.scripted_model import Answer, event, responds

THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "gAAAA"}
SEARCH = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "event_search", "arguments": "{}"}


async def test_a_conversation_in_the_other_format_goes_on_and_nothing_is_stored(model, ask):
    model.script(responds("Two ", "gigs."))
    options = {
        "tool_choice": {"type": "function", "function": {"name": "event_search"}},
        "response_format": {"type": "json_schema", "json_schema": {"name": "gigs", "schema": {"type": "object"}}},
        "seed": 1,
    }
    prompt = {"role": "system", "content": "Help."}

    reply = await ask([prompt, *MIXED_HISTORY], TOOLS, options, name="m", api="responses", max_tokens=1)

    assert (reply.text, reply.prompt_tokens, reply.completion_tokens) == ("Two gigs.", 100, 20)
    assert model.requests[0].keys() <= ResponseCreateParamsStreaming.__annotations__.keys()
    assert model.requests[0] == {
        "model": "m",
        "input": [
            {"type": "message", **prompt},
            {"type": "message", **QUESTION[0]},
            {"type": "function_call", "call_id": "call_0fypS1hVXq", "name": "event_search", "arguments": "{}"},
            {"type": "function_call_output", "call_id": "call_0fypS1hVXq", "output": '{"total":0}'},
            {"type": "message", "role": "assistant", "content": "None."},
            {"type": "message", **QUESTION[0]},
        ],
        "tools": [{"type": "function", "strict": False, **TOOLS[0]["function"]}],
        "tool_choice": {"type": "function", "name": "event_search"},
        "text": {"format": {"type": "json_schema", "name": "gigs", "schema": {"type": "object"}}},
        "max_output_tokens": 16,
        "include": ["reasoning.encrypted_content"],
        "store": False,
        "stream": True,
    }


async def test_reasoning_goes_back_within_its_turn_and_to_its_own_api(model, ask):
    model.script(responds(THOUGHT, SEARCH), responds("One."), responds("Two."))
    reply = await ask(tools=TOOLS, api="responses")
    turn = [*QUESTION, reply.as_message(), tool_message(reply.calls[0], 1)]

    await ask(turn, TOOLS, api="responses")
    await ask([*turn, *QUESTION], TOOLS, api="responses")
    await ask(turn, TOOLS, api="chat")

    _, same_turn, next_turn, other_api = model.requests
    assert same_turn["input"][1:3] == [THOUGHT, SEARCH]
    assert next_turn["input"][1] == {name: value for name, value in SEARCH.items() if name != "id"}
    assert other_api["messages"][1].keys() == {"role", "content", "tool_calls"}


async def test_a_server_that_sends_only_the_last_event_is_understood(model, ask):
    model.script(Answer(responds("Looking.", SEARCH).pieces[-1:]))
    reply = await ask(api="responses")
    assert (reply.text, [call.id for call in reply.calls]) == ("Looking.", ["call_1"])


def ending(kind, **response):
    return [*responds("Part").pieces[:-1], event(f"response.{kind}", response=response)]


async def test_a_reply_that_reached_its_cap_says_so(model, ask):
    model.script(Answer(ending("incomplete", incomplete_details={"reason": "max_output_tokens"})))
    assert (await ask(api="responses")).cut_short


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        (ending("failed", error={"code": "invalid_prompt", "message": "Flagged."}), "Flagged"),
        (ending("incomplete", incomplete_details={"reason": "content_filter"}), "content_filter"),
        ([event("error", code="bad", message="Broken.")], "Broken"),
        ([*responds("Part").pieces[:-1], "data: [DONE]\n\n"], "ended before"),
        (responds(SEARCH | {"arguments": '{"search": "ja'}).pieces, "cut off"),
        ([event("response.output_item.done", item=3)], "format"),
    ],
)
async def test_a_broken_stream_is_an_error(model, ask, pieces, cause):
    model.script(Answer(pieces))
    with pytest.raises(ModelError, match=cause):
        await ask(api="responses")
