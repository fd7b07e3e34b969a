"""The lean route must answer exactly as Django's own does."""

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.handlers.asgi import ASGIHandler

from eventsite.lib.lean import LeanRoute
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db(transaction=True)

LANGUAGE_HEADERS = {b"content-language", b"vary"}


@pytest.fixture
def event(reindex):
    event = make_event("Jazz Night")
    reindex()
    return event


async def answer(application, url, host=b"localhost", scheme="http", method="GET"):
    path, _, query = url.partition("?")
    scope = {"type": "http", "method": method, "scheme": scheme, "path": path, "query_string": query.encode()}
    communicator = ApplicationCommunicator(application, scope | {"headers": [(b"host", host)]})
    await communicator.send_input({"type": "http.request"})
    start, body = await communicator.receive_output(60), await communicator.receive_output(60)
    await communicator.wait(60)
    headers = {name.lower(): value for name, value in start["headers"] if name.lower() not in LANGUAGE_HEADERS}
    return start["status"], headers, body["body"]


async def test_both_routes_give_the_same_answer(event, settings):
    settings.SECURE_HSTS_SECONDS = 60
    lean, usual = LeanRoute(None), ASGIHandler()

    for path in "search?search=jazz", "search?limit=x", "suggest?prefix=j", f"enrich?ids={event.id}", event.id, 0:
        for scheme in "https", "http":
            url = f"/api/events/{path}"
            assert await answer(lean, url, scheme=scheme) == await answer(usual, url, scheme=scheme)
    for method in "GET", "POST":
        url = "/v1/chat/completions"
        assert await answer(lean, url, method=method) == await answer(usual, url, method=method)


async def test_an_unknown_host_is_refused():
    status, _, _ = await answer(LeanRoute(ASGIHandler()), "/api/events/search", b"elsewhere.example")
    assert status == 400
