"""How long imports take, beside parsing the same CSV file and a bare COPY of it.

python -m benchmarks.importing EVENTS.csv [--other-formats ROWS]

The file needs the columns title, description, start, city and country. Each import is the real command; the time that
the command takes to start is included, and shows in the file of one row. So is the journal for Undo.
"""

import argparse
import csv
import json
import os
import subprocess
import tempfile
import time
from datetime import datetime
from itertools import islice
from pathlib import Path
from statistics import median

import icalendar
import psycopg
from xlsxwriter import Workbook

from benchmarks.support import print_table, seconds_for
from eventsite.server.postgres.cluster import Cluster
from tests.support.site import COMMAND, Site

TABLES = ("events_event", "events_occurrence", "events_origin")


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def parse_and_copy(site, path):
    with psycopg.connect(site.database_url) as connection, path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file)
        columns = ", ".join(f"c{position} text" for position, _name in enumerate(next(rows)))
        connection.execute(f"DROP TABLE IF EXISTS bare; CREATE TABLE bare ({columns})")
        with connection.cursor().copy("COPY bare FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def run_import(site, *arguments):
    """Seconds, peak megabytes, and what the command said."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [*COMMAND, "import_events", *arguments], env=site.environment, stdout=subprocess.PIPE, text=True
    )
    said = process.stdout.read().splitlines()
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, said
    return time.perf_counter() - started, usage.ru_maxrss / 1024, said[-1]


def row_versions(site):
    return [site.sql(f"SELECT count(*), sum(xmin::text::bigint) FROM {table}") for table in TABLES]


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(first := next(rows)))
        writer.writeheader()
        writer.writerow(first)
        writer.writerows(rows)
    return path


def write_xlsx(path, rows):
    with Workbook(path, {"strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        sheet = workbook.add_worksheet()
        for number, cells in enumerate([rows[0].keys(), *(row.values() for row in rows)]):
            sheet.write_row(number, 0, cells)


def write_ics(path, rows):
    calendar = icalendar.Calendar()
    for number, row in enumerate(rows):
        event = icalendar.Event(uid=f"{number}@example.org", summary=row["title"], description=row["description"])
        event.add("location", f"{row['city']}, {row['country']}")
        event.start = datetime.fromisoformat(row["start"])
        calendar.add_component(event)
    path.write_bytes(calendar.to_ical())


def write_json_ld(path, rows):
    events = [
        {
            "@type": "Event",
            "name": row["title"],
            "description": row["description"],
            "startDate": row["start"],
            "location": {"address": {"addressLocality": row["city"], "addressCountry": row["country"]}},
        }
        for row in rows
    ]
    path.write_text(json.dumps(events))


WRITERS = {
    "CSV": lambda path, rows: write_csv(path, iter(rows)),
    "XLSX": write_xlsx,
    "iCalendar": write_ics,
    "JSON": lambda path, rows: path.write_text(json.dumps(rows)),
    "JSON-LD": write_json_ld,
}


def against_bare_copy(folder, path):
    site = Site(folder / "site")
    with Cluster(site.data_dir / "postgres").in_use():
        one_row = write_csv(folder / "one.csv", ({**row, "title": "One"} for row in islice(rows_of(path), 1)))
        start_up = median(run_import(site, one_row)[0] for _ in range(3))
        site.sql(f"TRUNCATE {', '.join(TABLES)} CASCADE")
        bare = median(seconds_for(lambda: parse_and_copy(site, path)) for _ in range(3))
        results = {"First import": run_import(site, path)}
        before = row_versions(site)
        results["The same file again"] = run_import(site, path)
        assert row_versions(site) == before, "An unchanged import touched a row."
        changed = ({**row, "description": f"New. {row['description']}"} for row in rows_of(path))
        results["Every description changed"] = run_import(site, write_csv(folder / path.name, changed))
        results["Undoing that"] = run_import(site, "--undo", "--source", path.name)
    print_table(
        ["CSV", "Seconds, with start-up", "Times bare", "Peak MB", "Result"],
        [
            ["Parsing and a bare COPY", f"{bare:.2f}", "1.0", "", ""],
            ["A file of one row", f"{start_up:.2f}", "", "", ""],
            *(
                [name, f"{took:.2f}", f"{took / bare:.1f}", f"{peak:.0f}", said]
                for name, (took, peak, said) in results.items()
            ),
        ],
    )


def each_format(folder, rows):
    table = []
    for name, write in WRITERS.items():
        site, path = Site(folder / name), folder / f"events.{name.lower()}"
        write(path, rows)
        with Cluster(site.data_dir / "postgres").in_use():
            (first, peak, _said), (second, *_rest) = run_import(site, path), run_import(site, path)
        table.append([name, f"{path.stat().st_size / 2**20:.1f}", f"{first:.2f}", f"{second:.2f}", f"{peak:.0f}"])
    print_table([f"{len(rows):,} events as", "File MB", "First import, s", "Again, s", "Peak MB"], table)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=Path)
    parser.add_argument("--other-formats", type=int, default=20_000, metavar="ROWS", help="0 to leave them out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        against_bare_copy(Path(folder), arguments.events.resolve())
        if arguments.other_formats:
            each_format(Path(folder), list(islice(rows_of(arguments.events), arguments.other_formats)))


if __name__ == "__main__":
    main()
