"""The encoder's process: it holds the site's one copy of the model, and encodes texts for the others."""

import json
import logging
import socketserver
import threading
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from eventsite.lib.encoder import loader, wire
from eventsite.lib.encoder.model import Model
from eventsite.lib.encoder.states import State, Status, UnusableModel, Vectors

SHORT_BYTES = 200  # Bytes tell the number of tokens better than characters do.
MOST_WAITING = 64
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 3600

logger = logging.getLogger(__name__)


class Lane:
    """Encodes one request at a time, so that however many come, they keep to one core."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_WAITING)
        self._turn = threading.Lock()

    def encode(self, model: Model, texts: list[str]) -> Vectors | None:
        if not self._places.acquire(blocking=False):
            return None
        try:
            with self._turn:
                return model.encode(texts)
        finally:
            self._places.release()


class Service(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True
    request_queue_size = 4 * MOST_WAITING

    def __init__(self, address: str) -> None:
        Path(address).unlink(missing_ok=True)  # An encoder that died left it.
        super().__init__(address, Request)
        self.status = Status(State.LOADING)
        self._model: Model | None = None
        # What a visitor types never waits behind long texts, or behind the catalogue.
        self._short, self._long = Lane(), Lane()

    def encode(self, texts: list[str]) -> Vectors | None:
        lane = self._short if len("".join(texts).encode(errors="replace")) <= SHORT_BYTES else self._long
        return lane.encode(self._model, texts) if self._model and texts else None

    def load_model(self, stop: threading.Event) -> None:
        pause, last_fault = FIRST_RETRY_SECONDS, ""
        while not stop.is_set():
            try:
                self._model = loader.load(settings.MEANING_MODEL, self._report, threads=2)
            except (UnusableModel, OSError, RuntimeError) as error:
                if str(error) != last_fault and not stop.is_set():
                    logger.warning("Search by meaning has no model: %s. It will be tried again.", error)
                last_fault = str(error)
                self.status = Status(State.FAILED, fault=last_fault)
                stop.wait(pause)
                pause = min(2 * pause, LONGEST_RETRY_SECONDS)
            else:
                if self.status.state is State.CONVERTING:
                    print("The model for search by meaning is ready.", flush=True)
                self.status = Status(State.READY, model=self._model.manifest.identity)
                return

    def _report(self, status: Status) -> None:
        if self.status.state is State.FAILED and status == Status(State.DOWNLOADING):
            return  # The fault stands until something arrives.
        if status.state is State.DOWNLOADING and (
            status.percent == 0 or status.percent // 10 > self.status.percent // 10
        ):
            print(f"Downloading the model for search by meaning: {status.percent}%", flush=True)
        self.status = status


class Request(socketserver.StreamRequestHandler):
    server: Service

    def handle(self) -> None:
        with suppress(ConnectionError):  # Whoever asked has lost interest.
            if line := self.rfile.readline():
                self.wfile.write(wire.reply(self.server.status, self.server.encode(json.loads(line))))


def run(stop: threading.Event) -> None:
    address = wire.address()
    assert address
    with Service(address) as service:
        threading.Thread(target=service.serve_forever, name="requests", daemon=True).start()
        threading.Thread(target=service.load_model, args=[stop], name="loader", daemon=True).start()
        stop.wait()
        for installer in list(loader.installers):
            installer.kill()
