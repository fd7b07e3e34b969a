"""Start-up, the commands and the plain pages, on a small catalogue and a large one.

python -m benchmarks.breadth EVENTS.csv [--sizes 100 100000]
"""

import argparse
import csv
import tempfile
from itertools import islice
from pathlib import Path
from statistics import median

import requests

from benchmarks.support import print_table, seconds_for
from tests.support.site import Site
from tests.support.web import events_csv, search

REQUESTS = 30


def measure(events_file, count, folder):
    site = Site(folder / "site", migrated=False)
    yield "First start, on a new data folder", seconds_for(site.start)
    site.stop()
    site.run("import_events", first_rows(events_file, count, folder / "events.csv"))
    yield from time_commands(site, {"`rebuild_index`": ["rebuild_index"]})
    site_is_down = {"`--help`": ["--help"], "`create_api_key`, with the site down": ["create_api_key", "first"]}
    yield from time_commands(site, site_is_down)

    yield "A later start", seconds_for(site.start)
    try:
        site.sql("VACUUM ANALYZE")  # Or it would happen during one of the measurements.
        yield from time_pages(site)
        (site.folder / "small.csv").write_text(events_csv(100))
        site_is_up = {
            "`serve --help`": ["serve", "--help"],
            "`create_api_key`": ["create_api_key", "second"],
            "`import_events`, 100 more": ["import_events", "small.csv"],
            "`export_events`, as CSV": ["export_events", "exported.csv"],
            "`backup`": ["backup", "backup.zip"],
        }
        yield from time_commands(site, site_is_up)
    finally:
        stopping = seconds_for(site.stop)
    yield "Stopping", stopping

    restored = Site(folder / "restored", migrated=False)
    yield from time_commands(restored, {"`restore`, on a new data folder": ["restore", site.folder / "backup.zip"]})
    yield "The start after that, which builds the index", seconds_for(restored.start)
    restored.stop()


def first_rows(source, count, target):
    with source.open(encoding="utf-8", newline="") as rows, target.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(islice(csv.reader(rows), count + 1))
    return target


def time_commands(site, commands):
    for name, arguments in commands.items():
        yield name, seconds_for(lambda arguments=arguments: site.run(*arguments))


def time_pages(site):
    id = search(site)["events"][0]["id"]
    with requests.Session() as session:
        for path in "/", "/healthz", "/api/openapi.json", "/api/events/ID", "/events/ID/", "/events/", "/sitemap.xml":
            url = site.url + path.replace("ID", str(id))
            times = [seconds_for(lambda url=url: session.get(url).raise_for_status()) for _ in range(REQUESTS)]
            yield f"`GET {path}`, first", times[0]
            yield f"`GET {path}`, median", median(times)


def readable(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("events", type=Path, help="a CSV file with at least as many rows as the largest size")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 100_000])
    arguments = parser.parse_args()

    columns = []
    for count in arguments.sizes:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(dict(measure(arguments.events, count, Path(folder))))
    print_table(
        ["Wall clock", *(f"{count:,} events" for count in arguments.sizes)],
        [[name, *(readable(column[name]) for column in columns)] for name in columns[0]],
    )


if __name__ == "__main__":
    main()
