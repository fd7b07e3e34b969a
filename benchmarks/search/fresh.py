"""How soon a commit shows, and how fast searches are meanwhile: at rest, and while every event is indexed."""

import secrets
import time
from itertools import cycle

import psycopg
from django.conf import settings

from benchmarks.search.clients import Client, search_path, serving
from benchmarks.support import megabytes, percentile, print_table, web_worker
from events.search import changelog
from events.search.index import store
from tests.support.processes import indexer

ROUNDS_AT_REST = 100
FEWEST_ROUNDS = 20
PAUSE_SECONDS = 0.002


def measure(site, corpus):
    with serving(site), psycopg.connect(site.database_url, autocommit=True) as database:
        rows, watcher = [], Watcher(site, database, corpus)
        for _ in range(ROUNDS_AT_REST):
            watcher.edit_and_withdraw()
        rows += watcher.take_rows("at rest")

        database.execute("UPDATE events_event SET updated_at = now()")
        started, goal, memory = time.perf_counter(), changelog.current_position(), []
        while len(memory) < FEWEST_ROUNDS or not _has_indexed(goal):
            watcher.edit_and_withdraw()
            memory.append([megabytes(process) for process in watcher.processes])
        rows += watcher.take_rows("while all events are indexed")
        print_table(["Over HTTP, in ms", "Samples", "Median", "95th percentile", "Longest"], rows)
        seconds, peaks = time.perf_counter() - started, map(max, zip(*memory, strict=True))
        print(
            "\nThat took {:.0f} s. The web worker reached {:.0f} MB and the indexer {:.0f} MB.".format(seconds, *peaks)
        )


def _has_indexed(goal):
    return changelog.has_reached(store.read_commit(settings.INDEX_DIR).position, goal)


class Watcher:
    def __init__(self, site, database, corpus):
        self.client, self.database = Client(site.port), database
        self.processes = [web_worker(site), indexer(site)]
        self.events = cycle(database.execute("SELECT id, title FROM events_event ORDER BY uid LIMIT 500").fetchall())
        self.paths = cycle(map(search_path, corpus.queries))
        self.times = {"An edit is found": [], "A withdrawn event is gone": [], "A search": []}

    def edit_and_withdraw(self):
        (id, title), mark = next(self.events), str(secrets.randbits(60))
        self._time("An edit is found", "title = %s", [mark, id], mark, total=1)
        self._time("A withdrawn event is gone", "published = false", [id], mark, total=0)
        self.database.execute("UPDATE events_event SET title = %s, published = true WHERE id = %s", [title, id])

    def take_rows(self, when):
        times, self.times = self.times, {name: [] for name in self.times}
        return [
            [f"{name}, {when}", len(taken), *(f"{percentile(taken, rank):.1f}" for rank in (50, 95, 100))]
            for name, taken in times.items()
        ]

    def _time(self, name, change, values, mark, total):
        self.database.execute(f"UPDATE events_event SET {change} WHERE id = %s", values)
        committed = time.perf_counter()
        while self.client.get(search_path({"search": mark, "date_from": "1000-01-01"}))["total"] != total:
            self.times["A search"].append(self.client.milliseconds_for(next(self.paths)))
            time.sleep(PAUSE_SECONDS)
        self.times[name].append(1000 * (time.perf_counter() - committed))
