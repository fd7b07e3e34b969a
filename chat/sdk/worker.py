"""Serve a flow to a site from a process of its own."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from urllib.parse import urlsplit

import orjson
from pydantic import TypeAdapter
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from chat.sdk.definition import FSMDefinition, Handler, name_handlers
from chat.sdk.outline import Outline
from chat.sdk.session import Session

FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 2

logger = logging.getLogger("chat.sdk")


class Refused(Exception):
    """The site will not have this worker, and trying again would not change that."""


class ChatSDK:
    """With no `fsm_definition`, it attaches to the one stored under `fsm_name`, and runs it with `handlers`."""

    def __init__(
        self,
        url: str,
        token: str,
        fsm_name: str,
        fsm_definition: FSMDefinition | None = None,
        handlers: Iterable[Handler] | Mapping[str, Handler] = (),
    ) -> None:
        site = urlsplit(url)
        if site.scheme not in ("http", "https") or not site.hostname:
            raise ValueError(f"Give the site's address, such as http://127.0.0.1:8000, not {url!r}.")
        self.url, self.fsm_name, self.fsm_definition = url, fsm_name, fsm_definition
        self.handlers = dict(handlers) if isinstance(handlers, Mapping) else name_handlers(handlers)
        self._address = f"{site.scheme.replace('http', 'ws')}://{site.netloc}{site.path.rstrip('/')}/ws/flows/"
        self._token = token.strip()
        self._has_served = False

    def connect(self) -> None:
        """Serve until Ctrl-C, reconnecting whenever the site goes away. Raises `Refused`."""
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        if not logger.level:
            logger.setLevel(logging.INFO)
        with suppress(KeyboardInterrupt):
            asyncio.run(self.aconnect())

    async def aconnect(self) -> None:
        """Like `connect`, until it is cancelled."""
        pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                async with connect(self._address, compression=None, max_size=None) as socket:
                    definition = await self._register(socket)
                    logger.info(
                        "Serving the flow %s at %s/chat/%s/", self.fsm_name, self.url.rstrip("/"), self.fsm_name
                    )
                    pause = FIRST_PAUSE_SECONDS
                    await Session(socket, definition).serve()
            except (OSError, EOFError, WebSocketException) as error:
                if isinstance(error, InvalidStatus) and error.response.status_code < 429:
                    raise Refused(f"{self.url} takes no workers' sockets: {error}.") from None
                if pause == FIRST_PAUSE_SECONDS:
                    logger.warning("No connection to %s (%s); trying again.", self.url, error)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _register(self, socket: ClientConnection) -> FSMDefinition:
        outline = asdict(self.fsm_definition.outline) if self.fsm_definition else None
        hello = {"token": self._token, "name": self.fsm_name, "outline": outline, "handlers": list(self.handlers)}
        await socket.send(orjson.dumps(hello | {"returning": self._has_served}), text=True)
        answer = orjson.loads(await socket.recv())
        if answer["type"] == "refused":
            raise Refused(answer["message"])
        self._has_served = True
        stored = TypeAdapter(Outline).validate_python(answer["outline"])
        return self.fsm_definition or FSMDefinition.from_outline(stored, self.handlers)
