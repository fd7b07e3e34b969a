"""The defaults of a public site: a head start, rate limits and a token budget."""

import threading
import time
from contextlib import ExitStack

import pytest

from chat.socket.consumer import SOCKETS_PER_VISITOR, TURNS_PER_VISITOR
from tests.chat.socket.conftest import EVENTS
from tests.support.chat import of_type, reply_of, titles_of, visit
from tests.support.scripted_model import calls, says
from tests.support.site import Site, wait_until

NOW = "2030-03-01T12:00:00+00:00"


@pytest.fixture(scope="module")
def site(tmp_path_factory, model_server):
    with Site(tmp_path_factory.mktemp("site"), OPENAI_BASE_URL=model_server.url, EVENTSITE_RATE_LIMITS="on") as site:
        site.import_csv(EVENTS)
        yield site


def test_cards_come_before_the_model_has_begun(site, model):
    begin = threading.Event()
    model.script(says(begin, "One gig."))

    with visit(site) as visitor:
        visitor.send("message", text="Jazz in London", now=NOW)
        assert titles_of(visitor.until("events")) == ["Jazz Night"]
        begin.set()
        assert reply_of(visitor.until("done")) == "One gig."

    [request] = model.requests
    assert [message["role"] for message in request["messages"]] == ["system", "user"]  # No call in the model's name.
    assert "Jazz Night" in request["messages"][1]["content"]


def test_the_model_may_search_again(site, model):
    model.script(calls(("event_search", {"country": "DE"})))

    with visit(site) as visitor:
        first, second = of_type(visitor.say("Jazz in London", now=NOW), "events")

    assert (titles_of([first]), titles_of([second])) == (["Jazz Night"], ["Stille Meditation"])
    assert "parallel" not in second


def test_near_me_offers_the_browsers_location_until_it_is_known(site, model):
    with visit(site) as visitor:
        assert of_type(visitor.say("Jazz near me", now=NOW), "ask_location")
        assert not of_type(visitor.say("Jazz near me", now=NOW, location="51.5,-0.1"), "ask_location")


def test_conditions_chosen_on_the_page_are_searched_as_they_are(site, model):
    with visit(site) as visitor:
        frames = visitor.say("Any topic", search={"locality": "Leeds"}, now=NOW)

    assert titles_of(frames) == ["Forest Meditation"]


def test_a_visitor_has_a_limit_on_turns(site, model):
    with visit(site) as visitor:
        turns = [visitor.say("Hello") for _ in range(TURNS_PER_VISITOR.count + 1)]

    assert [turn[-1]["reason"] for turn in turns] == ["complete"] * TURNS_PER_VISITOR.count + ["error"]
    assert turns[-1][0]["code"] == "rate_limited"


def test_a_visitor_has_a_limit_on_sockets(site, model):
    with visit(site) as visitor, ExitStack() as tabs:
        visitor.say("Hello")
        opened = [tabs.enter_context(visit(site, conversation=visitor.token)) for _ in range(SOCKETS_PER_VISITOR.count)]

    assert [tab.ready["type"] for tab in opened] == ["ready"] * (SOCKETS_PER_VISITOR.count - 1) + ["error"]


def test_once_the_budget_is_spent_the_builtin_assistant_answers(site, model):
    with visit(site) as visitor:
        visitor.say("Hello")
        wait_until(lambda: site.sql("SELECT 1 FROM chat_dailyusage WHERE tokens >= 120"))
        site.sql("UPDATE chat_dailyusage SET tokens = 2000000")
        time.sleep(1.1)  # A process reads the others' spending once a second.
        model.script()
        frames = visitor.say("Jazz in London", now=NOW)
    site.sql("DELETE FROM chat_dailyusage")

    assert of_type(frames, "notice")[0]["code"] == "budget_spent"
    assert (titles_of(frames), model.requests) == (["Jazz Night"], [])
