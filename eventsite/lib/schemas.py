"""Describe pydantic models, and what they refuse, to programs and language models."""

from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema


class PlainSchema(GenerateJsonSchema):
    """For parameters: no titles, and an optional one is simply left out. Some model servers reject `anyOf` null."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def time_schema(self, schema: core_schema.TimeSchema) -> JsonSchemaValue:
        """The format `time` needs an offset, and llama.cpp makes a model write one."""
        return {"type": "string", "pattern": "^[0-2][0-9]:[0-5][0-9](:[0-5][0-9])?$"}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return {key: value for key, value in super().default_schema(schema).items() if value is not None}


@cache
def list_parameters(model: type[BaseModel]) -> frozenset[str]:
    """Those that take several values, and so may be repeated in a query string."""
    fields = model.model_json_schema(schema_generator=PlainSchema)["properties"]
    return frozenset(name for name, field in fields.items() if field.get("type") == "array")


def first_fault(error: ValidationError) -> tuple[str | None, str]:
    """The parameter at fault, and a sentence that names it."""
    fault = error.errors(include_url=False, include_input=False)[0]
    message = "there is no such parameter" if fault["type"] == "extra_forbidden" else fault["msg"]
    message = message.removeprefix("Value error, ")
    if not fault["loc"]:
        return None, message
    return str(fault["loc"][0])[:100], f"{'.'.join(map(str, fault['loc']))[:100]}: {message}"
