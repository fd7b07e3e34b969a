"""Scheduled work. Mark a function in an app's `jobs.py` with `@periodic`, and `serve` runs it."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

import psycopg
from django.core.management import call_command
from django.db import connection
from django.utils.module_loading import autodiscover_modules
from psycopg.rows import TupleRow

from eventsite.lib.database import Lock, connect

Job = TypeVar("Job", bound=Callable[[], object])

logger = logging.getLogger(__name__)
_intervals: dict[Callable[[], object], float] = {}


def periodic(*, seconds: float) -> Callable[[Job], Job]:
    """Run the function when the site starts, and again `seconds` after each run ends."""

    def register(job: Job) -> Job:
        _intervals[job] = seconds
        return job

    return register


def run(stop: threading.Event) -> None:
    """The jobs process. Of all sites on one database, the one that holds a lock runs the jobs and the rest stand by.

    The lock goes with its connection. Losing that ends the process, jobs and all, and the supervisor starts another.
    """
    autodiscover_modules("jobs")
    holder = _wait_for_lock(stop)
    if holder is None:
        return
    with holder:
        for job, seconds in _intervals.items():
            threading.Thread(target=_repeat, args=(job, seconds, stop), name=job.__name__, daemon=True).start()
        while not stop.wait(1):
            holder.execute("SELECT 1")


def _wait_for_lock(stop: threading.Event) -> psycopg.Connection[TupleRow] | None:
    while not stop.is_set():
        with suppress(psycopg.OperationalError), ExitStack() as closing:  # The database may be away for a while.
            holder = closing.enter_context(connect())
            while not stop.is_set():
                if holder.execute("SELECT pg_try_advisory_lock(%s)", [Lock.JOBS.value]).fetchone() == (True,):
                    closing.pop_all()
                    return holder
                stop.wait(1)
        stop.wait(1)
    return None


def _repeat(job: Callable[[], object], seconds: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            job()
        except Exception:
            logger.exception("The job %s failed.", job.__name__)
        finally:
            connection.close()
        stop.wait(seconds)


@periodic(seconds=24 * 60 * 60)
def clear_expired_logins() -> None:
    call_command("clearsessions")
