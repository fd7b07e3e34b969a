"""`search()` beside other engines. Each starts from the query's parameters and ends with ten rows and a total."""

import tempfile
import time

from benchmarks.search.peers import PostgresFullText, StockWhoosh, Tantivy
from benchmarks.support import percentile, print_table
from events.search import SearchQuery, search
from events.search.snapshots import source

POSTGRESQL_QUERIES = 2000
WHOOSH_QUERIES = 60
TURN = 500
HEADER = ["Engine, in process", "Queries", "Mean, ms", "95th percentile, ms", "`search()` is faster by"]


def our_search(query):
    return search(SearchQuery.model_validate(query))


def milliseconds_each(action, inputs):
    times = []
    for each in inputs:
        started = time.perf_counter()
        action(each)
        times.append(1000 * (time.perf_counter() - started))
    return times


def beside_tantivy_and_postgresql(site, corpus, scratch):
    tantivy = Tantivy(corpus.events, tempfile.mkdtemp(dir=scratch))
    with PostgresFullText.filled(corpus.events, site.database_url) as postgresql:
        peers = [
            (tantivy.name, tantivy.search, len(corpus.queries)),
            (f"{tantivy.name}, without reading the rows", tantivy.rank, len(corpus.queries)),
            (postgresql.name, postgresql.search, POSTGRESQL_QUERIES),
        ]
        _compare(corpus.queries, peers)


def beside_stock_whoosh(corpus, scratch):
    whoosh = StockWhoosh(corpus.events, tempfile.mkdtemp(dir=scratch))
    _compare(corpus.queries, [(whoosh.name, whoosh.search, WHOOSH_QUERIES)])


def _compare(queries, peers):
    """Every engine starts cold, sees no query twice, and takes turns with the others. Slow ones get a sample."""
    source.forget()
    source.current()
    engines = [("`search()`", our_search, len(queries)), *peers]
    times = [[] for _ in engines]
    for start in range(0, len(queries), TURN):
        for (_, run, count), taken in zip(engines, times, strict=True):
            end = min(start + TURN, len(queries))
            taken += milliseconds_each(run, queries[start:end][: end * count // len(queries) - len(taken)])
    means = [sum(taken) / len(taken) for taken in times]
    print_table(
        HEADER,
        [
            [name, f"{len(taken):,}", f"{mean:.3f}", f"{percentile(taken, 95):.3f}", f"{mean / means[0]:.1f}x"]
            for (name, _, _), taken, mean in zip(engines, times, means, strict=True)
        ],
    )
