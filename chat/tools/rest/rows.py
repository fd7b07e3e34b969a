"""Pick the rows and fields of a reply."""

from typing import Any, NamedTuple

import jmespath
from jmespath.exceptions import JMESPathError

from chat.core.tool import ToolError
from chat.models.rest import RestTool
from chat.tools.rest.credentials import Credentials


class Row(NamedTuple):
    whole: Any
    kept: Any

    def find(self, expression: str) -> Any:
        """In the fields that are kept, or else in those that are not."""
        found = pick(expression, self.kept)
        return pick(expression, self.whole) if found is None else found


class Found(NamedTuple):
    rows: list[Row]
    received: int
    total: int | None


def pick(expression: str, value: Any) -> Any:
    """None if the expression is empty, or does not suit the value, as when it joins a field that is missing."""
    try:
        return jmespath.search(expression, value) if expression else None
    except (JMESPathError, TypeError):
        return None


def find_rows(tool: RestTool, content: Any, credentials: Credentials, most: int) -> Found:
    if isinstance(content, str) and (tool.rows or tool.fields):
        raise ToolError("The API's reply is not JSON.")
    try:
        found = _search(tool.rows, content) if content is not None else None
        rows = found if isinstance(found, list) else [] if found in (None, {}, "") else [found]
        shown = [Row(row, _search(tool.fields, row)) for row in credentials.hide(rows[:most])]
    except (JMESPathError, TypeError, RecursionError):  # Their messages quote the reply.
        raise ToolError("The reply does not suit this tool's expressions for rows and fields.") from None
    total = credentials.hide(pick(tool.total, content))
    return Found(shown, len(rows), int(total) if str(total).isdecimal() and len(str(total)) < 19 else None)


def _search(expression: str, value: Any) -> Any:
    return jmespath.search(expression, value) if expression else value
