"""Search, beside Meilisearch, Tantivy, PostgreSQL full text and stock Whoosh.

python -m benchmarks.search CORPUS --meilisearch PROGRAM [--only PART...] [--keep FOLDER]
"""

import argparse
import os
import tempfile
from pathlib import Path

import django

from benchmarks.search.corpus import Corpus
from tests.support.site import Site

PARTS = ["server", "engines", "whoosh", "kinds", "fresh"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with events.csv and queries.json")
    parser.add_argument("--meilisearch", type=Path, help="its program; without it, `server` measures this site alone")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--keep", type=Path, help="a folder in which the imported events stay for the next run")
    arguments = parser.parse_args()

    corpus = Corpus(arguments.corpus)
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(arguments.keep or Path(scratch, "site"))
        os.environ.clear()
        os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="eventsite.settings")
        django.setup()
        measure(site, corpus, Path(scratch), arguments)


def measure(site, corpus, scratch, arguments):
    # These need Django to be set up.
    from benchmarks.search import engines, fresh, kinds, server
    from events.search import indexer
    from eventsite.lib import database

    parts = {
        "server": lambda: server.measure(site, corpus, arguments.meilisearch, scratch),
        "engines": lambda: engines.beside_tantivy_and_postgresql(site, corpus, scratch),
        "whoosh": lambda: engines.beside_stock_whoosh(corpus, scratch),
        "kinds": lambda: kinds.measure(site, corpus),
        "fresh": lambda: fresh.measure(site, corpus),
    }
    with database.ready():
        if not site.sql("SELECT FROM events_event LIMIT 1"):
            site.run("import_events", corpus.events_file.resolve())
            site.sql("VACUUM ANALYZE")
        [(count,)] = site.sql("SELECT count(*) FROM events_event")
        print(f"{count:,} events, {len(corpus.queries):,} distinct queries", flush=True)
        for name in sorted(arguments.only, key=PARTS.index):
            if name != "server":  # It builds the index itself.
                indexer.catch_up()
            parts[name]()


main()
