"""What a REST tool sends, and what a model cannot make it send."""

import json
from contextlib import suppress
from urllib.parse import unquote

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from chat.core.tool import ToolError
from chat.models.rest import Parameter
from chat.tools.rest.paths import fill_path
from chat.tools.rest.tool import rest_tool
from tests.support.tools import make_tool, use


def test_a_path_with_a_query_becomes_parameters(api, server):
    tool = make_tool(api, "/shelves/{shelf}/books?q={words}&format=json")

    use(tool, shelf="new & used?", q="a&format=xml #1")

    assert list(rest_tool(tool).parameters["properties"]) == ["shelf", "q"]
    assert unquote(server.requests[0].path) == "/shelves/new & used?/books"
    assert server.requests[0].query == [("q", "a&format=xml #1"), ("format", "json")]


@pytest.mark.parametrize(
    ("style", "value", "sent"),
    [
        ("repeated", ["a", "b"], [("x", "a"), ("x", "b")]),
        ("commas", [1, 2.0], [("x", "1,2")]),
        ("spaces", ["a", "b"], [("x", "a b")]),
        ("pipes", ["a", "b"], [("x", "a|b")]),
        ("deep", {"year": {"from": 1990}}, [("x[year][from]", "1990")]),
        ("repeated", {"year": 1990}, [("year", "1990")]),
        ("json", {"a": [1]}, [("x", '{"a":[1]}')]),
        ("repeated", False, [("x", "false")]),
        ("repeated", 0, [("x", "0")]),
        ("repeated", None, []),
    ],
)
def test_styles(api, server, style, value, sent):
    use(make_tool(api, "/books", {"name": "x", "type": "any", "style": style}), x=value)
    assert server.requests[0].query == sent


def test_awkward_and_repeated_names_are_renamed_for_the_model_alone(api, server):
    use(make_tool(api, "/{id}", {"name": "filter[year]"}, {"name": "id"}), filter_year_="1990", id="a", id_2="b")
    assert (server.requests[0].path, server.requests[0].query) == ("/b", [("filter[year]", "1990"), ("id", "a")])


@pytest.mark.parametrize("value", ["..", ".", " ", "../admin", "a/b", "a\\b", "%2e%2e", "a%252Fb", "//other.test"])
def test_a_value_cannot_leave_its_step_of_the_path(api, server, value):
    assert "must have no slash" in use(make_tool(api, "/books/{id}"), id=value).result["error"]
    assert server.requests == []


@given(st.text(st.one_of(st.sampled_from("./\\%2efF?#;@:"), st.characters(codec="utf-8"))))
def test_a_filled_path_keeps_its_steps_even_when_unescaped_twice(value):
    with suppress(ToolError):
        path = fill_path("/books/{id}/cover", {"id": value})
        assert not set(path) & set("?#;")
        _root, books, step, cover = unquote(unquote(path)).replace("\\", "/").split("/")
        assert (books, cover) == ("books", "cover")
        assert step not in ("", ".", "..")


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ({}, '"year" is a required property'),
        ({"year": "soon"}, 'year: "soon" is not of type "integer"'),
        ({"year": 5}, "year: 5 is less than the minimum of 1450"),
        ({"year": 1990, "owner": "ann"}, "'owner' was unexpected"),
        ({"year": 1990, "filter": {"Owner": "ann"}}, "filter: must not set Owner"),
        ({"year": 1990, "X-Shelf": "a\r\nHost: other.test"}, "X-Shelf: must be one line"),
    ],
)
def test_a_bad_call_goes_back_to_the_model_unsent(api, server, arguments, fault):
    year = {"name": "year", "type": "integer", "required": True, "rules": {"minimum": 1450}}
    others = [{"name": "filter", "type": "object"}, {"name": "X-Shelf", "place": "header"}]
    assert fault in use(make_tool(api, "/books?owner=library", year, *others), **arguments).result["error"]
    assert server.requests == []


@pytest.mark.parametrize("name", ["Host", "Authorization", "X-HTTP-Method-Override", "x_forwarded_host", "a b"])
def test_some_headers_cannot_be_given_to_the_model(name):
    with pytest.raises(ValidationError):
        Parameter(name=name, place="header").clean()


def test_only_get_is_sent_until_the_admin_allows_more(api, server):
    fields = [
        {"name": "title", "place": "field"},
        {"name": "copies", "place": "field", "type": "integer", "fixed": "2"},
    ]
    tool = make_tool(api, "/books", *fields, method="POST")
    assert use(tool, title="Emma").result == {"error": "The admin has not allowed POST requests to this API."}
    assert server.requests == []

    api.more_methods = ["POST"]
    use(tool, title="Emma")
    use(make_tool(api, "/books", {"name": "title", "place": "form"}, method="POST"), title="A & B")

    as_json, as_form = server.requests
    assert (as_json.method, json.loads(as_json.body)) == ("POST", {"title": "Emma", "copies": 2})
    assert (as_form.headers["Content-Type"], as_form.body) == (
        "application/x-www-form-urlencoded",
        b"title=A%20%26%20B",
    )


def test_the_address_guard_applies(api, server, settings):
    settings.PRIVATE_HOSTS_ALLOWED = []
    assert "private address" in use(make_tool(api)).result["error"]
    assert server.requests == []
