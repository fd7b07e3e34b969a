"""What the benchmarks share."""

import socket
import tempfile
import time
from contextlib import contextmanager

import numpy
import psutil

from tests.support.site import Site


def print_table(header, rows):
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def percentile(values, rank):
    return float(numpy.percentile(values, rank))


def seconds_for(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def cpu_seconds(*processes):
    """Of psutil processes, with their children that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def megabytes(process):
    return process.memory_info().rss / 2**20


def web_worker(site):
    """The process that accepts the site's connections."""
    return next(
        child
        for child in psutil.Process(site.process.pid).children(recursive=True)
        if any(c.status == psutil.CONN_LISTEN and c.laddr.port == site.port for c in child.net_connections())
    )


def database_processes(site):
    server = psutil.Process(int((site.data_dir / "postgres/data/postmaster.pid").read_text().split()[0]))
    return [server, *server.children()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def site_with(events_file=None, *arguments, **environment):
    """A running site on a throwaway data folder, with a file of events imported and indexed."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, *arguments, **environment)
        if events_file:
            site.run("import_events", events_file.resolve())
            site.run("rebuild_index")
        with site:
            yield site
