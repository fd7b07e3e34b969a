"""Make rows small enough for a model, and tell it what was left out."""

from typing import Any

import orjson

from chat.core.tool import MAX_RESULT_BYTES, ToolError
from chat.tools.rest.rows import Found
from chat.tools.shortening import shortened

ROOM_FOR_ROWS = MAX_RESULT_BYTES - 500
LIMITS = [(10_000, 200), (2000, 50), (500, 20), (200, 5)]
"""The longest text and list, tried in turn."""


def fit(rows: list[Any]) -> list[Any]:
    """Long texts and lists are cut first; then the last rows are dropped."""
    for longest_text, longest_list in LIMITS:
        fitted, room = [], ROOM_FOR_ROWS
        for row in rows:
            short = shortened(row, longest_text, longest_list)
            room -= len(orjson.dumps(short)) + 1
            if room < 0:
                break
            fitted.append(short)
        else:
            break
    if rows and not fitted:
        raise ToolError("The reply is too large. Ask for less.")
    return fitted


def result_of(rows: list[Any], found: Found, problem: str = "") -> dict[str, Any]:
    result: dict[str, Any] = {"rows": rows} if found.total is None else {"total": found.total, "rows": rows}
    notes = [
        "" if rows else "The request succeeded, and returned nothing.",
        f"These are the first {len(rows)} of the reply's {found.received} rows." if len(rows) < found.received else "",
        problem,
    ]
    return result | {"note": " ".join(filter(None, notes))} if any(notes) else result
