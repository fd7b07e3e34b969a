"""Check the calls of one reply and run them together. Whatever goes wrong becomes a result that the model can read."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from chat.core.context import Context
from chat.core.messages import ToolCall
from chat.core.tool import Arguments, Outcome, Tool, ToolError
from eventsite.lib.schemas import first_fault

MAX_CALLS_AT_ONCE = 10

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class GoodCall:
    tool: Tool
    arguments: Arguments

    async def run(self, context: Context) -> Outcome:
        try:
            async with asyncio.timeout(self.tool.timeout):
                return await self.tool.run(self.arguments, context)
        except ToolError as error:
            return Outcome({"error": str(error)})
        except TimeoutError:
            return Outcome({"error": f"{self.tool.name} took longer than {self.tool.timeout:g} seconds."})
        except Exception:
            logger.exception("The tool %s failed.", self.tool.name)
            return Outcome({"error": f"{self.tool.name} failed."})


@dataclass(frozen=True)
class BadCall:
    fault: str

    async def run(self, context: Context) -> Outcome:
        return Outcome({"error": self.fault})


def check_calls(calls: list[ToolCall], tools: Mapping[str, Tool]) -> list[GoodCall | BadCall]:
    too_many = BadCall(f"Make at most {MAX_CALLS_AT_ONCE} calls at once.")
    return [_check(call, tools) if place < MAX_CALLS_AT_ONCE else too_many for place, call in enumerate(calls)]


def _check(call: ToolCall, tools: Mapping[str, Tool]) -> GoodCall | BadCall:
    if (tool := tools.get(call.name)) is None:
        return BadCall(f"There is no tool called {call.name!r}. The tools are: {', '.join(tools) or 'none'}.")
    if (arguments := call.parsed_arguments()) is None:
        return BadCall("The arguments must be one valid JSON object.")
    try:
        return GoodCall(tool, tool.validate(arguments))
    except ValidationError as error:
        return BadCall(first_fault(error)[1])
    except ToolError as error:
        return BadCall(str(error))
