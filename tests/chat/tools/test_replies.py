"""What a model and the page get from a REST tool."""

import json
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chat.tools.rest.call
from chat.core.tool import MAX_RESULT_BYTES
from chat.tools.rest.result import fit
from tests.support.rest_api import reply
from tests.support.tools import make_tool, use

BOOKS = [{"id": 1, "name": "Emma", "by": {"name": "Austen"}, "description": "Lent to Ann."}, {"id": 2, "name": "Kim"}]
NOTHING = {"rows": [], "note": "The request succeeded, and returned nothing."}


def test_only_the_picked_fields_reach_the_model_and_the_cards(api, server):
    server.routes["/books"] = {"data": {"books": BOOKS}, "meta": {"count": "40"}}
    fields = "{title: name, author: by.name, url: join('', ['/b/', to_string(id)])}"

    result, frames = use(make_tool(api, rows="data.books", total="meta.count", fields=fields, max_rows=1))

    row = {"title": "Emma", "author": "Austen", "url": "/b/1"}
    assert result == {"total": 40, "rows": [row], "note": "These are the first 1 of the reply's 2 rows."}
    assert frames == [{"type": "cards", "cards": [{"title": "Emma", "subtitle": "Austen", "url": f"{server.url}/b/1"}]}]


def test_a_card_takes_only_text_and_web_addresses(api, server):
    server.routes["/books"] = [
        {"title": 1984, "summary": {"a": 1}, "url": "javascript:alert(1)", "image": 7},
        {"id": 2},
    ]
    assert use(make_tool(api)).frames == [{"type": "cards", "cards": [{"title": "1984"}]}]


def test_rows_with_a_start_are_drawn_as_events(api, server):
    price = {"kind": "paid", "min": 5, "max": 5, "currency": "pounds", "note": None}
    row = {"title": "Reading", "start": "2030-03-05 19:30", "end": "late", "locality": "Leeds", "status": 3}
    server.routes["/books"] = [row | {"price": price}]

    [frame] = use(make_tool(api)).frames

    event = {"title": "Reading", "start": "2030-03-05T19:30:00", "end": None, "all_day": False, "locality": "Leeds"}
    event |= {"summary": "", "venue": None, "url": None, "images": []}
    assert frame == {"type": "events", "total": 1, "events": [event], "external": True}


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        ([], NOTHING),
        (reply(status=204), NOTHING),
        (reply("title\nEmma", content_type="text/csv"), {"rows": ["title\nEmma"]}),
        (reply('["Köln"]'.encode("latin-1"), content_type="application/json; charset=latin-1"), {"rows": ["Köln"]}),
        (reply("\ufeff[1]", content_type="text/plain; charset=nonsense"), {"rows": [1]}),
        (reply("<html>", content_type="text/html"), {"error": "The API's reply is not JSON."}),
        (reply('{"cut'), {"error": "The API's reply is not JSON."}),
        (reply("Bad\n year", 400), {"error": "The API answered 400 Bad Request. Bad year"}),
        (reply("<html>", 502, content_type="text/html"), {"error": "The API answered 502 Bad Gateway."}),
        (reply("x" * 9000, 500), {"error": "The API answered 500 Internal Server Error. " + "x" * 300}),
        (reply(" " * 6 * 2**20), {"error": "The answer is larger than 5,242,880 bytes."}),
        ({str(number): number for number in range(20_000)}, {"error": "The reply is too large. Ask for less."}),
    ],
    ids=range(12),
)
def test_odd_replies_become_short_results(api, server, answer, result):
    server.routes["/books"] = answer
    assert use(make_tool(api)).result == result


def test_an_expression_that_does_not_suit_the_reply_is_an_error(api, server):
    server.routes["/books"] = BOOKS
    assert "does not suit" in use(make_tool(api, fields="abs(name)")).result["error"]


def test_a_silent_api_is_given_up(api, server, monkeypatch):
    monkeypatch.setattr(chat.tools.rest.call, "MAX_SECONDS", 0.05)
    over = threading.Event()
    server.routes["/books"] = lambda request: over.wait()
    assert use(make_tool(api)).result == {"error": "There was no complete answer within 0.05 seconds."}
    over.set()


@given(st.integers(1, 100), st.integers(0, 20_000), st.integers(0, 300))
def test_rows_are_cut_to_fit_and_keep_their_order(count, text_length, list_length):
    rows = [{"id": id, "text": "é" * text_length, "list": [1] * list_length} for id in range(count)]
    fitted = fit(rows)
    assert len(json.dumps(fitted, ensure_ascii=False, separators=",:").encode()) < MAX_RESULT_BYTES
    assert [row["id"] for row in fitted] == list(range(len(fitted)))
    assert len(fitted) >= min(count, 40)


@pytest.mark.parametrize(
    "links",
    [
        [{"id": "2", "url": "https://a.test/2"}, {"id": "1", "url": "https://a.test/1"}, {"id": 9, "url": "/9"}],
        {"1": {"id": "1", "url": "https://a.test/1"}, "2": {"id": "2", "url": "https://a.test/2"}},
    ],
)
def test_one_second_call_enriches_all_rows_by_id(api, server, links):
    server.routes |= {"/books": BOOKS, "/links": links}
    other = make_tool(api, "/links", {"name": "ids", "type": "array", "style": "commas"})

    _result, frames = use(make_tool(api, fields="{name: name}", enrich_with=other))

    assert server.requests[1].target == "/links?ids=1,2"
    cards = [{"title": "Emma", "url": "https://a.test/1"}, {"title": "Kim", "url": "https://a.test/2"}]
    assert frames[-1] == {"type": "cards", "cards": cards}


def test_rows_outlive_a_second_call_that_fails(api, server):
    server.routes |= {"/books": BOOKS, "/covers/1": {"image": "https://a.test/1.jpg", "name": None}}

    result, _frames = use(make_tool(api, fields="{name: name}", enrich_with=make_tool(api, "/covers/{id}")))

    assert result["rows"] == [{"name": "Emma", "image": "https://a.test/1.jpg"}, {"name": "Kim"}]
    assert result["note"].startswith("Some links and pictures are missing. The API answered 404")
