"""Servers that refuse what each provider's documents and reported errors say that it refuses."""

import json
import re

import jsonschema_rs
import pytest

from chat.core.messages import Reply, ToolCall, tool_message
from chat.core.providers import PROVIDERS
from chat.llm import Model, ModelError
from chat.llm.adjustments import ADJUSTMENTS
from chat.llm.apis import APIS
from chat.tools.events import event_search
from chat.tools.functions import as_tool
from tests.chat.llm.conftest import QUESTION
from tests.support.scripted_model import Answer, calls, chunk, fails, responds, says
from tests.support.tools import call

TOOLS = [event_search.as_offered()]
CALL = ToolCall("call_0fypS1hVXq", "event_search", "{}", {"extra_content": {"google": {"thought_signature": "c2ln"}}})
MIXED_HISTORY = [
    *QUESTION,
    Reply(calls=[CALL], extras={"reasoning_content": "Search.", "phase": "commentary"}).as_message(),
    tool_message(CALL, {"total": 0}),
    Reply("None.").as_message(),
    *QUESTION,
]
"""As after a change of provider, a stop or a fallback, or from a client of /v1."""


def openai_chat(request):
    reasons = request.get("reasoning_effort") != "none"
    if "max_tokens" in request:
        advice = "Use 'max_completion_tokens' instead."
        return fails(400, f"Unsupported parameter: 'max_tokens' is not supported with this model. {advice}")
    if "tools" in request and reasons:
        return fails(
            400,
            "Function tools with reasoning_effort are not supported for it in /v1/chat/completions. "
            "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
        )
    return unsupported(request, "stop", *["temperature", "top_p"] * reasons) or says("One. ", "Two.")


def openai_responses(request):
    reasons = request.get("reasoning") != {"effort": "none"}
    return unsupported(request, *["temperature", "top_p"] * reasons) or responds("One. ", "Two.")


def unsupported(request, *names):
    sent = next((name for name in names if name in request), None)
    return sent and fails(400, f"Unsupported parameter: '{sent}' is not supported with this model.")


def mistral(request):
    every_call = [call for message in request["messages"] for call in message.get("tool_calls", ())]
    known = {"model", "messages", "tools", "stream", "max_tokens", "role", "content", "tool_calls", "tool_call_id"}
    extra = {name for part in (request, *request["messages"], *every_call) for name in part}
    if extra := extra - known - {"id", "type", "function"}:
        faults = [{"type": "extra_forbidden", "loc": [name], "msg": "Extra inputs are not permitted"} for name in extra]
        return Answer([json.dumps({"object": "error", "message": {"detail": faults}})], 422)
    ids = [call["id"] for call in every_call]
    assert ids == [message["tool_call_id"] for message in request["messages"] if message["role"] == "tool"]
    if wrong := [id for id in ids if not re.fullmatch("[a-zA-Z0-9]{9}", id)]:
        return fails(400, f"Tool call id was {wrong[0]} but must be a-z, A-Z, 0-9, with a length of 9.")
    return says("Oui.")


def deepseek(request):
    if any(each["role"] == "assistant" and "reasoning_content" not in each for each in request["messages"]):
        return fails(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
    return says("Yes.")


def groq(request):
    """Its model fills in every parameter, and the server checks the call once the stream has begun."""
    schema = request["tools"][0]["function"]["parameters"]
    arguments = dict.fromkeys(schema["properties"]) | {"search": "jazz"}
    if jsonschema_rs.is_valid(schema, arguments):
        return calls(("event_search", arguments))
    message = "tool call validation failed: parameters did not match schema: [/about: expected string, but got null]"
    error = {"message": message, "code": "tool_use_failed", "status_code": 400}
    return Answer([chunk({"role": "assistant"}), f"event: error\ndata: {json.dumps({'error': error})}\n\n"])


@pytest.mark.parametrize(
    ("address", "api", "context"),
    [
        ("https://api.openai.com/v1", "responses", None),
        ("https://eu.api.openai.com/v1/", "responses", None),
        ("https://api.openai.com.proxy.test/v1", "chat", None),
        ("https://ours.openai.azure.com/openai/v1", "chat", None),
        ("http://ollama:11434/v1", "chat", 4096),
    ],
)
def test_the_address_decides_what_is_not_stated(settings, address, api, context):
    settings.OPENAI_BASE_URL = address
    model = Model.from_environment()
    assert (model.api_in_use, model.context_in_use) == (api, context)


def test_a_key_alone_means_openais_responses(settings):
    settings.OPENAI_API_KEY = "sk-test"
    model = Model.from_environment()
    assert (model.base_url, model.api_in_use) == ("https://api.openai.com/v1", "responses")


@pytest.mark.parametrize("preset", PROVIDERS.values(), ids=PROVIDERS)
def test_a_preset_is_sound_and_recognises_its_own_address(preset):
    assert preset.api in APIS
    assert set(preset.adjustments) <= ADJUSTMENTS.keys()
    assert Model(name="m", base_url=preset.address).preset is preset


@pytest.mark.parametrize(
    ("provider", "server"), [("openai", openai_responses), ("mistral", mistral), ("deepseek", deepseek), ("groq", groq)]
)
async def test_a_preset_is_never_refused(model, ask, provider, server):
    model.script(otherwise=server)
    await ask(MIXED_HISTORY, TOOLS, provider=provider, max_tokens=99)
    assert len(model.requests) == 1


@pytest.mark.parametrize(("server", "refusals"), [(openai_chat, 0), (mistral, 1), (deepseek, 0), (groq, 0)])
async def test_without_a_preset_refusals_are_learnt_from(model, ask, server, refusals):
    """The one that remains is of this conversation's foreign reasoning."""
    model.script(otherwise=server)
    for _ in range(2):
        await ask(MIXED_HISTORY, TOOLS, max_tokens=99)
    accepted = model.requests[-1]

    model.script(otherwise=server)
    await ask(MIXED_HISTORY, TOOLS, max_tokens=99)

    assert model.requests[refusals:] == [accepted]
    assert 99 in (accepted.get("max_tokens"), accepted.get("max_completion_tokens"))


@pytest.mark.parametrize("other", [{"options": {"temperature": 2}}, {"temperature": 2}], ids=["client", "agent"])
async def test_a_value_that_is_refused_for_one_is_still_sent_for_another(model, ask, caplog, other):
    model.script(fails(400, "Unsupported value: 'temperature' does not support 2."))
    await ask(**{"temperature": 0.2} | other)
    await ask(temperature=0.2)

    assert [request.get("temperature") for request in model.requests] == [2, None, 0.2]
    assert "no_temperature" in caplog.text


@pytest.mark.parametrize(
    "refusals",
    [
        [fails(500, "Could not parse the output: temperature is not supported")],
        [fails(400, "Not permitted: 'temperature and stream_options'")] * 2,
    ],
    ids=["by chance", "by another remedy"],
)
async def test_a_change_that_was_not_the_cure_is_not_remembered(model, ask, refusals):
    model.script(*refusals)
    await ask(temperature=0.2)
    await ask(temperature=0.2)
    assert model.requests[-1]["temperature"] == 0.2


async def test_the_words_of_a_refused_call_change_no_parameter(model, ask):
    model.script(fails(400, "tool_use_failed: additionalProperties 'temperature' not allowed"))
    with pytest.raises(ModelError, match="tool_use_failed"):
        await ask(tools=TOOLS, temperature=0.2)


async def test_one_conversations_foreign_reasoning_costs_no_other_its_signatures(model, ask):
    model.script(fails(400, 'Unknown name "reasoning_content": Cannot find field.'))
    await ask(MIXED_HISTORY, TOOLS)
    await ask([*QUESTION, Reply(calls=[CALL]).as_message(), tool_message(CALL, {})], TOOLS)
    assert model.requests[-1]["messages"][1]["tool_calls"][0]["extra_content"] == CALL.extras["extra_content"]


@pytest.mark.parametrize(("api", "server"), [("chat", openai_chat), ("responses", openai_responses)])
async def test_sampling_is_sent_only_while_the_model_does_not_reason(model, ask, api, server):
    model.script(otherwise=server)
    fields = {"provider": "openai", "api": api, "temperature": 0.2, "top_p": 0.5}

    await ask(**fields)
    assert not {"temperature", "top_p"} & model.requests[-1].keys()
    await ask(tools=TOOLS, **fields)
    assert (model.requests[-1]["temperature"], model.requests[-1]["top_p"]) == (0.2, 0.5)


@pytest.mark.parametrize(("api", "server"), [("chat", openai_chat), ("responses", openai_responses)])
@pytest.mark.parametrize(("stop", "text"), [(". T", "One"), (["Three", "wo"], "One. T"), ("Two.!", "One. Two.")])
async def test_a_reply_stops_though_the_model_takes_no_stop(model, ask, api, server, stop, text):
    model.script(otherwise=server)
    assert (await ask(options={"stop": stop}, api=api)).text == text


async def test_a_model_that_always_reasons_is_left_to(model, ask):
    refusal = "Unsupported value: 'none' is not supported with this model. (param: reasoning.effort)"
    model.script(otherwise=lambda request: fails(400, refusal) if "reasoning" in request else responds("Yes."))
    assert (await ask(tools=TOOLS, provider="openai")).text == "Yes."


async def test_a_value_out_of_range_and_the_connections_own_parameters_are_not_adjusted(model, ask):
    model.script(fails(400, "temperature: range: 0..1"), otherwise=openai_chat)

    with pytest.raises(ModelError, match="range"):
        await ask(temperature=2)
    with pytest.raises(ModelError, match="Function tools"):
        await ask(tools=TOOLS, parameters={"reasoning_effort": "high"})
    assert len(model.requests) == 2


async def test_a_connection_adds_and_drops_parameters(model, ask):
    await ask(name="m", temperature=1, parameters={"top_k": 5, "temperature": None, "stream_options": None})
    assert model.requests == [{"model": "m", "messages": QUESTION, "stream": True, "top_k": 5}]


async def test_openrouter_gets_each_block_of_reasoning_back_whole(model, ask):
    block = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0}
    fragments = [block | {"text": "Let", "signature": ""}, block | {"text": " me see."}, block | {"signature": "Et8B"}]
    sealed = {"type": "reasoning.encrypted", "data": "abc", "index": 0}
    whole = [block | {"text": "Let me see.", "signature": "Et8B"}, sealed]
    thinking = [chunk({"reasoning_details": [each]}) for each in (*fragments, sealed)]

    def openrouter(request):
        is_whole = request["messages"][1]["reasoning_details"] == whole
        return says("Yes.") if is_whole else fails(400, "Invalid `signature` in `thinking` block")

    model.script(Answer(thinking + says("Hi").pieces), otherwise=openrouter)
    message = (await ask()).as_message()
    for stored in (message, message | {"reasoning_details": [*fragments, sealed]}):
        assert (await ask([*QUESTION, stored, *QUESTION])).text == "Yes."


async def test_llama_cpp_is_not_made_to_write_an_hour_that_we_refuse(model, ask):
    def llama_cpp(request):
        hour = request["tools"][0]["function"]["parameters"]["properties"]["time_from"]
        written = "18:00:00Z" if hour.get("format") == "time" else "18:00"
        assert jsonschema_rs.is_valid(hour, written)
        return calls(("event_search", {"time_from": written}))

    model.script(otherwise=llama_cpp)
    [made] = (await ask(tools=TOOLS)).calls
    assert event_search.validate(made.parsed_arguments()) == {"time_from": "18:00:00"}


def test_a_null_leaves_an_optional_argument_out():
    def tickets(seats: int = 2):
        """Counts seats."""
        return seats

    assert call(as_tool(tickets), seats=None).result == 2


async def test_thinking_that_is_counted_only_in_the_total_is_counted(model, ask):
    usage = {"usage": {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 900}}
    model.script(Answer([chunk({"content": "Hi"}, "stop"), f"data: {json.dumps(usage)}\n\n"]))
    reply = await ask()
    assert (reply.prompt_tokens, reply.completion_tokens) == (10, 890)
