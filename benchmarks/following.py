"""Times following a whole catalogue from nothing, and what MCP adds to a search."""

import argparse
import gzip
import http.client
import json
import time

from benchmarks.admin import CATALOGUE
from benchmarks.support import cpu_seconds, percentile, print_table, seconds_for, site_with, web_worker

WORDS = ["jazz", "poetry", "yoga", "chess", "film"]
MCP_VERSIONS = ["2025-11-25", "2026-07-28"]


class Program:
    def __init__(self, site):
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port)

    def ask(self, path, body=None, **headers):
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body).encode(), headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status == 200, content
        return json.loads(gzip.decompress(content) if response.getheader("Content-Encoding") else content)

    def follow(self, cursor=""):
        """How many changes and requests there were, and the last cursor."""
        changes, requests, more = 0, 0, True
        while more:
            page = self.ask(f"/api/events/changes?since={cursor}", **{"Accept-Encoding": "gzip"})
            changes, requests, cursor, more = changes + len(page["changes"]), requests + 1, page["cursor"], page["more"]
        return changes, requests, cursor

    def search_by_rest(self, word):
        return self.ask(f"/api/events/search?search={word}")["events"]

    def search_and_enrich_by_rest(self, word):
        ids = ",".join(str(event["id"]) for event in self.search_by_rest(word))
        return self.ask(f"/api/events/enrich?ids={ids}")["events"]

    def search_by_mcp(self, word, version):
        params = {"name": "event_search", "arguments": {"search": word}}
        headers = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
        headers |= {"MCP-Protocol-Version": version, "Mcp-Method": "tools/call", "Mcp-Name": "event_search"}
        if version >= "2026":
            about = {"protocolVersion": version, "clientCapabilities": {}}
            params["_meta"] = {f"io.modelcontextprotocol/{name}": value for name, value in about.items()}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        return self.ask("/mcp", body, **headers)["result"]["structuredContent"]["events"]


def following(site):
    program, worker, cursor = Program(site), web_worker(site), ""
    for name in "From nothing", "Nothing new":
        started, before = time.perf_counter(), cpu_seconds(worker)
        changes, requests, cursor = program.follow(cursor)
        seconds = time.perf_counter() - started, cpu_seconds(worker) - before
        yield [name, f"{changes:,}", requests, *(f"{each:.3f} s" for each in seconds)]


def searching(site, runs):
    program, worker = Program(site), web_worker(site)
    ways = {"REST": program.search_by_rest, "REST, then the rows' links": program.search_and_enrich_by_rest}
    ways |= {f"MCP {each}, with links": lambda word, at=each: program.search_by_mcp(word, at) for each in MCP_VERSIONS}
    for name, search in ways.items():
        assert all(len(search(word)) == 10 for word in WORDS)
        before = cpu_seconds(worker)
        seconds = [seconds_for(lambda: search(WORDS[run % len(WORDS)])) for run in range(runs)]  # noqa: B023
        figures = percentile(seconds, 50), percentile(seconds, 95), (cpu_seconds(worker) - before) / runs
        yield [name, *(f"{figure * 1000:.2f} ms" for figure in figures)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000, help="published beforehand, from 1,000")
    parser.add_argument("--runs", type=int, default=200, help="of each search; the rate limit allows 200")
    options = parser.parse_args()
    with site_with(EVENTSITE_RATE_LIMITS="on") as site:
        site.sql(CATALOGUE.format(events=options.events))
        site.sql("UPDATE events_event SET published = true")
        site.sql("VACUUM ANALYZE")
        site.wait_for_index()
        print_table(["Following", "Changes", "Requests", "Time", "Worker's CPU"], list(following(site)))
        print_table(["One search", "Median", "95th percentile", "Worker's CPU"], list(searching(site, options.runs)))


if __name__ == "__main__":
    main()
