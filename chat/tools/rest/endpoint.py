"""What a model may fill in, and the request that results."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import jmespath
import orjson

from chat.core.tool import Arguments, ToolError
from chat.models.rest import Parameter, RestTool
from chat.models.validators import MAX_NAME_LENGTH, compile_schema
from chat.tools.names import unused_name
from chat.tools.rest.credentials import Credentials
from chat.tools.rest.paths import fill_path
from chat.tools.rest.styles import as_pairs, as_text

Place = Parameter.Place
Given = list[tuple[Parameter, Any]]

MAX_FAULT_LENGTH = 300


class Request(NamedTuple):
    """Without its credentials, which are added as it is sent."""

    method: str
    address: str
    query: list[tuple[str, str]]
    headers: dict[str, str]
    body: bytes | None


class Endpoint:
    def __init__(self, tool: RestTool, credentials: Credentials) -> None:
        self._tool = tool
        self._fixed: Given = []
        self.open: dict[str, Parameter] = {}
        """The parameters that the model fills in, by the names under which it knows them."""
        secret = {(Place.HEADER, name.lower()) for name in credentials.headers}
        secret |= {(Place.QUERY, name.lower()) for name in credentials.query}
        for parameter in tool.parameters.all():
            if (parameter.place, parameter.name.lower()) in secret:
                continue
            if parameter.fixed:
                self._fixed.append((parameter, read_value(parameter, parameter.fixed)))
            else:
                # Some model servers refuse a name such as filter[year] or $top.
                name = re.sub(r"[^\w.-]+", "_", parameter.name, flags=re.ASCII)[:MAX_NAME_LENGTH]
                self.open[unused_name(name, self.open)] = parameter
        self._spoken_for = {name.lower() for name in (*credentials.query, *(each.name for each, _ in self._fixed))}
        self.schema: dict[str, Any] = {
            "type": "object",
            "properties": {name: parameter.schema() for name, parameter in self.open.items()},
            "required": [name for name, each in self.open.items() if each.required or each.place == Place.PATH],
            "additionalProperties": False,
        }
        self._validator = compile_schema(self.schema)

    def validate(self, arguments: Arguments) -> Arguments:
        """Models send null, or an empty text or list, for a parameter that they mean to leave out."""
        arguments = {name: value for name, value in arguments.items() if value not in (None, "", [])}
        for fault in self._validator.iter_errors(arguments):
            where = ".".join(map(str, fault.instance_path))
            raise ToolError((f"{where}: {fault.message}" if where else fault.message)[:MAX_FAULT_LENGTH])
        return arguments

    def request(self, arguments: Arguments) -> Request:
        given: defaultdict[str, Given] = defaultdict(list)
        for parameter, value in [*((self.open[name], value) for name, value in arguments.items()), *self._fixed]:
            given[parameter.place].append((parameter, value))

        path = fill_path(self._tool.path, _texts(given[Place.PATH]))
        headers = {"Accept": "application/json, */*;q=0.1"}
        body = None
        if given[Place.FORM]:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            body = encode(self._pairs(given[Place.FORM])).encode()
        elif given[Place.BODY] or given[Place.FIELD] or any(each.place == Place.FIELD for each in self.open.values()):
            headers["Content-Type"] = self._tool.media_type or "application/json"
            fields = {parameter.name: value for parameter, value in given[Place.FIELD]}
            body = orjson.dumps(given[Place.BODY][0][1] if given[Place.BODY] else fields)
        for name, value in _texts(given[Place.HEADER]).items():
            if not value.isprintable():
                raise ToolError(f"{name}: must be one line of text")
            headers[name.title()] = value
        address = self._tool.api.base_url.rstrip("/") + path
        return Request(self._tool.method, address, self._pairs(given[Place.QUERY]), headers, body)

    def _pairs(self, given: Given) -> list[tuple[str, str]]:
        pairs = []
        for parameter, value in given:
            for name, text in as_pairs(parameter.name, value, parameter.style):
                # The keys of an object become names, with which a model could override a fixed value.
                if name != parameter.name and not parameter.fixed and name.lower() in self._spoken_for:
                    raise ToolError(f"{parameter.name}: must not set {name}")
                pairs.append((name, text))
        return pairs


def encode(pairs: list[tuple[str, str]]) -> str:
    return urlencode(pairs, quote_via=quote, safe=",")


def read_value(parameter: Parameter, typed: str) -> Any:
    """What a person means by the text that they typed for a parameter."""
    if parameter.type == Parameter.Type.STRING:
        return typed
    if parameter.type == Parameter.Type.ARRAY and not typed.startswith("["):
        item = Parameter(type=jmespath.search("items.type", parameter.schema()))
        return [read_value(item, part.strip()) for part in typed.split(",")]
    with suppress(ValueError):
        return orjson.loads(typed)
    return typed


def _texts(given: Given) -> dict[str, str]:
    return {parameter.name: as_text(value, parameter.style) for parameter, value in given}
