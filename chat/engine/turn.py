"""The one turn loop. Every transport only translates the frames that `run_turn` yields."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Iterable, Iterator, Sequence
from contextlib import aclosing

from django.conf import settings
from django.utils.translation import gettext as _

from chat import builtin
from chat.builtin import Decision, crisis
from chat.core import frames
from chat.core.agent import Exchange
from chat.core.frames import Frame
from chat.core.markdown import PARAGRAPH
from chat.core.messages import Reply, ToolCall, tool_message
from chat.engine import briefing
from chat.llm import ModelError, memory, stream_reply
from chat.tools.calls import GoodCall, check_calls
from chat.tools.events import with_ignored
from eventsite.lib.threads import in_database_thread

MAX_ROUNDS = 5

logger = logging.getLogger(__name__)


def run_turn(exchange: Exchange) -> AsyncGenerator[Frame]:
    """Answer the visitor, adding to `exchange.messages`. A turn that fails ends with an `error` frame.

    The transport sends `done`. Cancelling it, or closing the generator, cancels the request to the model.
    """
    return exchange.agent.script(exchange) if exchange.agent.script else _Turn(exchange).run()


class _Turn:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.agent = exchange.agent
        self.tools = {tool.name: tool for tool in self.agent.tools}
        self.has_spoken = False
        self.has_results = False
        self.shown_ids: set[int | None] = set()

    async def run(self) -> AsyncGenerator[Frame]:
        if self.agent.finds_events and (help_offered := await in_database_thread(crisis.step_in)(self.exchange)):
            for frame in help_offered:
                yield frame
            return

        asked = len(self.exchange.messages)
        start = await self._head_start()
        if start.call and start.sure:
            async for frame in self._use_tools(Reply(calls=[start.call])):
                yield frame

        if self.agent.kind == "model":
            try:
                async with aclosing(self._model_rounds()) as rounds:
                    async for frame in rounds:
                        yield frame
                if start.lacks_location:
                    yield {"type": "ask_location"}
                return
            except ModelError as error:
                yield self._report(error)

        if self.agent.finds_events:
            if self.exchange.failure and not self.has_results:
                del self.exchange.messages[asked:]  # Start again from the question, not from the model's bad calls.
            async for frame in self._builtin_rounds():
                yield frame

    async def _head_start(self) -> Decision:
        """What is known before the model is asked. A search that is sure need not wait for it."""
        exchange = self.exchange
        if not self.agent.finds_events:
            return Decision()
        if exchange.search is not None:
            return Decision(call=ToolCall.of_our_own("event_search", exchange.search), sure=True)
        if self.agent.model and settings.HEAD_START and exchange.messages[-1]["role"] == "user":
            return await self._decide()
        return Decision()

    async def _decide(self) -> Decision:
        return await in_database_thread(builtin.decide)(self.exchange.conversation, self.exchange.context)

    async def _model_rounds(self) -> AsyncGenerator[Frame]:
        exchange, model = self.exchange, self.agent.model
        if model is None:
            raise ModelError(f"The agent {self.agent.name} has no model connection.", code="no_model")
        theirs = {tool["function"]["name"] for tool in exchange.client_tools}
        ours = {name: tool for name, tool in self.tools.items() if name not in theirs}
        offered = [*(tool.as_offered() for tool in ours.values()), *exchange.client_tools]
        instructions = PARAGRAPH.join(filter(None, [self.agent.prompt(exchange.context), exchange.instructions]))
        prompt = [{"role": "system", "content": instructions}] if instructions else []
        history = briefing.earlier_turns(exchange.history, ours)

        for rounds_left in reversed(range(MAX_ROUNDS)):
            options = exchange.options if rounds_left or not offered else exchange.options | {"tool_choice": "none"}
            messages = prompt + memory.for_model(history, briefing.this_turn(exchange.messages, ours))
            lead_in = PARAGRAPH if self.has_spoken else ""
            async with aclosing(stream_reply(model, messages, offered, **options)) as stream:
                async for piece in stream:
                    if isinstance(piece, Reply):
                        reply = piece
                    else:
                        yield frames.token(lead_in + piece)
                        self.has_spoken, lead_in = self.has_spoken or bool(piece.strip()), ""
            exchange.count(reply)
            exchange.client_calls = [call for call in reply.calls if call.name in theirs]

            if exchange.client_calls or not reply.calls:
                if not (exchange.client_calls or self.has_spoken):
                    raise ModelError("The model's reply was empty.")
                reply.calls = exchange.client_calls
                if reply.calls or reply.text.strip():  # Some servers refuse an empty message.
                    exchange.messages.append(reply.as_message())
                exchange.model_name = model.name
                return
            if rounds_left:
                async for frame in self._use_tools(reply):
                    yield frame
        raise ModelError(f"The model was still calling tools after {MAX_ROUNDS} requests.", code="too_many_rounds")

    async def _builtin_rounds(self) -> AsyncGenerator[Frame]:
        for _round in range(MAX_ROUNDS):
            decision = await self._decide()
            if decision.call:
                async for frame in self._use_tools(Reply(calls=[decision.call]), decision.ignored):
                    yield frame
            else:
                self.exchange.messages.append(Reply(decision.text).as_message())
                self.exchange.unanswered = decision.unanswered
                token = frames.token((PARAGRAPH if self.has_spoken else "") + decision.text)
                yield token if decision.rows_named is None else token | {"rows_named": decision.rows_named}
            for frame in decision.frames:
                yield frame
            if not decision.call:
                return

    async def _use_tools(self, reply: Reply, ignored: Sequence[str] = ()) -> AsyncGenerator[Frame]:
        calls = check_calls(reply.calls, self.tools)
        for call in calls:
            if isinstance(call, GoodCall):
                yield {"type": "tool_call", "name": call.tool.name, "arguments": call.arguments}
        outcomes = await asyncio.gather(*(call.run(self.exchange.context) for call in calls))
        outcomes = [with_ignored(outcome, ignored) for outcome in outcomes]

        # A call and its result are remembered together or not at all, however the turn ends.
        results = [tool_message(call, outcome.result) for call, outcome in zip(reply.calls, outcomes, strict=True)]
        self.exchange.messages += [reply.as_message(), *results]
        self.has_results = bool(outcomes[-1].frames)

        for frame in self._placed(frame for outcome in outcomes for frame in outcome.frames):
            yield frame

    def _placed(self, of_one_round: Iterable[Frame]) -> Iterator[Frame]:
        """A round's first search replaces the cards so far. Details of an event add its card, if it has none yet."""
        has_replaced = False
        for frame in of_one_round:
            if frame["type"] == "events":
                ids = {event.get("id") for event in frame["events"]}
                is_a_search = "arguments" in frame or "external" in frame
                if not is_a_search and ids <= self.shown_ids:
                    continue
                if has_replaced or (self.shown_ids and not is_a_search):
                    frame["parallel"] = True
                    self.shown_ids |= ids
                else:
                    self.shown_ids, has_replaced = ids, True
            yield frame

    def _report(self, error: ModelError) -> Frame:
        self.exchange.failure = str(error)
        # A provider's message can quote the conversation, so it goes to the admin and not to the log.
        logger.warning("The model of agent %s gave no answer: %s, HTTP %s.", self.agent.name, error.code, error.status)
        if self.agent.finds_events:
            return frames.notice(error.code, _("The language model is unavailable, so the built-in assistant answers."))
        return frames.error(error.code, _("The language model is unavailable. Please try again later."))
