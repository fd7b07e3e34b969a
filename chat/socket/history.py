"""Show stored turns to a client that has come back."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, cast

from django.utils.translation import gettext as _

from chat import frames, store
from chat.frames import Frame, Reason
from chat.models import Turn
from chat.running import POLL_SECONDS
from chat.store import Session
from eventsite.threads import in_database_thread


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
        self._waiting = True

    def stop(self) -> None:
        self._waiting = False

    async def listen(self) -> AsyncIterator[Frame]:
        while self._waiting and (
            turns := await in_database_thread(store.shown_turns)(self._session, since=self._number)
        ):
            if (turn := turns[0]).reason:
                for frame in _frames_of(turn):
                    yield frame
                reason = cast(Reason, turn.reason)
                yield {"type": "done", "reason": reason, "turn": turn.number, "allow_feedback": turn.allow_feedback}
                return
            await asyncio.sleep(POLL_SECONDS)
        yield {"type": "done", "reason": "stopped"}


def _frames_of(turn: Turn) -> list[Frame]:
    if turn.reason == Turn.Reason.ERROR and not turn.frames:
        return [frames.error("interrupted", _("The site restarted during this reply. Please ask again."))]
    return list(turn.frames)
