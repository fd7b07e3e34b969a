import json
import threading

import openai
import pytest
import requests

from tests.support.scripted_model import Answer, calls, chunk, fails, says

WEATHER = {"type": "function", "function": {"name": "weather", "parameters": {"type": "object"}}}


def client_of(site, key=None):
    return openai.OpenAI(base_url=f"{site.url}/v1", api_key=key or site.key, max_retries=0)


def user(text):
    return {"role": "user", "content": text}


@pytest.fixture(params=["whole", "streamed"])
def complete(request, site):
    """The library puts a stream together, so each test holds both forms to the same answer."""

    def complete(agent, *messages, **options):
        completions = client_of(site).chat.completions
        if request.param == "whole":
            return completions.create(model=agent, messages=messages, **options)
        state = openai.lib.streaming.chat.ChatCompletionStreamState()
        options |= {"stream": True, "stream_options": {"include_usage": True}}
        for piece in completions.create(model=agent, messages=messages, **options):
            state.handle_chunk(piece)
        return state.current_completion_snapshot

    return complete


def test_a_key_lists_and_reaches_only_its_agents(site):
    assert [model.id for model in client_of(site).models.list()] == ["events", "poet"]
    assert [model.id for model in client_of(site, site.narrow_key).models.list()] == ["secret"]
    assert client_of(site).models.retrieve("poet").id == "poet"
    with pytest.raises(openai.NotFoundError, match="does not exist"):
        client_of(site).chat.completions.create(model="secret", messages=[user("Hi")])
    with pytest.raises(openai.AuthenticationError, match="valid API key"):
        client_of(site, "evk_wrong").models.list()


def test_the_agents_tools_run_here_and_the_events_are_listed(complete, model):
    model.script(calls(("event_search", {"search": "dawn"})), says("One ", "sitting."))

    completion = complete("events", user("Anything early?"))

    [choice] = completion.choices
    assert choice.message.content == (
        "One sitting.\n\n- [Dawn Meditation](https://example.org/dawn): Tue 5 Mar 2030, 07:00 · London"
    )
    assert (choice.finish_reason, choice.message.tool_calls, completion.usage.total_tokens) == ("stop", None, 240)


def test_a_clients_tool_comes_back_to_it_and_its_result_goes_on(complete, model):
    model.script(calls(("weather", {"city": "Leeds"})), says("Take a coat."))

    [asked] = complete("poet", user("Weather?"), tools=[WEATHER]).choices
    [call] = asked.message.tool_calls
    result = {"role": "tool", "tool_call_id": call.id, "content": "Rain"}
    [answered] = complete("poet", user("Weather?"), asked.message, result, tools=[WEATHER]).choices

    assert (asked.finish_reason, json.loads(call.function.arguments)) == ("tool_calls", {"city": "Leeds"})
    assert answered.message.content == "Take a coat."
    assert model.requests[1]["messages"][-1] == result


def test_forcing_a_clients_tool_leaves_the_agents_out(complete, model):
    model.script(calls(("weather", {})))

    complete("events", user("Weather?"), tools=[WEATHER], tool_choice="required")

    assert (model.requests[0]["tools"], model.requests[0]["tool_choice"]) == ([WEATHER], "required")


def test_instructions_and_options_reach_the_model_within_the_agents_cap(complete, model):
    model.script(Answer([chunk({"content": "Roses"}), chunk({}, "length")]))
    parts = [{"type": "text", "text": "A poem"}, {"type": "text", "text": "please"}]

    completion = complete("poet", {"role": "system", "content": "Rhyme."}, user(parts), temperature=0, max_tokens=900)

    [request] = model.requests
    assert request["messages"] == [{"role": "system", "content": "You write verse.\n\nRhyme."}, user("A poem\nplease")]
    assert (request["temperature"], request["max_tokens"]) == (0, 50)
    assert completion.choices[0].finish_reason == "length"


def test_a_failed_model_is_an_error_that_keeps_its_cause_private(complete, model):
    model.script(fails(401, "Incorrect key sk-si**"), Answer([chunk({"content": "Ro"})]))

    for _failure in ("before the first word", "after it"):
        with pytest.raises(openai.APIError, match="model is unavailable") as raised:
            complete("poet", user("Hi"))
        assert "sk-si" not in str(raised.value)


def test_the_built_in_assistant_answers_when_the_model_fails(complete, model):
    model.script(fails(400))

    text = complete("events", user("jazz in London")).choices[0].message.content

    assert "[Jazz Night](" in text
    assert text.endswith("so the built-in assistant answers.*")


def test_the_built_in_assistant_knows_what_was_asked_of_the_model(complete, model):
    model.script(fails(400))
    earlier = [user("Meditation in Germany"), {"role": "assistant", "content": "There is one."}]

    text = complete("events", *earlier, user("what about London?")).choices[0].message.content

    assert ("Dawn Meditation" in text, "Jazz Night" in text) == (True, False)


def test_the_built_in_assistant_answers_when_the_model_fails_after_a_clients_tool(complete, model):
    model.script(calls(("weather", {})), fails(400))
    asked = complete("events", user("jazz in London"), tools=[WEATHER]).choices[0].message
    result = {"role": "tool", "tool_call_id": asked.tool_calls[0].id, "content": "Rain"}

    [answered] = complete("events", user("jazz in London"), asked, result, tools=[WEATHER]).choices

    assert "[Jazz Night](" in answered.message.content


def test_json_is_never_answered_with_the_built_in_assistants_prose(complete, model):
    model.script(fails(400))

    with pytest.raises(openai.InternalServerError, match="model is unavailable"):
        complete("events", user("jazz in London"), response_format={"type": "json_object"})


def test_hanging_up_cancels_the_request_to_the_model(site, model):
    model.script(says("Roses", threading.Event()))

    with client_of(site).chat.completions.create(model="poet", messages=[user("Hi")], stream=True) as stream:
        next(stream)

    assert model.hung_up.wait(60)


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("{", 400, "Invalid JSON"),
        ({"messages": []}, 400, "end with a user's message"),
        ({"messages": [user("Hi"), {"role": "assistant", "content": "Hi"}]}, 400, "end with a user's message"),
        ({"messages": [user([{"type": "image_url", "image_url": {}}])]}, 400, "only text"),
        ({"messages": [user(None)]}, 400, "content is required"),
        ({"n": 2}, 400, "n: "),
        ({"tool_choice": "required"}, 400, "tool_choice"),
        ({"messages": [user("x" * 2_000_000)]}, 413, "at most 2,000,000 bytes"),
    ],
    ids=range(8),
)
def test_a_bad_request_names_its_fault(site, body, status, message):
    data = body if isinstance(body, str) else json.dumps({"model": "poet", "messages": [user("Hi")]} | body)

    response = requests.post(f"{site.url}/v1/chat/completions", data, headers={"Authorization": f"Bearer {site.key}"})

    assert response.status_code == status
    assert message in response.json()["error"]["message"]
