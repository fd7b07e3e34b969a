"""Each address's share of the day's tokens. The scripted model reports 120 for a request."""

import threading
from contextlib import ExitStack, contextmanager

import pytest
from websockets.sync.client import connect

from tests.support.chat import Visitor, of_type, reply_of
from tests.support.scripted_model import fails, says
from tests.support.site import Site, wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory, model_server):
    environment = {
        "OPENAI_BASE_URL": model_server.url,
        "EVENTSITE_RATE_LIMITS": "on",
        "EVENTSITE_DAILY_TOKENS": 20 * 3 * 120,
        "EVENTSITE_TRUSTED_PROXIES": "127.0.0.1",
    }
    with Site(tmp_path_factory.mktemp("site"), **environment) as site:
        yield site


@contextmanager
def visit_from(site, address):
    with connect(f"{site.ws_url}/ws/chat/", additional_headers={"X-Forwarded-For": address}, proxy=None) as socket:
        yield Visitor(socket)


def notices(site, address):
    with visit_from(site, address) as visitor:
        frames = visitor.say("Hello")
    assert reply_of(frames)
    return [frame["code"] for frame in of_type(frames, "notice")]


def test_an_address_spends_its_share_and_leaves_the_rest_to_others(site, model):
    assert [notices(site, "192.0.2.1") for _ in range(5)] == [[]] * 3 + [["budget_spent"]] * 2
    assert notices(site, "192.0.2.2") == []
    assert len(model.requests) == 4


def test_requests_that_the_model_refuses_cost_nothing(site, model):
    model.script(*[fails(400)] * 4)

    assert [notices(site, "192.0.2.3") for _ in range(5)] == [["model_unavailable"]] * 4 + [[]]


def test_asking_many_times_at_once_does_not_outrun_the_share(site, model):
    may_answer = threading.Event()
    model.script(says(may_answer, "At last."))
    with ExitStack() as stack:
        stack.callback(may_answer.set)
        stack.enter_context(visit_from(site, "192.0.2.4")).send("message", text="Hello")
        wait_until(lambda: model.requests)

        assert notices(site, "192.0.2.4") == ["budget_spent"]
