"""Where each of the supervisor's children begins. Each imports only what it needs."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import django
import psycopg

from eventsite.lib.database import first_line

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
DRAIN_SECONDS = 20
LONGEST_STOP_SECONDS = DRAIN_SECONDS + 5
BACKGROUND_STOP_SECONDS = 3  # The indexer and the jobs lose nothing when cut short.

logger = logging.getLogger(__name__)


def worker(listener: socket.socket) -> None:
    stop = _begin(LONGEST_STOP_SECONDS)
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())  # Daphne makes its loop as it is imported.
    from eventsite.server.worker import serve

    serve(listener, stop, DRAIN_SECONDS)
    os._exit(0)  # A thread that is stuck in a tool must not keep the process.


def indexer(listener: socket.socket) -> None:
    listener.close()
    stop = _begin(BACKGROUND_STOP_SECONDS)
    from events.search.indexer import run

    _run_in_background(run, stop)


def jobs(listener: socket.socket) -> None:
    listener.close()
    stop = _begin(BACKGROUND_STOP_SECONDS)
    from eventsite.lib.jobs import run

    _run_in_background(run, stop)


def encoder(listener: socket.socket) -> None:
    listener.close()
    stop = _begin(BACKGROUND_STOP_SECONDS)
    from events.search.meaning import embedder
    from eventsite.lib.encoder.service import run

    sys.setswitchinterval(0.0005)  # A visitor's text would wait 5 ms at each turn while the embedder reads events.
    threading.Thread(target=embedder.run, args=[stop], name="embedder", daemon=True).start()
    run(stop)
    os._exit(0)  # The runtime's threads may be in the middle of a batch.


@contextmanager
def signals_held() -> Iterator[None]:
    """A child started in here gets no signal until it is ready for one."""
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def _begin(grace_seconds: float) -> threading.Event:
    """Set the process up. The event is set on SIGTERM, or when the supervisor is gone."""
    stop = threading.Event()
    supervisor = multiprocessing.parent_process()
    terminated: list[int] = []  # Setting an event in a signal handler can deadlock.

    def watch() -> None:
        while not terminated and supervisor and os.getppid() == supervisor.pid:
            time.sleep(0.1)
        stop.set()
        time.sleep(grace_seconds)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The terminal signals everyone; the supervisor decides.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda number, frame: terminated.append(number))
    threading.Thread(target=watch, name="watcher", daemon=True).start()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    django.setup()
    return stop


def _run_in_background(run: Callable[[threading.Event], None], stop: threading.Event) -> None:
    try:
        run(stop)
    except psycopg.OperationalError as error:
        logger.warning("The %s lost the database: %s.", multiprocessing.current_process().name, first_line(error))
        sys.exit(1)
