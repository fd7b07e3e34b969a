import asyncio
from collections.abc import AsyncIterator

from chat.core import frames
from chat.core.frames import Frame


class Broadcast:
    """A turn's frames, for any number of listeners, each from the first frame. Publishing never waits for one."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self._news = asyncio.Event()

    def publish(self, frame: Frame) -> None:
        self.frames.append(frame)
        self._news.set()
        self._news.clear()

    async def listen(self) -> AsyncIterator[Frame]:
        heard = 0
        while True:
            while heard == len(self.frames):
                await self._news.wait()
            fresh, heard = self.frames[heard:], len(self.frames)
            for frame in frames.merged(fresh):
                yield frame
            if fresh[-1]["type"] == "done":
                return
