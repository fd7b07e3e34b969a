"""Prometheus metrics, summed over all of a site's processes. Unless they are switched on, they cost nothing.

Declare one at the top of a module, `TURNS = Counter("turns", "Chat turns.", "reason")`, and call
`TURNS.add("complete")`. A label takes one of a few values, and never what a visitor typed.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.conf import settings

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
AREAS = {"admin", "api", "chat", "events", "healthz", "mcp", "media", "static", "v1"}


class Metric:
    kind: str
    options: dict[str, str] = {}

    def __init__(self, name: str, description: str, *label_names: str) -> None:
        self.declaration = (f"eventsite_{name}", description, label_names)

    def series(self, labels: tuple[str, ...]) -> Any:
        return self._collector.labels(*labels) if labels else self._collector

    @cached_property
    def _collector(self) -> Any:
        import prometheus_client  # It reads FOLDER_VARIABLE when first imported.

        return getattr(prometheus_client, self.kind)(*self.declaration, registry=None, **self.options)


class Counter(Metric):
    kind = "Counter"

    def add(self, *labels: str, amount: float = 1) -> None:
        if settings.METRICS_TOKEN:
            self.series(labels).inc(amount)


class Gauge(Counter):
    """Like a counter, but the amount may be negative, and a dead worker's share is dropped."""

    kind = "Gauge"
    options = {"multiprocess_mode": "livesum"}


class Histogram(Metric):
    kind = "Histogram"

    def observe(self, *labels: str, seconds: float) -> None:
        if settings.METRICS_TOKEN:
            self.series(labels).observe(seconds)


RESPONSES = Histogram("http_response_seconds", "Time to the start of a response.", "area", "status")
SOCKETS = Gauge("open_sockets", "Open WebSockets.")
RESTARTS = Counter("process_restarts", "Processes that died and were replaced.", "process")


def measured(application: Any) -> Any:
    """Wrap an ASGI application so that its responses and sockets are counted."""

    async def measure(scope: dict[str, Any], receive: Any, send: Any) -> None:
        began = time.perf_counter()

        async def timed_send(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                area = scope["path"][1:].partition("/")[0]
                labels = area if area in AREAS else "other", str(message["status"])
                RESPONSES.observe(*labels, seconds=time.perf_counter() - began)
            await send(message)

        if scope["type"] == "http":
            await application(scope, receive, timed_send)
        else:
            SOCKETS.add()
            try:
                await application(scope, receive, send)
            finally:
                SOCKETS.add(amount=-1)

    return measure if settings.METRICS_TOKEN else application


@contextmanager
def shared_between_processes() -> Iterator[None]:
    if not settings.METRICS_TOKEN:
        yield
        return
    with tempfile.TemporaryDirectory(prefix="eventsite-metrics-") as os.environ[FOLDER_VARIABLE]:
        yield


def record_death(process: str, pid: int | None) -> None:
    if settings.METRICS_TOKEN:
        from prometheus_client.multiprocess import mark_process_dead

        mark_process_dead(pid)
        RESTARTS.add(process)


def exposition() -> bytes:
    from prometheus_client import CollectorRegistry, generate_latest
    from prometheus_client.multiprocess import MultiProcessCollector

    registry = CollectorRegistry()
    MultiProcessCollector(registry)
    return generate_latest(registry)
