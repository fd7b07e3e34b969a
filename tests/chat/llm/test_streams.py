"""Every known dialect of the stream, served over HTTP. The expected values are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.llm import ModelError
from chat.llm.chat_completions import ChatAssembler
from chat.llm.responses import ResponsesAssembler
from tests.chat.llm.conftest import QUESTION
from tests.support.scripted_model import Answer, calls, chunk, fails, says

FOLDER = Path(__file__).parent / "cases"
CASES = {case["name"]: case for case in json.loads((FOLDER / "streams.json").read_text())}
GOOD = [name for name, case in CASES.items() if "error" not in case["expect"]]


@pytest.fixture
def hear(model, ask):
    async def hear(answer, **fields):
        model.script(answer, answer)
        return await ask(**fields)

    return hear


def stream_of(name):
    return ("\n".join(CASES[name]["sse"]) + "\n").encode()


def summary(reply):
    return {"text": reply.text, "calls": [{"name": c.name, "arguments": c.parsed_arguments()} for c in reply.calls]}


@pytest.mark.parametrize("name", GOOD)
async def test_a_dialect_gives_its_text_and_calls(hear, name):
    reply = await hear(Answer([stream_of(name)]))

    assert summary(reply) == {key: CASES[name]["expect"][key] for key in ("text", "calls")}
    assert len({call.id for call in reply.calls if call.id}) == len(reply.calls)


@pytest.mark.parametrize("name", sorted(CASES.keys() - GOOD))
async def test_a_broken_stream_is_an_error(hear, name):
    with pytest.raises(ModelError):
        await hear(Answer([stream_of(name)]))


async def test_the_recordings_of_llama_cpp(hear):
    call = await hear(Answer([(FOLDER / "llama-cpp-tool-call.sse").read_bytes()]))
    answer = await hear(Answer([(FOLDER / "llama-cpp-answer.sse").read_bytes()]))

    assert [(c.name, bool(c.parsed_arguments())) for c in call.calls] == [("event_search", True)]
    assert (call.prompt_tokens, call.completion_tokens) == (622, 39)
    assert answer.text
    assert not answer.calls


async def test_what_providers_need_back_is_kept(hear):
    async def sent_back(name):
        return (await hear(Answer([stream_of(name)]))).as_message()

    signed = (await sent_back("thought_signature"))["tool_calls"][0]
    assert signed["extra_content"] == {"google": {"thought_signature": "c2lnLTE="}}
    assert (await sent_back("comments_and_reasoning_content"))["reasoning_content"] == "Need to search."
    assert (await sent_back("new_id_on_every_fragment"))["tool_calls"][0]["id"] == "id_1"
    assert (await sent_back("empty_arguments"))["tool_calls"][0]["function"]["arguments"] == "{}"

    details = [{"type": "reasoning.encrypted", "data": "abc", "index": 0}]
    reply = await hear(Answer([chunk({"reasoning_details": details}), *says("Hi").pieces]))
    assert reply.as_message()["reasoning_details"] == details


async def test_arguments_that_are_wrong_but_whole_are_not_a_broken_stream(hear):
    reply = await hear(calls(("event_search", "{search: jazz}")))
    assert reply.calls[0].parsed_arguments() is None


@pytest.mark.parametrize("fields", [{}, {"temperature": 0, "max_tokens": 9}])
@pytest.mark.parametrize("name", ["m", "gpt-6-luna"])
async def test_only_what_is_configured_is_sent_whatever_the_models_name(model, hear, name, fields):
    await hear(says("Hi"), name=name, **fields)

    usual = {"messages": QUESTION, "stream": True, "stream_options": {"include_usage": True}}
    assert model.requests == [{"model": name, **usual, **fields}]
    assert "Authorization" not in model.headers[0]


async def test_the_cause_of_a_failure_never_holds_the_key(model, hear):
    with pytest.raises(ModelError, match=r"Incorrect key \[key\]") as failure:
        await hear(fails(401, "Incorrect key sk-secret"), api_key="sk-secret")

    assert failure.value.status == 401
    assert model.headers[0]["Authorization"] == "Bearer sk-secret"


async def test_a_server_that_holds_on_after_the_end_is_not_waited_for(hear):
    assert (await hear(Answer([*says("Whole.").pieces, 600]))).text == "Whole."


@pytest.mark.parametrize(
    "pieces",
    [[60], [": waiting\n\n", 0.05] * 1000, [chunk({"role": "assistant", "content": ""}), 0.05] * 1000],
    ids=["silent", "keep-alive", "empty"],
)
async def test_a_stall_is_an_error(hear, settings, pieces):
    settings.MODEL_TIMEOUT_SECONDS = 0.2
    with pytest.raises(ModelError, match=r"timed out|stalled"):
        await hear(Answer(pieces))


@given(st.sampled_from(GOOD), st.lists(st.integers(0, 2000)), st.sampled_from([b"\n", b"\r\n"]))
def test_where_the_network_cuts_the_stream_makes_no_difference(name, cuts, newline):
    stream = stream_of(name).replace(b"\n", newline)
    edges = sorted({0, *cuts})
    assembler = ChatAssembler()

    for start, end in zip(edges, [*edges[1:], None], strict=True):
        assembler.feed(stream[start:end])

    assert summary(assembler.reply()) == {key: CASES[name]["expect"][key] for key in ("text", "calls")}


KEYS = [
    "choices",
    "delta",
    "content",
    "tool_calls",
    "function",
    "name",
    "arguments",
    "id",
    "index",
    "usage",
    "prompt_tokens",
    "type",
    "text",
]
ANY_JSON = st.recursive(
    st.none() | st.integers(-5, 5) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
)


@given(st.lists(ANY_JSON.map(json.dumps).map("data: {}\n".format) | ANY_JSON.map(chunk), max_size=3))
def test_any_chunk_gives_a_reply_or_a_model_error(lines):
    assembler = ChatAssembler()
    try:
        text = assembler.feed("".join([*lines, "data: [DONE]\n"]).encode())
        reply = assembler.reply()
    except ModelError:
        return
    assert json.loads(json.dumps(reply.as_message()))["content"] == (text or (None if reply.calls else ""))


KINDS = ["response.output_text.delta", "response.output_item.done", "response.completed", "response.failed", "error"]
ITEMS = st.fixed_dictionaries(
    {"type": st.sampled_from(["message", "function_call", "reasoning"])},
    optional=dict.fromkeys(["content", "name", "arguments", "call_id"], ANY_JSON),
)
EVENTS = st.fixed_dictionaries(
    {"type": st.sampled_from(KINDS)},
    optional={
        "delta": ANY_JSON,
        "item": ITEMS,
        "response": st.fixed_dictionaries({"output": st.lists(ITEMS, max_size=2)}),
    },
)


@given(st.lists(EVENTS, max_size=3))
def test_any_event_gives_a_reply_or_a_model_error(events):
    assembler = ResponsesAssembler()
    try:
        text = assembler.feed("".join(f"data: {json.dumps(event)}\n" for event in events).encode())
        assert assembler.reply().text == text
    except ModelError:
        return
