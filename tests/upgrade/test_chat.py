"""Keys still work, and conversations go on from where they stood."""

import requests

from tests.support.chat import of_type, reply_of, titles_of, visit
from tests.support.flows import worker
from tests.support.scripted_model import calls, says
from tests.upgrade import seats_flow
from tests.upgrade.conftest import NOTES


def as_key(name):
    return {"Authorization": f"Bearer {NOTES['keys'][name]}"}


def returning(site, agent):
    return visit(site, agent=agent, conversation=NOTES["conversations"][agent])


def test_keys_reach_what_they_did(site):
    def reach(key):
        response = requests.get(f"{site.url}/v1/models", headers=as_key(key))
        return {agent["id"] for agent in response.json()["data"]} if response.ok else response.status_code

    assert reach("public") == {"events", "librarian", "seats"}
    assert reach("office") == {"back-office"}
    assert reach("old") == 401


def test_the_builtin_assistant_remembers_the_last_search(site):
    with returning(site, "events") as visitor:
        assert titles_of(visitor.say("What about 9 March 2060?")) == ["Chess Club"]


def test_an_agent_keeps_its_history_its_tools_and_their_secrets(site, model, other_server):
    other_server.routes["/books"] = {"items": [{"id": 2, "title": "Go for Beginners"}]}
    model.script(calls(("find_books", {"q": "go"})), says("One book."))

    with returning(site, "librarian") as visitor:
        frames = visitor.say("And on go?")

    assert reply_of(frames) == "One book."
    assert of_type(frames, "cards")[0]["cards"][0]["title"] == "Go for Beginners"
    assert "Chess Openings" in str(model.requests[0]["messages"])
    assert model.headers[0]["Authorization"] == "Bearer model-key"
    assert other_server.requests[-1].headers["X-Api-Key"] == "catalogue-secret"
    assert dict(other_server.requests[-1].query) == {"q": "go", "format": "json"}


def test_the_flow_goes_on_for_a_visitor_and_a_program(site):
    body = {"model": "seats", "messages": [*NOTES["client_messages"], {"role": "user", "content": "B"}]}

    with worker(site, NOTES["keys"]["flows"], seats_flow.__file__), returning(site, "seats") as visitor:
        assert reply_of(visitor.say("F")) == "3 seats in row F."
        answer = requests.post(f"{site.url}/v1/chat/completions", json=body, headers=as_key("public")).json()

    assert answer["choices"][0]["message"]["content"] == "2 seats in row B."
