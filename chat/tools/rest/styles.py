"""The ways in which a value is written into a path, a query or a header."""

from collections.abc import Iterator
from itertools import chain

import orjson

from chat.models.rest import Parameter

Style = Parameter.Style

SEPARATORS: dict[str, str] = {Style.SPACES: " ", Style.PIPES: "|"}


def as_text(value: object, style: str = Style.JSON) -> str:
    if isinstance(value, list | dict) and style != Style.JSON:
        parts = chain.from_iterable(value.items()) if isinstance(value, dict) else value
        return SEPARATORS.get(style, ",").join(map(as_text, parts))
    if isinstance(value, float) and value.is_integer():  # To JSON Schema, 5.0 is a whole number.
        return str(int(value))
    return value if isinstance(value, str) else orjson.dumps(value).decode()


def as_pairs(name: str, value: object, style: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and style == Style.REPEATED:
        yield from ((name, as_text(part)) for part in value)
    elif isinstance(value, dict) and style == Style.REPEATED:
        for key, part in value.items():
            yield from as_pairs(key, part, style)
    elif isinstance(value, list | dict) and style == Style.DEEP:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from as_pairs(f"{name}[{key}]", part, style)
    else:
        yield name, as_text(value, style)
