"""Search by meaning: what it finds, and its speed and memory beside pgvector and sentence-transformers."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As under `serve`. NumPy reads it when it is imported.

import django

from tests.support.site import Site


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which the events and vectors stay for the next run")
    parts = parser.add_subparsers(dest="part", required=True)
    needs = parts.add_parser("needs", help="needs met through REST")
    needs.add_argument("catalogue", type=Path, help="a file of events")
    needs.add_argument("questions", type=Path, nargs="+", help="JSON lines: id, group, now, turns and expect")
    for name, count, purpose in [
        ("speed", 100_000, "beside pgvector, and over HTTP"),
        ("embedding", 500, "beside sentence-transformers"),
        ("footprint", 6000, "memory, the time to start, and search by words"),
    ]:
        part = parts.add_parser(name, help=purpose)
        part.add_argument("corpus", type=Path, help="a folder with events.csv and queries.json")
        part.add_argument("--events", type=int, default=count)
    parts.choices["embedding"].add_argument("python", type=Path, help="one that has sentence-transformers")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        site = Site((arguments.keep or Path(scratch)) / arguments.part, EVENTSITE_MEANING_MODEL="on")
        os.environ.clear()
        os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="eventsite.settings")
        django.setup()
        import_module(f"benchmarks.meaning.{arguments.part}").measure(site, arguments)


main()
