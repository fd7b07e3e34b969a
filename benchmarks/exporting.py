"""Time exports, calendar feeds and the public pages.

python -m benchmarks.exporting FOLDER, where the folder has events.csv and queries.json.
"""

import argparse
import csv
import json
import random
import subprocess
import time
from functools import partial
from pathlib import Path

import psutil
import psycopg
import requests

from benchmarks.support import cpu_seconds, megabytes, percentile, print_table, seconds_for, site_with, web_worker
from tests.support.site import COMMAND
from tests.support.web import admin_session

FORMATS = ["csv", "xlsx", "ics", "json"]
BARE_COPY = "COPY (SELECT * FROM events_event e JOIN events_occurrence o ON o.event_id = e.id) TO STDOUT CSV"


def time_commands(site):
    def copy():
        with psycopg.connect(site.database_url) as connection, connection.cursor().copy(BARE_COPY) as rows:
            (site.folder / "bare.csv").write_bytes(b"".join(rows))

    rows = [["A bare `COPY` of events and dates", f"{seconds_for(copy):.1f}", "", "", ""]]
    for suffix in FORMATS:
        path, started = site.folder / f"export.{suffix}", time.perf_counter()
        process = psutil.Popen([*COMMAND, "export_events", path], env=site.environment, stdout=subprocess.DEVNULL)
        peak = cpu = 0
        while process.poll() is None:
            peak, cpu = max(peak, megabytes(process)), sum(process.cpu_times()[:2])
            time.sleep(0.05)
        assert process.returncode == 0
        seconds = time.perf_counter() - started
        rows.append([suffix, f"{seconds:.1f}", f"{cpu:.1f}", f"{peak:.0f}", f"{path.stat().st_size / 2**20:.0f}"])
    started = time.process_time()
    seconds = seconds_for(partial(copy_through_csv, site.folder / "export.csv"))
    rows.append(
        ["A copy of the CSV file through `csv`", f"{seconds:.1f}", f"{time.process_time() - started:.1f}", "", ""]
    )
    print_table(["`export_events`", "Seconds", "CPU seconds", "Peak memory (MB)", "File (MB)"], rows)


def copy_through_csv(path):
    with path.open(newline="") as source, path.with_name("copy.csv").open("w", newline="") as copy:
        csv.writer(copy).writerows(csv.reader(source))


def time_feeds(site):
    """Another `date_from` makes another feed, which has to be built."""
    address, worker, rows = f"{site.url}/api/events/feed.ics", web_worker(site), []
    known = {"If-None-Match": requests.get(address).headers["ETag"]}
    kinds = {
        "Kept from an earlier request": [({}, {})] * 5,
        "Unchanged (304)": [({}, known)] * 20,
        "Built anew": [({"date_from": f"200{number}-01-01"}, {}) for number in range(5)],
    }
    for name, visits in kinds.items():
        cpu = cpu_seconds(worker)
        times = [seconds_for(partial(fetch, requests, address, query, headers)) for query, headers in visits]
        rows.append(
            [name, f"{percentile(times, 50) * 1000:.0f}", f"{(cpu_seconds(worker) - cpu) / len(visits) * 1000:.0f}"]
        )
    print_table(["The largest feed, compressed", "Median (ms)", "Worker's CPU (ms)"], rows)


def time_download(site):
    session, worker, address = admin_session(site), web_worker(site), f"{site.url}/admin/events/event/"
    session.get(address)
    form = {"action": "export_csv", "select_across": 1, "_selected_action": 1, "index": 0}
    form["csrfmiddlewaretoken"] = session.cookies["csrftoken"]
    before, started = megabytes(worker), time.perf_counter()
    with session.post(address, form, stream=True) as response:
        assert response.headers["Content-Type"].startswith("text/csv")
        pieces = [(time.perf_counter(), len(piece), megabytes(worker)) for piece in response.iter_content(2**20)]
    moments, sizes, memory = zip(*pieces, strict=True)
    row = ["csv", f"{moments[-1] - started:.1f}", f"{max(memory) - before:.0f}", f"{sum(sizes) / 2**20:.0f}"]
    print_table(["Download from the admin", "Seconds", "Worker's growth (MB)", "File (MB)"], [row])


def time_requests(site, queries):
    ids = [id for (id,) in site.sql("SELECT id FROM events_event")]
    sample = random.Random(1).choices(ids, k=len(queries))
    searches = [{name: value for name, value in query.items() if name != "limit"} for query in queries]
    kinds = {
        "The list": [("/events/", {"page": 1 + number % 20}) for number in range(len(queries))],
        "The list, searched": [("/events/", query) for query in searches],
        "An event's page": [(f"/events/{id}/", {}) for id in sample],
        "An event's calendar file": [(f"/events/{id}/calendar.ics", {}) for id in sample],
        "The feed of a search": [("/api/events/feed.ics", query) for query in searches],
        "A file of the sitemap": [("/sitemap.xml", {"p": max(len(ids) // 2000, 1)})] * 5,
    }
    rows, worker = [], web_worker(site)
    with requests.Session() as session:
        for name, visits in kinds.items():
            cpu = cpu_seconds(worker)
            times = [seconds_for(partial(fetch, session, site.url + path, query)) for path, query in visits]
            figures = [percentile(times, 50), percentile(times, 95), (cpu_seconds(worker) - cpu) / len(visits)]
            rows.append([name, *(f"{seconds * 1000:.1f}" for seconds in figures)])
    print_table(["Request", "Median (ms)", "95th percentile (ms)", "Worker's CPU (ms)"], rows)


def fetch(session, address, query, headers=None):
    session.get(address, params=query, headers=headers).raise_for_status()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--requests", type=int, default=200, help="How many of each kind.")
    options = parser.parse_args()
    queries = json.loads((options.folder / "queries.json").read_text())[: options.requests]
    with site_with(options.folder / "events.csv") as site:
        site.wait_for_index()
        print(f"{site.sql('SELECT count(*) FROM events_event')[0][0]:,} events")
        time_requests(site, queries)
        time_feeds(site)
        time_commands(site)
        time_download(site)


if __name__ == "__main__":
    main()
