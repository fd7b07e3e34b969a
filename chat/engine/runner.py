"""Turns of stored conversations. Each runs as a task of its own, so it outlives the socket that began it."""

import asyncio
import logging
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Any

from django.db import DatabaseError
from django.utils.translation import gettext as _

from chat.agents import Agent
from chat.core import frames
from chat.core.agent import Exchange
from chat.core.context import Context
from chat.core.frames import Done, Frame, Reason
from chat.core.messages import Reply
from chat.core.verdict import Evidence, judge
from chat.engine import store
from chat.engine.broadcast import Broadcast
from chat.engine.registry import find_agent
from chat.engine.store import Begun, Session
from chat.engine.turn import run_turn
from chat.llm import budget
from eventsite.lib.metrics import Histogram
from eventsite.lib.threads import in_database_thread

POLL_SECONDS = 0.2
TURN_SECONDS = Histogram("chat_turn_seconds", "Time that a turn took.", "reason")

logger = logging.getLogger(__name__)

_under_way: dict[tuple[uuid.UUID, int], "RunningTurn"] = {}
_tasks: dict[asyncio.Task[None], "RunningTurn"] = {}
_heartbeats: set[asyncio.Task[None]] = set()


class _AgentGone(Exception):
    pass


class RunningTurn(Broadcast):
    def __init__(
        self,
        session: Session,
        question: str,
        context: Context,
        search: dict[str, Any] | None = None,
        *,
        even_if_private: bool = False,
    ) -> None:
        """An empty question is a flow's opening."""
        super().__init__()
        self.exchange: Exchange | None = None
        self._session = session
        self._question = question
        self._context = context
        self._search = search
        self._even_if_private = even_if_private
        self._started = 0.0
        self._stop_wanted = False
        self._answering: asyncio.Task[None] | None = None
        self._first_word_ms: int | None = None

    @staticmethod
    def find(session: Session, number: int) -> "RunningTurn | None":
        return _under_way.get((session.id, number))

    def listen(self) -> AsyncIterator[Frame]:
        """The first listener starts it."""
        if not self._started:
            self._start()
        return super().listen()

    def _start(self) -> None:
        self._started = time.monotonic()
        task = asyncio.create_task(self._run())
        _tasks[task] = self
        task.add_done_callback(_tasks.pop)
        if not _heartbeats:
            _heartbeats.add(heartbeat := asyncio.create_task(_beat()))
            heartbeat.add_done_callback(_heartbeats.discard)

    def stop(self) -> None:
        self._stop_wanted = True
        if self._answering:
            self._answering.cancel()

    async def _run(self) -> None:
        done: Done = {"type": "done", "reason": "error"}
        try:
            done = await self._run_and_store()
        except _AgentGone:
            self.publish(frames.error("unknown_agent", _("This assistant is no longer available.")))
        except Exception:
            logger.exception("A turn could not be stored.")
            self.publish(frames.error("not_saved", _("This could not be saved. Please try again.")))
        finally:
            self.publish(done)
            TURN_SECONDS.observe(done["reason"], seconds=time.monotonic() - self._started)

    async def _run_and_store(self) -> Done:
        while not (ready := await in_database_thread(self._begin)()):
            if self._stop_wanted:
                return {"type": "done", "reason": "stopped"}
            await asyncio.sleep(POLL_SECONDS)
        agent, begun = ready
        self.exchange = exchange = Exchange(
            agent=agent,
            context=self._context,
            history=begun.history,
            messages=[{"role": "user", "content": self._question}] if self._question else [],
            conversation_id=str(self._session.id),
            state=begun.state,
            search=self._search,
        )
        key = (self._session.id, begun.number)
        _under_way[key] = self
        try:
            reason = await self._answer_until_stopped(exchange)
            state = exchange.state if agent.script and reason == "complete" else None
            outcome = self._outcome(exchange, reason)
            await in_database_thread(store.finish_turn)(self._session, begun.number, state, outcome)
        finally:
            del _under_way[key]
        return {"type": "done", "reason": reason, "turn": begun.number, "allow_feedback": exchange.allow_feedback}

    def _begin(self) -> tuple[Agent, Begun] | None:
        agent = find_agent(self._session.agent)
        if not (agent and (agent.public or self._even_if_private)):
            raise _AgentGone
        begun = store.begin_turn(self._session, self._question)
        return (agent, begun) if begun else None

    async def _answer_until_stopped(self, exchange: Exchange) -> Reason:
        if self._stop_wanted:
            return "stopped"
        self._answering = asyncio.create_task(self._answer(exchange))
        await asyncio.wait([self._answering])
        if self._answering.cancelled():
            return "stopped"
        if error := self._answering.exception():
            logger.error("A turn failed.", exc_info=error)
            exchange.failure = repr(error)
            self.publish(frames.error("internal", _("Something went wrong. Please try again.")))
        return "error" if self.frames and self.frames[-1]["type"] == "error" else "complete"

    async def _answer(self, exchange: Exchange) -> None:
        async with aclosing(run_turn(exchange)) as turn:
            async for frame in turn:
                if self._first_word_ms is None and frame["type"] == "token":
                    self._first_word_ms = self._elapsed_ms()
                self.publish(frame)
        if exchange.cut_short and not exchange.failure:
            self.publish(frames.notice("cut_short", _("This reply reached its length limit.")))

    def _outcome(self, exchange: Exchange, reason: Reason) -> dict[str, Any]:
        reply = frames.text_of(self.frames)
        messages = exchange.messages
        if messages and messages[-1]["role"] != "assistant":
            # Some servers refuse a conversation in which a question has no answer.
            messages = [*messages, Reply(reply or "…").as_message()]
        shown = list(frames.merged(self.frames))
        evidence = Evidence(
            question=self._question,
            reason=reason,
            failure=exchange.failure,
            messages=messages,
            frames=shown,
            flow_searches=exchange.flow_searches,
            unanswered=exchange.unanswered,
            actions={tool.name for tool in exchange.agent.tools if tool.is_action},
        )
        return {
            "reason": reason,
            "reply": reply,
            "messages": messages,
            "frames": shown,
            **judge(evidence)._asdict(),
            "pinned": self._context.pinned,
            "allow_feedback": exchange.allow_feedback,
            "model": exchange.model_name,
            "prompt_tokens": exchange.prompt_tokens,
            "completion_tokens": exchange.completion_tokens,
            "first_word_ms": self._first_word_ms,
            "duration_ms": self._elapsed_ms(),
        }

    def _elapsed_ms(self) -> int:
        return round(1000 * (time.monotonic() - self._started))


async def _beat() -> None:
    """Tell other processes that this one's turns are alive, and learn which of them to stop."""
    while _tasks:
        await asyncio.sleep(store.HEARTBEAT_SECONDS)
        if turns := dict(_under_way):
            with suppress(DatabaseError):
                wanted = await in_database_thread(store.keep_alive)([conversation for conversation, _number in turns])
                for key in turns.keys() - wanted:
                    turns[key].stop()


async def drain(seconds: float) -> None:
    """Before shutting down: let running turns finish, then stop the rest, keeping what they have said."""
    if _tasks:
        await asyncio.wait(list(_tasks), timeout=seconds)
    if _tasks:
        for turn in _tasks.values():
            turn.stop()
        await asyncio.wait(list(_tasks), timeout=store.HEARTBEAT_SECONDS)
    await budget.settle()
