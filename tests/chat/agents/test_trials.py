"""Testing a connection, and trying an agent, in the admin."""

import re
import socket
from html import unescape

import pytest

from chat.models import Conversation
from chat.models.agents import Connection, StoredAgent
from tests.chat.agents.test_admin import KEY, post
from tests.support.scripted_model import Answer, calls, fails, says
from tests.support.tools import make_tool

SEARCH = calls(("event_search", {"search": "jazz"}))


@pytest.fixture
def verdict_on(admin_client, django_capture_on_commit_callbacks):
    def verdict_on(address):
        form = {"name": "local", "base_url": address, "model": "small", "new_key": KEY, "_test": "1"}
        with django_capture_on_commit_callbacks(execute=True):
            response = admin_client.post("/admin/chat/connection/add/", form)
        return str(list(response.wsgi_request._messages)[-1])

    return verdict_on


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ([SEARCH, says("None.")], "and can call tools"),
        ([SEARCH, fails(400, "Bad result.")], "refused the request. The server answered 400: .*Bad result"),
        ([says("No.")], "but called no tool"),
        ([fails(401, f"The key {KEY} is wrong.")], r"refused the key.*The key \[key\] is wrong."),
        ([fails(404, "model 'small' not found")], "no model called small"),
        ([fails(429, "insufficient_quota")], "no credit left"),
        ([fails(400, "small does not support tools")], "does not allow tools"),
        ([fails(404, "This model is only supported in v1/responses.")], "needs the Responses API"),
        ([Answer(["<html>Welcome</html>"])], "no model's API at this address"),
        ([Answer([], 308, {"Location": "/v2"})], "leads on to another.*/v2"),
    ],
)
def test_a_connection_is_tested_with_its_key(verdict_on, model, answers, verdict):
    model.script(*answers)
    assert re.search(verdict, verdict_on(model.url))
    assert [headers["Authorization"] for headers in model.headers] == [f"Bearer {KEY}"] * len(answers)


@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [("/v1", "", "lack /v1"), ("/v1", "/v1/chat/completions", "too long"), ("http:", "https:", "begin with http://")],
)
def test_a_mistaken_address_is_named(verdict_on, model, right, wrong, verdict):
    assert verdict in verdict_on(model.url.replace(right, wrong))


def test_a_refused_connection_is_no_timeout(verdict_on):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        verdict = verdict_on(f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")

    assert "Nothing is listening" in verdict
    assert "timed out" not in verdict


def test_the_environments_model_can_be_tested(admin_client, model, settings):
    settings.OPENAI_BASE_URL = model.url
    model.script(SEARCH)
    assert "and can call tools" in post(admin_client, "connection/test/")


def test_the_first_connection_answers_the_chat_or_the_page_says_why_not(admin_client, settings):
    def is_ticked():
        return admin_client.get("/admin/chat/connection/add/").context["adminform"].form["is_default"].value()

    def page():
        return admin_client.get(f"/admin/chat/connection/{first.pk}/change/").text

    assert is_ticked()
    first = Connection.objects.create(name="a", model="m")
    assert not is_ticked()
    assert "because it is not the default" in page()
    Connection.objects.update(is_default=True)
    assert "This connection answers the events chat" in page()
    settings.OPENAI_API_KEY = "sk-test"
    assert "comes first" in page()


def test_a_preset_gives_its_address_and_the_form_checks_parameters(admin_client):
    def add(**fields):
        return post(
            admin_client, "connection/add/", name="a", model="m", base_url="https://api.openai.com/v1", **fields
        )

    assert "Enter your own address" in add(provider="azure")
    assert "The site sets store itself" in add(parameters='{"store": true}')
    assert "are a JSON object" in add(parameters="[1]")
    add(provider="ollama", parameters='{"seed": 1}')

    model = Connection.objects.get().as_model()
    assert (model.base_url, model.context_in_use, model.parameters) == ("http://localhost:11434/v1", 4096, {"seed": 1})


def test_a_private_agent_can_be_tried_and_nothing_is_stored(admin_client, model, api, server):
    server.routes["/books"] = lambda request: [{"title": "<b>Emma"}]
    connection = Connection.objects.create(name="a", model="m", base_url=model.url)
    agent = StoredAgent.objects.create(name="clerk", connection=connection)
    agent.rest_tools.add(tool := make_tool(api))
    model.script(calls((tool.name, {})), says("We have Emma."), fails(401, "Expired."), says("By Austen."))

    page = ""
    pages = []
    for question in ("Any books?", "By whom?", "By whom?"):
        history = re.search('name="history" value="(.*?)"', page)
        page = post(
            admin_client, f"storedagent/{agent.pk}/try/", question=question, history=history[1] if history else ""
        )
        pages.append(page)

    assert "&lt;b&gt;Emma" in pages[0]
    assert "Expired." in unescape(pages[1])
    assert re.findall(r'said-by-\w+" dir="auto">(.*?)<', page) == [
        "Any books?",
        "We have Emma.",
        "By whom?",
        "By Austen.",
    ]
    assert not Conversation.objects.exists()
    assert "was lost" in post(admin_client, f"storedagent/{agent.pk}/try/", question="Hi", history="garbled")
