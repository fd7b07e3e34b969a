import json

import pytest
import requests

from tests.support.docs import code_blocks, run_example
from tests.support.scripted_model import calls, fails, says

LIGHT = {"name": "switch_light", "parameters": {"type": "object"}}


@pytest.fixture
def inquire(site):
    def inquire(key=site.key, **body):
        return requests.post(f"{site.url}/api/inquire", json=body, headers={"Authorization": f"Bearer {key}"})

    return inquire


def roles(request):
    return [message["role"] for message in request["messages"]]


def test_the_guides_example(site, model):
    model.script(calls(("switch_light", {"room": "hall"})))

    reply = json.loads(run_example(code_blocks("inquire.md", "sh")[0], site))

    assert reply | {"pastMessages": []} == json.loads(code_blocks("inquire.md", "json")[0])


def test_past_messages_continue_the_conversation(inquire, model):
    model.script(says("Hello."), says("21 degrees."))

    first = inquire(payload="Hi", SystemSetting="Be brief.", _msgid="1").json()
    second = inquire(payload={"sensor": 21}, pastMessages=first["pastMessages"], model="other-model").json()

    assert (first["payload"], first["payloadFunction"]) == ("Hello.", None)
    assert model.requests[0]["messages"][0] == {"role": "system", "content": "Be brief."}
    assert [message["content"] for message in second["pastMessages"]] == [
        "Hi",
        "Hello.",
        '{"sensor": 21}',
        "21 degrees.",
    ]
    assert (model.requests[1]["model"], model.requests[1]["messages"]) == ("other-model", second["pastMessages"][:3])


def test_a_conversation_goes_on_after_a_function_with_or_without_its_result(inquire, model):
    model.script(calls(("switch_light", {}), ("switch_light", {"room": "yard"})))
    past = inquire(payload="Lights", functions=[LIGHT]).json()["pastMessages"]
    [call] = past[-1]["tool_calls"]

    inquire(payload="Thanks", pastMessages=past)
    inquire(pastMessages=[*past, {"role": "tool", "tool_call_id": call["id"], "content": "Done"}])

    assert roles(model.requests[1]) == ["user", "assistant", "tool", "user"]
    assert roles(model.requests[2]) == ["user", "assistant", "tool"]


@pytest.mark.parametrize(
    ("answer", "code"),
    [(says("I would rather not."), "function_not_called"), (calls(("switch_light", "[1]")), "bad_arguments")],
)
def test_a_forced_function_must_be_called_properly(inquire, model, answer, code):
    model.script(answer)

    response = inquire(payload="Lights", functions=[LIGHT], function_call={"name": "switch_light"})

    assert model.requests[0]["tool_choice"] == {"type": "function", "function": {"name": "switch_light"}}
    assert (response.status_code, response.json()["error"]["code"]) == (502, code)


def test_function_call_none_offers_no_functions(inquire, model):
    assert inquire(payload="Lights", functions=[LIGHT], function_call="none").json()["payload"] == "Here you are."
    assert "tools" not in model.requests[0]


def test_a_callers_token_is_used_once_and_kept_nowhere(inquire, model, site):
    model.script(fails(401, "The key sk-mine has expired."))

    refused = inquire(payload="Hi", token="sk-mine")
    inquire(payload="Hi")

    assert [headers["Authorization"] for headers in model.headers] == ["Bearer sk-mine", "Bearer sk-site"]
    assert "The key [key] has expired." in refused.json()["error"]["message"]
    assert "sk-mine" not in site.log


def test_refusals(inquire, site):
    assert inquire().json()["error"]["param"] == "payload"
    assert inquire(payload="Hi", function_call={"name": "unlisted"}).status_code == 400
    assert inquire(payload="Hi", key=site.narrow_key).status_code == 403


def test_past_messages_never_outgrow_a_request(inquire):
    rule = {"role": "system", "content": "Be brief."}
    past = [rule, *[{"role": "user", "content": "On"}, {"role": "assistant", "content": "Done."}] * 999]

    for payload in ("Off", "On again"):
        past = inquire(payload=payload, pastMessages=past).json()["pastMessages"]

    assert past[0] == rule
    assert [message["content"] for message in past[-4::2]] == ["Off", "On again"]
