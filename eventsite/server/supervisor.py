"""Start the site's processes, replace those that die, and stop them all on a signal."""

import logging
import multiprocessing
import multiprocessing.connection
import signal
import socket
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.process import BaseProcess

from django.conf import settings

from eventsite.lib import metrics
from eventsite.lib.errors import StartupError
from eventsite.server import children

SHORTEST_LIFE_SECONDS = 1  # A process that dies at once is not restarted in a tight loop.
CHECK_SECONDS = 0.5

logger = logging.getLogger(__name__)

# Forking spares each child the imports. The system libraries of macOS do not survive it.
PROCESSES = multiprocessing.get_context("spawn") if sys.platform == "darwin" else multiprocessing.get_context("fork")


@dataclass
class Child:
    name: str
    main: Callable[[socket.socket], None]
    process: BaseProcess | None = None
    started: float = 0


class Supervisor:
    def __init__(self, listener: socket.socket, workers: int) -> None:
        self.listener = listener
        self.database_is_down = False
        self.children = [Child(f"worker {number + 1}", children.worker) for number in range(workers)]
        self.children += [Child("indexer", children.indexer), Child("jobs process", children.jobs)]
        if settings.MEANING_MODEL:
            self.children.append(Child("encoder", children.encoder))

    def run(self) -> None:
        """Supervise until a signal raises KeyboardInterrupt."""
        try:
            while True:
                for child in self.children:
                    self._keep_alive(child)
                multiprocessing.connection.wait([process.sentinel for process in self._living()], CHECK_SECONDS)
                self._keep_database_alive()
        finally:
            self._stop()

    def _living(self) -> list[BaseProcess]:
        return [child.process for child in self.children if child.process and child.process.is_alive()]

    def _keep_alive(self, child: Child) -> None:
        if child.process:
            if child.process.is_alive() or time.monotonic() < child.started + SHORTEST_LIFE_SECONDS:
                return
            logger.warning("The %s ended with status %s; starting another.", child.name, child.process.exitcode)
            metrics.record_death(child.name, child.process.pid)
        with children.signals_held():
            child.process = PROCESSES.Process(target=child.main, args=[self.listener], name=child.name)
            child.process.start()
        child.started = time.monotonic()

    def _keep_database_alive(self) -> None:
        if settings.PRIVATE_CLUSTER:
            try:
                settings.PRIVATE_CLUSTER.revive()
                self.database_is_down = False
            except (StartupError, OSError) as error:
                if not self.database_is_down:
                    logger.error("%s It will be tried again until it starts.", error)
                self.database_is_down = True

    def _stop(self) -> None:
        self.listener.close()
        for process in self._living():
            process.terminate()
        deadline = time.monotonic() + children.LONGEST_STOP_SECONDS
        try:
            for process in self._living():
                process.join(deadline - time.monotonic())
        finally:  # Out of time, or a second signal.
            for number in children.STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            for process in self._living():
                process.kill()
                process.join()
