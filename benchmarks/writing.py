"""Times single writes over REST, and how soon after a write begins a search finds it."""

import argparse
import http.client
import json
import time

from benchmarks.admin import CATALOGUE
from benchmarks.support import cpu_seconds, percentile, print_table, seconds_for, site_with, web_worker


def event(number):
    return {
        "title": f"Quartet {number}",
        "start": "2090-03-07T19:30",
        "end": "2090-03-07T21:00",
        "description": "Two sets of standards. " * 20,
        "venue": "Hall 7",
        "city": "Leeds",
        "organiser": "Club 7",
        "tags": ["Topic 1", "Topic 2"],
        "price_min": 12,
        "currency": "GBP",
    }


class Program:
    def __init__(self, site):
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port)
        key = site.run("create_api_key", "benchmark", "--write").stdout.strip()
        self.headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def send(self, method, path, body=None):
        self.connection.request(method, f"/api/{path}", body and json.dumps(body).encode(), self.headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status < 300, content
        return json.loads(content or "null")

    def add_and_find(self, number):
        word = "zq" + "".join(chr(ord("a") + int(digit)) * 3 for digit in str(number))
        id = self.send("POST", "events", event(word))["id"]
        while id not in [row["id"] for row in self.send("GET", f"events/search?search={word}")["events"]]:
            time.sleep(0.005)


def measure(site, runs):
    program, ids = Program(site), []
    writes = {
        "POST": lambda n: ids.append(program.send("POST", "events", event(n))["id"]),
        "PATCH of the title": lambda n: program.send("PATCH", f"events/{ids[n]}", {"title": "Trio"}),
        "PUT, new": lambda n: program.send("PUT", f"sources/cms/events/{n}", event(n)),
        "PUT, changed": lambda n: program.send("PUT", f"sources/cms/events/{n}", event(n + 1)),
        "DELETE": lambda n: program.send("DELETE", f"events/{ids[n]}"),
        "POST until a search finds it": program.add_and_find,
    }
    worker = web_worker(site)
    for name, write in writes.items():
        site.wait_for_index()
        before = cpu_seconds(worker)
        seconds = [seconds_for(lambda: write(number)) for number in range(runs)]  # noqa: B023
        figures = percentile(seconds, 50), percentile(seconds, 95), (cpu_seconds(worker) - before) / runs
        yield [name, *(f"{figure * 1000:.1f} ms" for figure in figures)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=20_000, help="published beforehand, from 1,000")
    parser.add_argument("--runs", type=int, default=100)
    options = parser.parse_args()
    with site_with(EVENTSITE_MEANING_MODEL="off") as site:
        site.sql(CATALOGUE.format(events=options.events))
        site.sql("UPDATE events_event SET published = true")
        site.sql("VACUUM ANALYZE")
        header = [f"One at a time, {options.events:,} events", "Median", "95th percentile", "Worker's CPU"]
        print_table(header, list(measure(site, options.runs)))


if __name__ == "__main__":
    main()
