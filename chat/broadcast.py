import asyncio
from collections.abc import AsyncIterator

from chat import frames
from chat.frames import Frame

MERGE_SECONDS = 0.04
"""Tokens this close together travel as one frame: the eye cannot tell, and a frame costs more than a token."""


class Broadcast:
    """A turn's frames, for any number of listeners, each from the first frame. Publishing never waits for one."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self._released = 0
        self._news = asyncio.Event()
        self._holding: asyncio.TimerHandle | None = None

    def publish(self, frame: Frame) -> None:
        self.frames.append(frame)
        if frame["type"] != "token":
            self._release()
        elif not self._holding:
            self._release_tokens()

    async def listen(self) -> AsyncIterator[Frame]:
        heard = 0
        while True:
            while heard == self._released:
                await self._news.wait()
            fresh, heard = self.frames[heard : self._released], self._released
            for frame in frames.merged(fresh):
                yield frame
            if fresh[-1]["type"] == "done":
                return

    def _release_tokens(self) -> None:
        self._holding = None
        if self._released < len(self.frames):
            self._release()
            self._holding = asyncio.get_running_loop().call_later(MERGE_SECONDS, self._release_tokens)

    def _release(self) -> None:
        self._released = len(self.frames)
        self._news.set()
        self._news.clear()
