"""A second call, which adds links and pictures to rows by their ids."""

import asyncio
from collections.abc import Iterable
from typing import Any

from chat.core.tool import ToolError
from chat.models.rest import Parameter, RestTool
from chat.tools.rest.call import Call
from chat.tools.rest.rows import Row
from chat.tools.rest.source import Source
from chat.tools.rest.styles import as_text

MAX_SECONDS = 6
CALLS_AT_ONCE = 8
MOST_ROWS = 1000


def id_parameter(parameters: Iterable[Parameter], name: str) -> Parameter | None:
    """The parameter of that name or, with no name, the only one that could be meant."""
    free = [parameter for parameter in parameters if not parameter.fixed]
    meant = [each for each in free if (each.name == name if name else each.required or len(free) == 1)]
    return meant[0] if len(meant) == 1 else None


class Enricher:
    def __init__(self, tool: RestTool, other: RestTool) -> None:
        self.tool = tool
        self.source = Source(other)
        parameters = self.source.endpoint.open
        meant = id_parameter(parameters.values(), tool.enrich_parameter)
        self.argument = next((name for name, parameter in parameters.items() if parameter is meant), "")
        self.takes_a_list = bool(meant and meant.type == Parameter.Type.ARRAY)

    async def enrich(self, rows: list[Row], calls: list[Call]) -> tuple[list[Any], str]:
        """The rows with as much as could be added, and a note if anything failed."""
        ids = [row.find(self.tool.row_id) for row in rows]
        wanted = list(dict.fromkeys(id for id in ids if isinstance(id, str | int)))
        extras: dict[str, Any] = {}
        problem = ""
        try:
            async with asyncio.timeout(MAX_SECONDS):
                if wanted:
                    await self._look_up(wanted, extras, calls)
        except (ToolError, TimeoutError) as error:
            problem = f"Some links and pictures are missing. {str(error) or 'The API was too slow.'}"
        return [_merged(row.kept, extras.get(as_text(id))) for row, id in zip(rows, ids, strict=True)], problem

    async def _look_up(self, ids: list[str | int], extras: dict[str, Any], calls: list[Call]) -> None:
        if not self.argument:
            raise ToolError("The tool does not say which parameter takes the ids.")
        if self.takes_a_list:
            for row in (await self.source.find({self.argument: ids}, MOST_ROWS, calls)).rows:
                if (id := row.find(self.tool.enrich_id)) is not None:
                    extras[as_text(id)] = row.kept
                elif isinstance(row.kept, dict):  # The reply may be one object, whose keys are the ids.
                    extras.update(row.kept)
            return

        turns = asyncio.Semaphore(CALLS_AT_ONCE)

        async def look_up(id: str | int) -> None:
            async with turns:
                for row in (await self.source.find({self.argument: id}, 1, calls)).rows:
                    extras[as_text(id)] = row.kept

        for failure in filter(None, await asyncio.gather(*map(look_up, ids), return_exceptions=True)):
            raise failure


def _merged(row: Any, extra: Any) -> Any:
    if not (isinstance(row, dict) and isinstance(extra, dict)):
        return row
    return row | {name: value for name, value in extra.items() if value not in (None, "", []) or name not in row}
