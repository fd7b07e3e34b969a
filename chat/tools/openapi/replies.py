"""Tell from an operation's response schema where its rows and their total are."""

import re

import orjson

from chat.tools.openapi.document import Document, mapping
from chat.tools.openapi.operations import Operation
from chat.tools.openapi.parameters import json_schema_in
from chat.tools.openapi.parser import DocumentError
from chat.tools.openapi.schemas import combined, type_of

ROWS = re.compile(r"items|results|data|rows|records|hits|docs|entries|value", re.IGNORECASE)
TOTAL = re.compile(r"total(_?(count|results|items|hits))?|count|num_?found", re.IGNORECASE)


def rows_and_total(document: Document, operation: Operation) -> tuple[str, str]:
    """Two JMESPath expressions. They are empty unless the reply is plainly a wrapper around one list."""
    responses = mapping(operation.content.get("responses"))
    success = next((response for status, response in responses.items() if status.startswith("2")), None)
    try:
        reply = combined(document, json_schema_in(document.resolve(success)))
        fields = {name: combined(document, part) for name, part in reply["properties"].items()}
    except DocumentError:
        return "", ""

    lists = [name for name, field in fields.items() if type_of(field) == "array"]
    totals = [name for name, field in fields.items() if type_of(field) == "integer" and TOTAL.fullmatch(name)]
    total = max(totals, key=lambda name: name.lower() != "count", default="")  # Beside a total, it counts one page.
    rows = [name for name in lists if ROWS.fullmatch(name)] or (lists if total or len(fields) == 1 else [])
    is_a_record = not fields.keys().isdisjoint(["id", "name", "title"])
    if len(rows) != 1 or is_a_record:
        return "", ""
    return _expression(rows[0]), total


def _expression(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else orjson.dumps(name).decode()
