"""What a model is sent of the tools' results, on the demo's catalogue and with the head start on."""

import json

import pytest

from chat.tools.shortening import GIST_BYTES, gist_of
from tests.support.chat import of_type, reply_of, visit
from tests.support.scripted_model import calls, responds, says
from tests.support.site import Site

REPLY = "There are several that may suit you, and the cards show them all. " * 4


@pytest.fixture(scope="module")
def site(tmp_path_factory, model_server):
    with Site(tmp_path_factory.mktemp("site"), "--demo") as site:
        site.sql(
            "INSERT INTO chat_connection (name, base_url, api_key, model, is_default) VALUES ('a', %s, '', 'm', true)",
            [model_server.url],
        )
        site.wait_for_index()
        yield site


def searches_anyway(request):
    return calls(("event_search", {})) if request["messages"][-1]["role"] == "user" else says(REPLY)


@pytest.mark.parametrize("behaviour", [searches_anyway, lambda request: says(REPLY)])
def test_the_second_question_takes_under_10000_characters(site, model, behaviour):
    model.script(otherwise=behaviour)

    with visit(site) as visitor:
        turns = [visitor.say(text) for text in ("What's on this month?", "Anything free next month?")]

    shown = [of_type(frames, "events")[-1]["events"] for frames in turns]
    assert [len(events) for events in shown] == [10, 10]
    assert max(len(json.dumps(request)) for request in model.requests) < 10_000
    sent = "".join(message["content"] or "" for message in model.requests[-1]["messages"])
    assert all(f"{event['id']}," in sent and event["title"] in sent for events in shown for event in events)


def test_details_name_only_what_differs_between_dates(site, model):
    [(id,)] = site.sql("SELECT event_id FROM events_occurrence GROUP BY 1 ORDER BY count(*) DESC LIMIT 1")
    model.script(calls(("event_details", {"id": id})))

    with visit(site) as visitor:
        visitor.say("Hello")

    event = json.loads(model.requests[1]["messages"][-1]["content"])
    assert event["description"]
    assert event["dates"][1].keys() == {"occurrence_id", "start", "end"}


def test_a_conversation_goes_on_under_the_other_api(site, model):
    search = {"type": "function_call", "call_id": "call_9", "name": "event_search", "arguments": '{"free": true}'}
    model.script(calls(("event_search", {})), says("One."), responds(search), responds("Two."), says("Three."))

    replies = []
    with visit(site) as visitor:
        for api in ("chat", "responses", ""):
            site.sql("UPDATE chat_connection SET api = %s", [api])
            replies.append(reply_of(visitor.say("Hello")))

    assert replies == ["One.", "Two.", "Three."]
    assert [each["tool_call_id"] for each in model.requests[-1]["messages"] if each["role"] == "tool"] == [
        "call_0",
        "call_9",
    ]


def test_the_gist_of_any_result_keeps_its_names_and_ids():
    rows = [{"id": number, "title": f"Book {number}", "text": "word " * 200} for number in range(15)]

    gist = gist_of({"rows": rows})

    assert [row["title"] for row in gist["rows"]] == [row["title"] for row in rows]
    assert len(json.dumps(gist)) < GIST_BYTES
