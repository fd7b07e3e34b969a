"""What the model costs a site: its memory, its time to start, and its speed at search by words, with it off and on."""

import json
import time
from statistics import median

import requests
from websockets.sync.client import connect

from benchmarks.meaning import catalogue
from benchmarks.search.clients import request_each, search_path, serving
from benchmarks.search.corpus import Corpus
from benchmarks.support import cpu_seconds, print_table, proportional_megabytes, site_processes
from eventsite.lib import database
from tests.support.processes import workers

ROUNDS = 3
REQUESTS = 2000
MESSAGES = ["jazz tonight", "something for children this weekend", "etwas Ruhiges in Berlin"]


def measure(site, arguments):
    corpus = Corpus(arguments.corpus)
    with database.ready():
        catalogue.fill(site, corpus, arguments.events)
    runs = {("off", 1): [], ("on", 1): [], ("on", 3): []}
    for _ in range(ROUNDS):
        for (model, count), results in runs.items():
            site.environment["EVENTSITE_MEANING_MODEL"], site.arguments = model, ["--workers", str(count)]
            results.append(_run(site, corpus))
    print_table(
        ["Model", "Workers", "Start to healthy, s", "To current", "Searches by words per CPU second", "PSS, MB"],
        [
            [model, count, *map(format, map(median, zip(*results, strict=True)), [".2f", ".2f", ",.0f", ".0f"])]
            for (model, count), results in runs.items()
        ],
    )


def _run(site, corpus):
    started = time.perf_counter()
    with serving(site):
        healthy = time.perf_counter() - started
        site.wait_for_meaning()
        current = time.perf_counter() - started
        request_each(site.port, map(search_path, catalogue.questions(corpus, 100)))
        requests.get(f"{site.url}/events/").raise_for_status()
        _chat(site)
        before = cpu_seconds(*workers(site))
        request_each(site.port, map(search_path, queries := corpus.queries[:REQUESTS]))
        rate = len(queries) / (cpu_seconds(*workers(site)) - before)
        return healthy, current, rate, proportional_megabytes(site_processes(site))


def _chat(site):
    with connect(f"{site.ws_url}/ws/chat/", origin=site.url) as chat:
        for text in MESSAGES:
            chat.send(json.dumps({"type": "message", "text": text}))
            while json.loads(chat.recv())["type"] != "done":
                pass
