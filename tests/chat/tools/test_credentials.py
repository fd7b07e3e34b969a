import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.models.rest import Credential
from chat.tools.rest.credentials import Credentials
from chat.tools.rest.tool import rest_tool
from tests.support.rest_api import RestServer, reply
from tests.support.tools import make_tool, use

SECRET = "opensesame/4+2="


@pytest.mark.parametrize(
    ("kind", "name", "sent", "seen"),
    [
        ("bearer", "", f"Bearer {SECRET}", "Bearer [hidden]"),
        ("header", "Authorization", SECRET, "[hidden]"),
        ("basic", "ann", "Basic YW5uOm9wZW5zZXNhbWUvNCsyPQ==", "Basic [hidden]=="),
        ("basic", "", "Basic b3BlbnNlc2FtZS80KzI9Og==", "Basic [hidden]=="),
    ],
)
def test_a_header_is_sent_and_hidden_when_echoed(api, server, kind, name, sent, seen):
    api.credentials.create(kind=kind, name=name, secret=SECRET)
    server.routes["/books"] = lambda request: {"title": request.headers["Authorization"]}

    outcome = use(make_tool(api))

    assert server.requests[0].headers["Authorization"] == sent
    assert outcome == ({"rows": [{"title": seen}]}, [{"type": "cards", "cards": [{"title": seen}]}])


@pytest.mark.parametrize("status", [200, 400, 401])
def test_a_key_in_the_query_reaches_only_the_api(api, server, status, caplog):
    api.credentials.create(kind="query", name="key", secret=SECRET)
    server.routes["/books"] = lambda request: reply({"title": "Next", "url": server.url + request.target}, status)
    tool = make_tool(api, "/books", {"name": "key"})

    outcome = use(tool)

    assert server.requests[0].query == [("key", SECRET)]
    assert rest_tool(tool).parameters["properties"] == {}
    assert "opensesame" not in repr(outcome) + caplog.text


def test_a_redirect_is_followed_on_the_same_server_only(api, server):
    api.credentials.create(kind="query", name="key", secret=SECRET)
    with RestServer() as other:
        server.routes["/moved"] = reply(status=301, location="/books")
        server.routes["/books"] = ["Emma"]
        server.routes["/away"] = lambda request: reply(status=307, location=other.url + request.target)

        assert use(make_tool(api, "/moved")).result == {"rows": ["Emma"]}
        assert "redirects" in use(make_tool(api, "/away")).result["error"]
        assert other.requests == []


@given(
    st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=12),
    st.sampled_from(
        [
            str,
            quote,
            quote_plus,
            html.escape,
            lambda text: quote(quote(text, safe="")),
            lambda text: json.dumps(text).replace("/", "\\/"),
            lambda text: json.dumps(json.dumps(text)),
        ]
    ),
)
def test_a_secret_is_hidden_however_it_is_escaped(middle, escape):
    secret = f"open{middle}sesame"
    credentials = Credentials([Credential(kind="query", name="key", secret=secret)])
    hidden = json.dumps(credentials.hide({escape(secret): [f"See {escape(secret)}.", 7]}))
    assert "sesame" not in hidden
    assert hidden.count("[hidden]") == 2
