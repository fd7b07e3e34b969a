"""Try a flow with no site."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from chat.sdk.context import Context
from chat.sdk.definition import FSMDefinition
from chat.sdk.machine import Step, take_turn
from chat.sdk.site import Service, SiteError


@dataclass
class Reply:
    messages: list[str] = field(default_factory=list)
    quick_replies: list[str] = field(default_factory=list)
    event_ids: list[int] = field(default_factory=list)
    fallback: bool = False
    """No transition passed."""


class FlowTester:
    """One conversation. Each search gives `found`, and each request to a model gets the next of `model_replies`.

    A handler's exception is raised as it is, and leaves `state` and `data` as they were.
    """

    def __init__(
        self, definition: FSMDefinition, *, found: dict[str, Any] | None = None, model_replies: Iterable[str] = ()
    ) -> None:
        self.definition = definition
        self.found = found or {"total": 0, "events": []}
        self.model_replies = list(model_replies)
        self.state = ""
        self.data: dict[str, Any] = {}
        self.messages: list[dict[str, Any]] = []
        self.searches: list[dict[str, Any]] = []
        self.model_requests: list[dict[str, Any]] = []

    def start(self) -> Reply:
        """The opening turn."""
        return asyncio.run(self.astart())

    def say(self, text: str) -> Reply:
        """The turn for a message. It runs the opening first, if nothing has."""
        return asyncio.run(self.asay(text))

    async def astart(self) -> Reply:
        return await self._turn("")

    async def asay(self, text: str) -> Reply:
        if not self.state:
            await self.astart()
        self.messages.append({"role": "user", "content": text})
        return await self._turn(text)

    async def request(self, service: Service, arguments: dict[str, Any]) -> AsyncGenerator[Any]:
        if service == "search":
            self.searches.append(arguments)
            yield deepcopy(self.found)
            return
        self.model_requests.append(arguments)
        if not self.model_replies:
            raise SiteError("The tester has no more model_replies.")
        yield self.model_replies.pop(0)

    async def _turn(self, text: str) -> Reply:
        ctx = Context(text, deepcopy(self.messages), deepcopy(self.data), self.state, "test")
        reply = Reply()
        async for step in take_turn(self.definition, self, ctx):
            self._note(step, reply)
        if reply.messages:
            self.messages.append({"role": "assistant", "content": "\n\n".join(reply.messages)})
        return reply

    def _note(self, step: Step, reply: Reply) -> None:
        match step["type"]:
            case "message":
                reply.messages.append("")
            case "text":
                reply.messages[-1] += step["text"]
            case "quick_replies":
                reply.quick_replies = step["replies"]
            case "cards":
                reply.event_ids += [event_id for event_id, _occurrence_id in step["rows"]]
            case "fallback":
                reply.fallback = True
            case "end":
                self.state, self.data = step["state"] or self.state, step["data"]
