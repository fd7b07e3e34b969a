"""What `serve` does once, before it starts its children: they inherit the work, and a fault is told only once."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import django
from django.conf import settings
from django.urls import reverse

from chat.agents import load_modules
from events.places import gazetteer
from eventsite.lib import database
from eventsite.server.supervisor import PROCESSES


@contextmanager
def opening_the_gazetteer() -> Iterator[None]:
    """On a new machine it must be compiled, which can go on while the database is made."""
    with ThreadPoolExecutor(1) as pool:
        opened = pool.submit(gazetteer)
        yield
        opened.result()


def load_views() -> None:
    reverse("health")


def check_agent_modules() -> None:
    """In a throwaway process: workers load them afresh, as threads and connections do not survive a fork."""
    if settings.AGENT_MODULES:
        database.disconnect()
        with ProcessPoolExecutor(1, PROCESSES, initializer=django.setup) as pool:
            pool.submit(load_modules).result()
