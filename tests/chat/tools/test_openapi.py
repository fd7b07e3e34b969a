import json
from contextlib import suppress
from pathlib import Path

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


def test_an_operation_can_be_ticked_twice(api):
    assert [tool.name for tool in tick(api, SEARCH) + tick(api, SEARCH)] == ["books_search", "books_search_2"]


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
