from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from chat.core.context import Context
from chat.core.frames import Frame
from eventsite.lib.schemas import PlainSchema

Arguments = dict[str, Any]

MAX_RESULT_BYTES = 24_000


class ToolError(Exception):
    """A call failed. The text goes back to the model, so it is short and holds no secret."""


class Outcome(NamedTuple):
    result: object
    """For the model: anything that can be JSON."""
    frames: Sequence[Frame] = ()
    """For the page."""


@dataclass(frozen=True, kw_only=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """The JSON schema of its arguments."""
    validate: Callable[[Arguments], Arguments]
    """Returns the arguments to run with, or raises `ToolError` or pydantic's `ValidationError`."""
    run: Callable[[Arguments, Context], Awaitable[Outcome]]
    timeout: float = 20
    is_action: bool = False
    """It does something, such as booking, so what it returns is no search's result."""
    brief: Callable[[Any], object] | None = None
    """What a model reads of a result. The conversation keeps all of it."""
    gist: Callable[[Any], object] | None = None
    """What it reads in later turns: enough for a follow-up to refer to."""

    def as_offered(self) -> dict[str, Any]:
        function = {"name": self.name, "description": self.description, "parameters": self.parameters}
        return {"type": "function", "function": function}


def parameters_of(arguments: type[BaseModel]) -> dict[str, Any]:
    return arguments.model_json_schema(schema_generator=PlainSchema)
