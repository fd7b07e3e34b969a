import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.llm import Model, ModelError, memory
from chat.llm.window import CUT, fitted, tokens_in
from tests.chat.llm.test_memory import turn
from tests.chat.llm.test_providers import TOOLS
from tests.support.scripted_model import fails, says

PROMPT = {"role": "system", "content": "Help."}
TURNS = st.tuples(st.lists(st.sampled_from([10, 3000, 20_000]), max_size=3), st.booleans())


@given(st.lists(TURNS, min_size=1, max_size=6), st.sampled_from([1024, 4096]))
def test_the_prompt_and_the_question_always_fit_and_no_call_loses_its_result(turns, context):
    *earlier, latest = [turn(number, *each) for number, each in enumerate(turns)]
    messages = memory.for_model([message for each in earlier for message in each], latest[:-1])

    sent = fitted(Model(name="m", context_tokens=context), [PROMPT, *messages], ())

    assert sum(tokens_in(message["content"] or "") for message in sent) < context * 7 / 8
    assert sent[0] == PROMPT
    assert memory.turns(sent)[-1][0]["content"].startswith(latest[0]["content"])
    calls = [call["id"] for message in sent for call in message.get("tool_calls", ())]
    assert calls == [message["tool_call_id"] for message in sent if message["role"] == "tool"]


def test_the_visitors_own_words_are_never_cut():
    with pytest.raises(ModelError, match="needs a context of about"):
        fitted(Model(name="m", context_tokens=512), [{"role": "user", "content": "word " * 600}], ())


async def test_ollama_is_never_sent_more_than_it_reads(model, ask):
    """It would cut the start off in silence. A token of such text is about three characters."""
    model.script(otherwise=lambda request: fails(400) if len(json.dumps(request)) > 3 * 4096 else says("Read."))
    *asked, result, _answer = turn(1, [0])
    rows = [{"id": number, "title": "Jazz Night", "start": "2030-03-08T20:00"} for number in range(300)]

    await ask([PROMPT, *turn(0, [9000]), *asked, result | {"content": json.dumps(rows)}], TOOLS, provider="ollama")

    assert model.requests[0]["messages"][-1]["content"].endswith(CUT)
