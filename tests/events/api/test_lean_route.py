"""The lean route must answer exactly as Django's own does."""

import pytest
from channels.testing import HttpCommunicator
from django.core.handlers.asgi import ASGIHandler

from eventsite.lean import LeanRoute
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db(transaction=True)

LANGUAGE_HEADERS = {b"content-language", b"vary"}


@pytest.fixture
def event(reindex):
    event = make_event("Jazz Night")
    reindex()
    return event


async def answer(application, path, host):
    response = await HttpCommunicator(application, "GET", path, headers=[(b"host", host)]).get_response(timeout=30)
    headers = {name.lower(): value for name, value in response["headers"] if name.lower() not in LANGUAGE_HEADERS}
    return response["status"], headers, response["body"]


@pytest.mark.parametrize("path", ["search?search=jazz", "search?limit=x", "enrich?ids={id}", "{id}", "0"])
async def test_both_routes_give_the_same_answer(event, path):
    path = "/api/events/" + path.format(id=event.id)

    assert await answer(LeanRoute(None), path, b"localhost") == await answer(ASGIHandler(), path, b"localhost")


async def test_an_unknown_host_is_refused():
    status, _, _ = await answer(LeanRoute(ASGIHandler()), "/api/events/search", b"elsewhere.example")
    assert status == 400
