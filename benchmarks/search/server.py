"""This site and Meilisearch as servers: building the index, first words, requests, typos and memory."""

import json
from contextlib import ExitStack, suppress
from functools import partial

import psutil

from benchmarks.search.clients import Client, request_each, search_path, serving
from benchmarks.search.peers import Meilisearch
from benchmarks.support import (
    cpu_seconds,
    database_processes,
    percentile,
    print_table,
    proportional_megabytes,
    site_processes,
    web_worker,
)
from events.search import indexer

FIRST_WORDS = 1000
TYPOS = 1000
ROUNDS = 10


def measure(site, corpus, program, scratch):
    build = _cpu_for(indexer.rebuild, partial(_cpu_with_database, psutil.Process(), site))
    with serving(site), ExitStack() as stack:
        client, worker = Client(site.port), web_worker(site)
        servers = [(site.port, search_path, partial(_cpu_with_database, worker, site))]
        processes = [partial(site_processes, site)]
        builds, first_titles = [build], [lambda text: _first_title(client, text)]
        if program:
            peer = stack.enter_context(Meilisearch.running(program.resolve(), scratch))
            events = json.dumps(corpus.events).encode()
            peer_cpu = partial(cpu_seconds, peer.process)
            builds.append(_cpu_for(partial(peer.add, events), peer_cpu))
            servers.append((peer.port, peer.path_for, peer_cpu))
            processes.append(lambda: [peer.process])
            first_titles.append(peer.first_title)

        first_uses = [_first_uses(Client(port), path_for, corpus) for port, path_for, _ in servers]
        rates = _requests_per_cpu_second(servers, corpus.queries)
        typos = corpus.titles_with_a_typo(TYPOS)
        right = [sum(first(typed) == title for typed, title in typos) / len(typos) for first in first_titles]
        memory = [proportional_megabytes(each()) for each in processes]
        print_table(
            ["Measure", "This site", *([peer.name, "This site is better by"] if program else [])],
            [
                _row("Search requests per CPU second", rates, ",.0f"),
                _row("First use of a word over HTTP, 95th percentile, ms", first_uses, ".1f", lower_is_better=True),
                _row("Full index build, CPU seconds", builds, ".2f", lower_is_better=True),
                _row("Right title first, with one typo", right, ".1%"),
                _row("Memory of all its processes (PSS), MB", memory, ".0f", lower_is_better=True),
            ],
        )


def _cpu_for(action, cpu_so_far):
    before = cpu_so_far()
    action()
    return cpu_so_far() - before


def _cpu_with_database(process, site):
    while process.is_running():
        with suppress(psutil.NoSuchProcess):  # PostgreSQL's processes come and go.
            return cpu_seconds(process, *database_processes(site))
    raise psutil.NoSuchProcess(process.pid)


def _first_uses(client, path_for, corpus):
    queries = {query["search"]: query for query in corpus.queries if " " not in query["search"]}
    return percentile([client.milliseconds_for(path_for(each)) for each in list(queries.values())[:FIRST_WORDS]], 95)


def _requests_per_cpu_second(servers, queries):
    """The servers take turns, so that a change in the machine's speed falls on both."""
    spent = [0] * len(servers)
    for start in range(ROUNDS):
        for number, (port, path_for, cpu_so_far) in enumerate(servers):
            spent[number] += _cpu_for(partial(request_each, port, map(path_for, queries[start::ROUNDS])), cpu_so_far)
    return [len(queries) / seconds for seconds in spent]


def _first_title(client, text):
    rows = client.get(search_path({"search": text, "limit": 1, "date_from": "1000-01-01"}))["events"]
    return rows[0]["title"] if rows else None


def _row(name, values, style, lower_is_better=False):
    ratios = [f"{peer / values[0] if lower_is_better else values[0] / peer:.2f}x" for peer in values[1:]]
    return [name, *(format(value, style) for value in values), *ratios]
