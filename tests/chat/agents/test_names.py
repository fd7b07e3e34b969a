"""What becomes of keys and conversations when their agent is renamed or deleted."""

import pytest

from chat.engine.registry import find_agent
from chat.flows.in_process import python_flows
from chat.models import Bookmark, Conversation
from chat.models.agents import StoredAgent
from chat.models.flows import Flow
from eventsite.domain.keys import authenticate, create_key
from examples import greeter

pytestmark = pytest.mark.django_db


@pytest.fixture
def token():
    """Of a key for `clerk` alone, who has had a conversation."""
    conversation = Conversation.objects.create(agent="clerk", token_hash="1")
    Bookmark.objects.create(conversation=conversation, turns=0, state={})
    return create_key("Desk", agents=["clerk"])[1]


def save(client, page, name):
    return client.post(f"/admin/chat/storedagent/{page}/", {"name": name}, follow=True).text


def test_they_follow_a_renamed_agent_and_not_its_old_name(admin_client, token):
    agent = StoredAgent.objects.create(name="clerk")
    wider, _ = create_key("Both", agents=["events", "clerk"])

    pages = save(admin_client, f"{agent.pk}/change", "porter") + save(admin_client, "add", "clerk")

    wider.refresh_from_db()
    assert (authenticate(token).agents, wider.agents) == (["porter"], ["events", "porter"])
    assert Conversation.objects.get().agent == "porter"
    assert "already named" not in pages


@pytest.mark.parametrize(("model", "fields"), [(StoredAgent, {}), (Flow, {"outline": {}})])
def test_those_of_a_deleted_one_reach_nothing(admin_client, token, model, fields):
    form = {"action": "delete_selected", "_selected_action": model.objects.create(name="clerk", **fields).pk}
    address = f"/admin/chat/{model._meta.model_name}/"

    question = admin_client.post(address, form).text
    admin_client.post(address, form | {"post": "yes"})

    assert "Its place in API keys (1)" in question
    assert "Its link to conversations (1)" in question
    key = authenticate(token)
    assert not any(key.reaches(name, public=True) for name in ("clerk", "events"))
    assert (Conversation.objects.get().agent, Bookmark.objects.count()) == ("clerk (deleted)", 0)


def test_the_longest_name_can_be_deleted():
    Conversation.objects.create(agent="a" * 64, token_hash="1")

    StoredAgent.objects.create(name="a" * 64).delete()

    assert Conversation.objects.get().agent.endswith("a (deleted)")


def test_staff_are_told_of_keys_that_were_waiting_for_a_name(admin_client, token):
    assert "already named clerk, and so now reach it: 1." in save(admin_client, "add", "clerk")


def test_a_deleted_flow_that_a_module_registers_again_is_private(monkeypatch):
    Flow.objects.create(name="survey", outline={}).delete()
    for name in ("survey", "fresh"):
        monkeypatch.setitem(python_flows, name, greeter.definition)

    assert (find_agent("survey").public, find_agent("fresh").public) == (False, True)
