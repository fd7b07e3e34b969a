"""A typed function with a docstring, as a tool."""

import inspect
from collections.abc import Callable
from typing import Any, get_type_hints

import orjson
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic_core import to_jsonable_python

from chat.core.context import Context
from chat.core.tool import MAX_RESULT_BYTES, Arguments, Outcome, Tool, ToolError, parameters_of
from chat.models.validators import is_valid_name, validate_name
from chat.tools.isolation import isolated
from chat.tools.links import links_in


def as_tool(function: Callable[..., Any], *, timeout: float = Tool.timeout) -> Tool:
    """The model reads the docstring and fills in the parameters, except one of the type `Context`."""
    name = function.__name__
    if not is_valid_name(name):
        raise ValueError(f"{name!r} cannot name a tool. {validate_name.message}")
    if not (description := inspect.getdoc(function)):
        raise ValueError(f"The tool {name} needs a docstring, which tells the model what it does.")
    hints = get_type_hints(function, include_extras=True)
    wants_context = [parameter for parameter, hint in hints.items() if hint is Context]
    model = _arguments_model(function, hints)
    required = {field.alias for field in model.model_fields.values() if field.is_required()}
    call = isolated(function)

    async def run(arguments: Arguments, context: Context) -> Outcome:
        values = {field.removeprefix("argument_"): value for field, value in model.model_validate(arguments)}
        returned = await call(**values, **dict.fromkeys(wants_context, context))
        if isinstance(returned, Outcome):
            return returned
        result = to_jsonable_python(returned)
        if len(orjson.dumps(result)) > MAX_RESULT_BYTES:
            raise ToolError("The result is too large. Ask for less.")
        return Outcome(result, links_in(result))

    def validate(arguments: Arguments) -> Arguments:
        """Models send null for a parameter that they mean to leave out."""
        arguments = {name: value for name, value in arguments.items() if value is not None or name in required}
        model.model_validate(arguments)
        return arguments

    return Tool(
        name=name, description=description, parameters=parameters_of(model), validate=validate, run=run, timeout=timeout
    )


def _arguments_model(function: Callable[..., Any], hints: dict[str, Any]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in hints or parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise ValueError(f"The parameter {name} of the tool {function.__name__} needs a name and a type.")
        if hints[name] is not Context:
            default = ... if parameter.default is parameter.empty else parameter.default
            # Under an alias, because pydantic keeps names such as `json` and `schema` for itself.
            fields[f"argument_{name}"] = (hints[name], Field(default, alias=name))
    return create_model(function.__name__, __config__=ConfigDict(extra="forbid"), **fields)
