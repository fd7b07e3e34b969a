"""Show stored turns to a client that has come back."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, cast

from django.db import DatabaseError
from django.utils.translation import gettext as _

from chat.core import frames
from chat.core.frames import Done, Frame, Reason
from chat.engine import store
from chat.engine.runner import POLL_SECONDS
from chat.engine.store import Session
from chat.models import Turn
from eventsite.lib.threads import in_database_thread


def as_history(turns: list[Turn]) -> list[dict[str, Any]]:
    history: list[dict[str, Any]] = []
    for turn in turns:
        if turn.question:
            history.append({"role": "user", "text": turn.question})
        if turn.reason:
            history.append(
                {
                    "role": "assistant",
                    "text": turn.reply,
                    "frames": _frames_of(turn),
                    "turn": turn.number,
                    "reason": turn.reason,
                    "feedback": turn.feedback,
                    "allow_feedback": turn.allow_feedback,
                }
            )
    return history


class TurnElsewhere:
    """A turn under way in another process. Its frames come all at once, when it has been stored."""

    def __init__(self, session: Session, number: int) -> None:
        self._session = session
        self._number = number
        self._stop_wanted = False

    def stop(self) -> None:
        self._stop_wanted = True

    async def listen(self) -> AsyncIterator[Frame]:
        while not (outcome := await in_database_thread(self._outcome)()):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        for frame in outcome:
            yield frame

    def _outcome(self) -> list[Frame]:
        """Empty while the turn goes on."""
        try:
            if self._stop_wanted:
                store.ask_to_stop(self._session, self._number)
            turns = store.shown_turns(self._session, since=self._number)
        except DatabaseError:
            problem = frames.error("unavailable", _("This reply cannot be fetched just now."))
            return [problem, {"type": "done", "reason": "error"}]
        if not turns:
            return [{"type": "done", "reason": "stopped"}]
        if not (turn := turns[0]).reason:
            return []
        reason = cast(Reason, turn.reason)
        done: Done = {"type": "done", "reason": reason, "turn": turn.number, "allow_feedback": turn.allow_feedback}
        return [*_frames_of(turn), done]


def _frames_of(turn: Turn) -> list[Frame]:
    if turn.reason == Turn.Reason.ERROR and not turn.frames:
        return [frames.error("interrupted", _("The site restarted during this reply. Please ask again."))]
    return list(turn.frames)
