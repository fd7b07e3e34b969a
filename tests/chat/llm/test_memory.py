import orjson
from hypothesis import given
from hypothesis import strategies as st

from chat.core.messages import Reply, ToolCall, tool_message
from chat.llm.memory import ALL_TURNS_BYTES, for_model


def turn(number, result_sizes, ours=False):
    calls = [
        ToolCall.of_our_own("event_search", {}) if ours else ToolCall(f"call_{number}_{place}", "event_search", "{}")
        for place in range(len(result_sizes))
    ]
    lookups = [Reply(calls=calls).as_message()] if calls else []
    lookups += [tool_message(call, "x" * size) for call, size in zip(calls, result_sizes, strict=True)]
    return [{"role": "user", "content": f"Q{number}"}, *lookups, Reply(f"A{number}").as_message()]


@given(st.lists(st.tuples(st.lists(st.sampled_from([10, 5000, 40_000]), max_size=3), st.booleans()), max_size=30))
def test_trimming_keeps_the_words_and_never_parts_a_call_from_its_result(turns):
    history = [message for number, (sizes, ours) in enumerate(turns) for message in turn(number, sizes, ours)]

    sent = for_model(history, [{"role": "user", "content": "Now"}])

    calls = [call["id"] for message in sent for call in message.get("tool_calls", ())]
    assert calls == [message["tool_call_id"] for message in sent if message["role"] == "tool"]
    assert all(call.startswith("call_") for call in calls)
    questions = [message["content"].split("\n")[0] for message in sent if message["role"] == "user"]
    assert questions == [*(f"Q{number}" for number in range(len(turns))), "Now"]
    assert len(orjson.dumps(sent)) < ALL_TURNS_BYTES


def test_the_oldest_turns_go_first():
    history = [{"role": role, "content": f"{n} " + "x" * 3000} for n in range(50) for role in ("user", "assistant")]

    sent = for_model(history, [])

    assert sent == history[-20:]
