"""Rewrite a document's schema as a small, self-contained one that model servers accept."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError

from chat.models.rest import Parameter
from chat.models.validators import validate_schema
from chat.tools.openapi.document import Document, items, mapping, text

MAX_DEPTH = 8
MAX_NODES = 400
MAX_DESCRIPTION_LENGTH = 1000
TYPES = [kind for kind in Parameter.Type.values if kind != Parameter.Type.ANY]
RULES = ["default", "format", "pattern", "minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum"]

Schema = dict[str, Any]


class _TooLarge(Exception):
    pass


def plain_schema(document: Document, schema: object) -> Schema:
    """References are written out, to the greatest depth at which the result is still small."""
    for depth in range(MAX_DEPTH, 0, -1):
        with suppress(_TooLarge):
            return _Rewriter(document).rewrite(schema, depth)
    return {}


def combined(document: Document, schema: object) -> Schema:
    """The top level alone, with its reference followed and its `allOf` merged."""
    whole: Schema = {}
    waiting = [schema]
    for _part in range(MAX_NODES):
        part = document.resolve(waiting.pop(0))
        waiting += items(part.get("allOf"))
        choices = [
            each for each in items(part.get("anyOf") or part.get("oneOf")) if mapping(each).get("type") != "null"
        ]
        if len(choices) == 1:  # A value that may be null, which here is simply left out.
            waiting += choices
        elif choices:
            whole.setdefault("choices", choices)
        properties = mapping(part.get("properties")) | whole.get("properties", {})
        required = [*whole.get("required", []), *map(text, items(part.get("required")))]
        whole = part | whole | {"properties": properties, "required": required}
        if not waiting:
            break
    return whole


def type_of(schema: Schema) -> str:
    """Of a combined schema. Empty if it allows several."""
    stated = [kind for kind in items(schema.get("type")) or [schema.get("type")] if kind in TYPES]
    if stated:
        return str(stated[0]) if len(stated) == 1 else ""
    return "object" if schema["properties"] else "array" if "items" in schema else ""


def description_of(part: dict[str, Any]) -> str:
    return text(part.get("description"))[:MAX_DESCRIPTION_LENGTH]


def writable_properties(document: Document, schema: Schema) -> dict[str, Any]:
    return {name: part for name, part in schema["properties"].items() if not document.resolve(part).get("readOnly")}


class _Rewriter:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.nodes = 0

    def rewrite(self, given: object, depth: int, within: tuple[int, ...] = ()) -> Schema:
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise _TooLarge
        source = combined(self.document, given)
        kind = type_of(source)
        schema = {key: value for key, value in {"type": kind, "description": description_of(source)}.items() if value}
        result: Schema = schema | _rules(source)
        if kind == "array":
            result["items"] = {}
        if depth == 1 or id(given) in within:  # A schema may contain itself.
            return result

        def inner(part: object) -> Schema:
            return self.rewrite(part, depth - 1, (*within, id(given)))

        if kind == "array":
            result["items"] = inner(source.get("items"))
        elif properties := writable_properties(self.document, source):
            result["properties"] = {name: inner(part) for name, part in properties.items()}
            if required := [name for name in properties if name in source["required"]]:
                result["required"] = required
        elif choices := items(source.get("choices")):
            result["anyOf"] = list(map(inner, choices))  # Not oneOf: once simplified, two may match.
        return result


def _rules(source: Schema) -> Schema:
    rules = {key: source[key] for key in RULES if source.get(key) is not None}
    if values := [value for value in items(source.get("enum")) or [source.get("const")] if value is not None]:
        # YAML reads an unquoted 2024 as a number, even in a list of texts.
        rules["enum"] = list(map(str, values)) if source.get("type") == "string" else values
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if source.get(exclusive) is True and bound in rules:  # As OpenAPI 3.0 writes it.
            rules[exclusive] = rules.pop(bound)
        elif exclusive in source:
            rules[exclusive] = source[exclusive]
    return {key: value for key, value in rules.items() if _is_usable({key: value})}


def _is_usable(rule: Schema) -> bool:
    try:
        validate_schema(rule)
    except ValidationError:
        return False
    return "\\x00" not in repr(rule)  # PostgreSQL cannot store it.
