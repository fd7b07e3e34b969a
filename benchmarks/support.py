"""What the benchmarks share."""

import tempfile
import time
from contextlib import contextmanager, suppress

import numpy
import psutil

from tests.support.processes import postmaster, workers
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


def proportional_megabytes(processes):
    """PSS, in which a page that several processes share counts once in all. A process that has ended counts nothing."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 2**20


def site_processes(site):
    """The supervisor, all that it started, and PostgreSQL."""
    supervisor = psutil.Process(site.process.pid)
    return {supervisor, *supervisor.children(recursive=True), *database_processes(site)}


def web_worker(site):
    [worker] = workers(site)
    return worker


def database_processes(site):
    server = postmaster(site)
    return [server, *server.children()]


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
