"""Cut a result of any shape down to size."""

from typing import Any

import orjson

MAX_DEPTH = 12
GIST_BYTES = 3000
GIST_LIMITS = [(500, 20), (120, 20), (60, 10), (60, 5)]
"""The longest text and list, tried in turn."""


def gist_of(result: Any) -> Any:
    """Names and ids are short, so they outlast the rest. A model that needs more can call again."""
    gist = result
    for longest_text, longest_list in GIST_LIMITS:
        if len(orjson.dumps(gist)) <= GIST_BYTES:
            break
        gist = shortened(result, longest_text, longest_list)
    return gist


def shortened(value: Any, longest_text: int, longest_list: int, depth: int = MAX_DEPTH) -> Any:
    if isinstance(value, str):
        return value if len(value) <= longest_text else value[:longest_text] + "…"
    if not isinstance(value, dict | list):
        return value
    if not depth:
        return "…"
    if isinstance(value, dict):
        return {name: shortened(part, longest_text, longest_list, depth - 1) for name, part in value.items()}
    more = [f"… and {len(value) - longest_list} more"] if len(value) > longest_list else []
    return [shortened(part, longest_text, longest_list, depth - 1) for part in value[:longest_list]] + more
