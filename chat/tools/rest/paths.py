"""Paths with placeholders, such as /books/{id}."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, quote

from chat.models.rest import Parameter, RestTool
from chat.tools.base import ToolError

PLACEHOLDER = re.compile(r"\{([^{}/]+)\}")


def fill_path(template: str, values: Mapping[str, str]) -> str:
    """Each value stays within its own step of the path."""

    def step(placeholder: re.Match[str]) -> str:
        value = values.get(placeholder[1], "")
        # Escaping is not enough: many servers and proxies unescape a path before they route it.
        if not value.strip(". ") or re.search(r"[/\\]|%(25)*(2e|2f|5c)", value, re.IGNORECASE):
            raise ToolError(f"{placeholder[1]}: must not be empty or only dots, and must have no slash")
        return quote(value, safe=",:@")

    return PLACEHOLDER.sub(step, template)


def complete_parameters(tool: RestTool) -> None:
    """Turn each placeholder of a tool's path, and each pair of a query in it, into a parameter."""
    path, _mark, query = tool.path.partition("?")
    for name in PLACEHOLDER.findall(path):
        tool.parameters.get_or_create(place=Parameter.Place.PATH, name=name, defaults={"required": True})
    for name, value in parse_qsl(query):
        details = {"required": True} if re.fullmatch(r"\{[\w-]+\}", value) else {"fixed": value}
        tool.parameters.update_or_create(place=Parameter.Place.QUERY, name=name, defaults=details)
    if path != tool.path:
        tool.path = path
        tool.save(update_fields=["path"])
