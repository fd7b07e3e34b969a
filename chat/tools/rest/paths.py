"""Paths with placeholders, such as /books/{id}."""

import re
from collections import Counter
from collections.abc import Mapping
from urllib.parse import parse_qsl, quote

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from chat.core.tool import ToolError
from chat.models.rest import Parameter, RestTool

Place = Parameter.Place

PLACEHOLDER = re.compile(r"\{([^{}/]+)\}")
QUERY_PLACEHOLDER = re.compile(r"\{([\w-]+)\}")  # Narrower, since a fixed value may be JSON.


def fill_path(template: str, values: Mapping[str, str]) -> str:
    """Each value stays within its own step of the path."""

    def step(placeholder: re.Match[str]) -> str:
        value = values.get(placeholder[1], "")
        # Escaping is not enough: many servers and proxies unescape a path before they route it.
        if not value.strip(". ") or re.search(r"[/\\]|%(25)*(2e|2f|5c)", value, re.IGNORECASE):
            raise ToolError(f"{placeholder[1]}: must not be empty or only dots, and must have no slash")
        return quote(value, safe=",:@")

    return PLACEHOLDER.sub(step, template)


def parameters_in(path: str) -> list[Parameter]:
    """What the placeholders of a path, and the pairs of its query, stand for."""
    path, _mark, query = path.partition("?")
    found = [Parameter(name=name, place=Place.PATH, required=True) for name in PLACEHOLDER.findall(path)]
    for name, value in parse_qsl(query):
        if blank := QUERY_PLACEHOLDER.fullmatch(value):
            found.append(Parameter(name=name, required=True, description="" if blank[1] == name else blank[1]))
        else:
            found.append(Parameter(name=name, fixed=value))
    return found


def check_path(path: str) -> None:
    parameters = parameters_in(path)
    in_query = Counter(parameter.name for parameter in parameters if parameter.place == Place.QUERY)
    for parameter in parameters:
        if QUERY_PLACEHOLDER.search(parameter.fixed):
            raise ValidationError(_("The model fills in whole values only, as in q={words}."))
        if in_query[parameter.name] > 1:
            raise ValidationError(_("To send %s twice, add it below as a list with a fixed value.") % parameter.name)
        try:
            parameter.full_clean(exclude=["tool"])
        except ValidationError as error:
            raise ValidationError(f"{parameter.name}: {error.messages[0]}") from None


def complete_parameters(tool: RestTool) -> None:
    """Store the parameters that a tool's path implies, and take the query out of it."""
    for implied in parameters_in(tool.path):
        details = {"required": implied.required, "fixed": implied.fixed, "description": implied.description}
        stored, is_new = tool.parameters.get_or_create(place=implied.place, name=implied.name, defaults=details)
        if implied.place == Place.QUERY and not is_new:
            stored.fixed = implied.fixed
            stored.save()
    if "?" in tool.path:
        tool.path = tool.path.partition("?")[0]
        tool.save(update_fields=["path"])
