import json

import pytest

from chat.llm import ModelError
from tests.support.scripted_model import Answer, chunk, fails, says

OVERLOADED = f"data: {json.dumps({'error': {'code': 502, 'message': 'Overloaded'}})}\n\n"


def busy(**headers):
    return Answer(["{}"], 429, {name.replace("_", "-"): value for name, value in headers.items()})


@pytest.mark.parametrize(
    "failure",
    [fails(500), fails(529), busy(), busy(retry_after="0"), busy(retry_after_ms="20"), Answer([OVERLOADED])],
)
async def test_a_passing_failure_is_retried(model, ask, failure):
    model.script(failure, says("Hi"))
    assert (await ask()).text == "Hi"


@pytest.mark.parametrize(
    "answers",
    [
        [fails(500), fails(503)],
        [fails(400)],
        [fails(429, "insufficient_quota")],
        [busy(retry_after="20")],
        [busy(retry_after="Fri, 01 Jan 2100 00:00:00 GMT")],
        [Answer([chunk({"content": "Hal"}), 0.05, OVERLOADED])],
    ],
)
async def test_a_second_lasting_or_late_failure_is_not(model, ask, answers):
    model.script(*answers)
    with pytest.raises(ModelError):
        await ask()
    assert len(model.requests) == len(answers)
