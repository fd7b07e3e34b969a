"""A flow's turn as frames, wherever its handlers run."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import ValidationError

from chat.core import frames
from chat.core.agent import Exchange
from chat.core.frames import Events, Frame
from chat.core.markdown import PARAGRAPH
from chat.core.messages import Reply
from chat.flows import steps
from chat.flows.services import Services
from chat.flows.steps import FlowFailed
from chat.llm import memory
from chat.sdk.context import Context
from chat.sdk.machine import MAX_TURN_SECONDS, Step
from chat.sdk.site import Site
from chat.tools.links import links_in
from eventsite.lib.schemas import first_fault

MAX_STEPS = 20_000
MAX_REPLY_LENGTH = 200_000
APOLOGIES = {
    "no_worker": gettext_lazy("This assistant is offline just now. Please try again in a moment."),
    "worker_lost": gettext_lazy("This assistant was interrupted. Please send that again."),
    "flow_timeout": gettext_lazy("This assistant took too long to answer. Please try again."),
    "flow_failed": gettext_lazy("This assistant could not answer that. Please try again."),
}

Runner = Callable[[Site, Context], AsyncGenerator[Step]]

logger = logging.getLogger(__name__)


async def run_flow(runner: Runner, exchange: Exchange) -> AsyncGenerator[Frame]:
    services = Services(exchange)
    presenter = _Presenter(exchange, services)
    ctx = Context(
        text=exchange.messages[-1]["content"] if exchange.messages else "",
        messages=[dict(message) for message in memory.for_model(exchange.history, exchange.messages)],
        data=exchange.state.get("data", {}),
        state=exchange.state.get("state", ""),
        conversation_id=exchange.conversation_id,
    )
    try:
        async with aclosing(_checked(runner(services, ctx))) as turn:
            async for step in turn:
                for frame in await presenter.frames_for(step):
                    yield frame
    except FlowFailed as failure:
        exchange.failure = str(failure)
        logger.warning("A turn of the flow %s failed: %s.", exchange.agent.name, failure.code)
        yield frames.error(failure.code, str(APOLOGIES[failure.code]))


async def _checked(turn: AsyncGenerator[Step]) -> AsyncGenerator[steps.Step]:
    """Each step in time and well formed, up to the last."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + MAX_TURN_SECONDS
    async with aclosing(turn):
        for _count in range(MAX_STEPS):
            try:
                async with asyncio.timeout_at(min(deadline, clock() + settings.FLOW_TIMEOUT_SECONDS)) as limit:
                    step = steps.steps.validate_python(await anext(turn))
            except FlowFailed:
                raise
            except Exception as error:
                if limit.expired():
                    raise FlowFailed("flow_timeout", "The flow ran out of time (EVENTSITE_FLOW_TIMEOUT).") from None
                logger.exception("A flow's handler failed.")
                cause = first_fault(error)[1] if isinstance(error, ValidationError) else repr(error)
                raise FlowFailed("flow_failed", cause[:1000]) from None
            yield step
            if isinstance(step, steps.End):
                return
    raise FlowFailed("flow_failed", f"A turn has at most {MAX_STEPS:,} pieces.")


class _Presenter:
    def __init__(self, exchange: Exchange, services: Services) -> None:
        self.exchange = exchange
        self.services = services
        self.texts: list[str] = []
        self.length = 0
        self.begins_message = False
        self.has_cards = False
        self.quick_replies: list[str] = []
        exchange.allow_feedback = False

    async def frames_for(self, step: steps.Step) -> list[Frame]:
        match step:
            case steps.Restart():
                return [frames.notice("flow_changed", _("This conversation has changed, so it starts again."))]
            case steps.Fallback():
                self.exchange.unanswered = True
                self.quick_replies = self.exchange.state.get("quick_replies", [])
                line = step.text or _("Sorry, I did not understand that.")
                return [*links_in(line), *self._say(line), *self._offer()]
            case steps.NewMessage():
                self.begins_message = True
                self.exchange.allow_feedback |= step.allow_feedback
            case steps.Text():
                # An author's own links are trusted. Streamed text is usually a model's.
                return [*([] if step.streamed else links_in(step.text)), *self._say(step.text)]
            case steps.Cards():
                return [await self._cards(step)]
            case steps.QuickReplies():
                self.quick_replies = step.replies
                return list(self._offer())
            case steps.End():
                state = step.state or self.exchange.state.get("state", "")
                self.exchange.state = {"state": state, "data": step.data, "quick_replies": self.quick_replies}
                self.exchange.messages += [Reply("".join(self.texts)).as_message()] if self.texts else []
        return []

    def _say(self, text: str) -> Iterator[Frame]:
        self.length += len(text)
        if self.length > MAX_REPLY_LENGTH:
            raise FlowFailed("flow_failed", f"A turn's messages have at most {MAX_REPLY_LENGTH:,} characters.")
        self.texts.append(PARAGRAPH + text if self.begins_message and self.texts else text)
        self.begins_message = False
        yield frames.token(self.texts[-1])

    def _offer(self) -> Iterator[Frame]:
        if self.quick_replies:
            yield {"type": "quick_replies", "replies": self.quick_replies}

    async def _cards(self, step: steps.Cards) -> Events:
        cards = await self.services.cards(step.rows)
        frame: Events = {"type": "events", "total": max(step.total or 0, len(cards)), "events": cards}
        if self.has_cards:
            frame["parallel"] = True
        self.has_cards = True
        return frame
