"""The rates that the manual states for one address and one key."""

import http.client
from contextlib import ExitStack

import pytest

from tests.support.chat import visit
from tests.support.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("rates"), EVENTSITE_RATE_LIMITS="on") as site:
        yield site


def statuses(site, path, count, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", site.port)
    for _ in range(count):
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        yield response.status


def test_rest_requests_from_an_address(site):
    assert list(statuses(site, "/api/events/search", 1201)) == [200] * 1200 + [429]


def test_requests_with_a_key(site):
    key = site.run("create_api_key", "slow").stdout.strip()
    assert site.sql("SELECT requests_per_minute FROM eventsite_apikey") == [(600,)]
    site.sql("UPDATE eventsite_apikey SET requests_per_minute = 5")

    assert list(statuses(site, "/v1/models", 6, Authorization=f"Bearer {key}")) == [200] * 5 + [429]


def test_sockets_and_turns_from_an_address(site):
    with ExitStack() as open_sockets:
        visitors = [open_sockets.enter_context(visit(site)) for _ in range(101)]

        assert [visitor.ready.get("code") for visitor in visitors] == [None] * 100 + ["too_many_sockets"]
        assert [visitor.say("Hello")[0].get("code") for visitor in visitors[:61]] == [None] * 60 + ["rate_limited"]
