import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chat.tools.openapi import Document, DocumentError, import_operations, operations_of
from chat.tools.openapi.parser import parse
from chat.tools.openapi.schemas import plain_schema
from chat.tools.rest.tool import rest_tool
from tests.support.tools import use

LIBRARY = Path(__file__).with_name("library.yaml").read_bytes()
SEARCH = "GET /shelves/{shelf}/books"
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.sampled_from(["", "a", "object", "#/paths", "path", "\0"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["a", "$ref", "type"]), inner),
    max_leaves=4,
)


def tick(api, *keys):
    document = Document.read(LIBRARY)
    return import_operations(api, document, [each for each in operations_of(document) if str(each) in keys])


def test_parameters_references_and_descriptions_become_the_schema(api, server):
    [tool] = tick(api, SEARCH)

    assert rest_tool(tool).as_offered()["function"] == {
        "name": "books_search",
        "description": "Search the books.\nNewest first.",
        "parameters": {
            "type": "object",
            "properties": {
                "shelf": {"type": "string"},
                "limit": {"type": "integer", "exclusiveMinimum": 0},
                "country": {"type": "string", "description": "Of printing.", "enum": ["NO", "SE", "47"]},
                "tags": {"type": "array", "items": {"type": "string", "maxLength": 20}},
                "opens": {"type": "string", "default": "18:30"},
            },
            "required": ["shelf"],
            "additionalProperties": False,
        },
    }
    use(tool, shelf="new", tags=["a", "b"])
    assert server.requests[0].target == "/shelves/new/books?tags=a,b"


def test_rows_are_guessed_for_a_wrapper_but_not_for_a_record_with_a_list(api):
    assert [(tool.rows, tool.total) for tool in tick(api, SEARCH, "GET /books/{id}")] == [
        ("books", "total_count"),
        ("", ""),
    ]


def test_a_body_becomes_fields_even_if_it_contains_itself(api):
    api.more_methods = ["POST"]
    [tool] = tick(api, "POST /shelves/{shelf}/books")

    schema = rest_tool(tool).parameters
    assert tool.name == "post_shelves_shelf_books"
    assert (list(schema["properties"]), schema["required"]) == (
        ["shelf", "limit", "title", "year", "items"],
        ["shelf", "title"],
    )
    assert schema["properties"]["title"] == {"type": "string", "maxLength": 99}
    assert schema["properties"]["year"] == {"type": "integer", "description": "Of printing."}
    assert schema["properties"]["items"]["items"]["properties"]["items"] == {"type": "array", "items": {}}


def test_an_operation_that_is_a_tool_already_is_reused_with_its_edits(api):
    [tool] = tick(api, SEARCH)
    api.tools.update(name="renamed")

    assert tick(api, SEARCH, "GET /books/{id}")[0] == tool
    assert api.tools.count() == 2


def sent_with(api, server, content, **arguments):
    api.more_methods = ["PATCH"]
    paths = {"/books": {"patch": {"requestBody": {"content": content}}}}
    document = Document.read(json.dumps({"openapi": "3.1.0", "paths": paths}).encode())
    use(import_operations(api, document, operations_of(document))[0], **arguments)
    return server.requests[0]


@pytest.mark.parametrize(
    ("offered", "sent"),
    [
        (["application/merge-patch+json"], "application/merge-patch+json"),
        (["application/xml", "application/vnd.api+json"], "application/vnd.api+json"),
        (["application/ld+json", "application/json"], "application/json"),
        (["application/*+json"], "application/json"),
        (["*/*"], "application/json"),
    ],
)
def test_a_body_has_the_type_that_the_operation_asks_for(api, server, offered, sent):
    content = {media: {"schema": {"properties": {"year": {"type": "integer"}}}} for media in offered}
    request = sent_with(api, server, content, year=1815)
    assert (request.headers["Content-Type"], json.loads(request.body)) == (sent, {"year": 1815})


@pytest.mark.parametrize(
    ("value", "encoding", "sent"),
    [
        (["x", "y"], {}, "a=x&a=y"),
        (["x", "y"], {"explode": False}, "a=x,y"),
        (["x", "y"], {"style": "pipeDelimited"}, "a=x|y"),
        (["x", "y"], {"contentType": "application/json"}, 'a=["x","y"]'),
        ({"b": 1}, {}, 'a={"b":1}'),
        ({"b": 1}, {"style": "form"}, "b=1"),
        ({"b": 1}, {"style": "deepObject", "explode": True}, "a[b]=1"),
    ],
)
def test_a_form_follows_its_encoding(api, server, value, encoding, sent):
    schema = {"properties": {"a": {"type": "array" if isinstance(value, list) else "object"}}}
    content = {"application/x-www-form-urlencoded": {"schema": schema, "encoding": {"a": encoding}}}
    assert unquote(sent_with(api, server, content, a=value).body) == sent


@pytest.mark.parametrize(
    ("key", "fault"),
    [
        ("POST /shelves/{shelf}/books", "allows no POST"),
        ("GET /elsewhere", "served from https://other.test"),
        ("GET /split", "another file, common.yaml"),
        ("GET /lost", "leads nowhere"),
        ("GET /circle", "leads in a circle"),
    ],
)
def test_an_unusable_operation_is_named_and_nothing_is_made(api, key, fault):
    with pytest.raises(DocumentError, match=f"^{key}: .*{fault}"):
        tick(api, SEARCH, key)
    assert not api.tools.exists()


def test_the_address_is_relative_to_the_document():
    assert Document.read(LIBRARY, "https://books.test/docs/api.yaml").address == "https://books.test/v2"


def test_schemas_that_multiply_stay_small():
    levels = {f"s{n}": {"properties": {name: {"$ref": f"#/s{n + 1}"} for name in "abcdefghij"}} for n in range(30)}
    schema = plain_schema(Document(levels | {"s30": {}}), {"$ref": "#/s0"})
    assert schema["properties"]["a"]["properties"]["b"] == {"type": "object"}


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "not an OpenAPI 3"),
        (b"<!doctype html><title>Docs</title>", "not an OpenAPI 3"),
        (b'{"swagger": "2.0"}', "Swagger 2"),
        (b'{"openapi": "3.1.0"}', "no operations"),
        (b'{"openapi": ', "neither JSON nor YAML"),
        (b"\xff\x00\x89PNG", "neither JSON nor YAML"),
        (b"- " * 100_000, "nested too deeply"),
        (b"a: &a [*a]", "before it is defined"),
        (
            b"a0: &a0 ha\n" + b"".join(b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(60)),
            "larger than",
        ),
    ],
    ids=range(9),
)
def test_a_bad_document_is_refused_with_a_reason(data, fault):
    with pytest.raises(DocumentError, match=fault):
        Document.read(data)


@given(JSON_VALUES)
def test_yaml_gives_what_json_would(value):
    assert parse(yaml.safe_dump({"a": value}).encode()) == {"a": value}


def places_in(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        yield value, key
        yield from places_in(part)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_damaged_document_gives_tools_that_load_or_a_clear_error(api, data):
    api.more_methods = ["POST"]
    content = json.loads(json.dumps(parse(LIBRARY)))
    places = list(places_in(content))
    for _damage in range(4):
        part, key = places[data.draw(st.integers(0, len(places) - 1))]
        part[key] = data.draw(JSON_VALUES)

    with suppress(DocumentError):
        document = Document.read(json.dumps(content).encode())
        assert isinstance(document.address, str)
        for tool in import_operations(api, document, operations_of(document)[:3]):
            assert rest_tool(tool).parameters["type"] == "object"
