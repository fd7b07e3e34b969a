"""Times the public pages: the server's answer on a large catalogue, and the largest paint on a slow phone."""

import argparse
import shutil
import statistics

import requests
from playwright.sync_api import sync_playwright

from benchmarks.admin import CATALOGUE
from benchmarks.support import cpu_seconds, percentile, print_table, seconds_for, site_with, web_worker
from tests.support.browser import LOOPBACK_ONLY

ANSWERED = {
    "Month": "/events/month/",
    "Month, a word": "/events/month/?search=jazz",
    "Month, embedded and pinned": "/embed/events/?view=month&organiser=Club+7",
    "List": "/events/",
    "Map, without its tiles": "/events/map/",
    "Chat": "/",
}
PAINTED = {"Chat": "/", "List": "/events/", "Month": "/events/month/", "An event": "/events/1/"}
# Lighthouse's "slow 4G" as it simulates it, and with the harsher figures that it gives to DevTools' throttling.
NETWORKS = {"150 ms, 1.6 Mbit/s": (150, 1600), "562 ms, 1.44 Mbit/s": (562.5, 1440)}
CPU_SLOWDOWN = 4
LARGEST_PAINT = """new Promise((resolve) => setTimeout(() => new PerformanceObserver((list) =>
    resolve(list.getEntries().at(-1).startTime)).observe({ type: "largest-contentful-paint", buffered: true }), 500))"""


def time_answers(events, runs):
    with site_with() as site, requests.Session() as session:
        site.sql(CATALOGUE.format(events=events))
        site.sql("UPDATE events_venue SET latitude = 50 + random() * 8, longitude = random() * -5")
        site.sql("UPDATE events_event SET published = true; ANALYZE")
        site.wait_for_index()
        rows = [[name, *time_answer(site, session, path, runs)] for name, path in ANSWERED.items()]
    print_table([f"Over HTTP, {events:,} events", "Median", "95th percentile", "The worker's CPU"], rows)


def time_answer(site, session, path, runs):
    def load():
        session.get(site.url + path).raise_for_status()

    load()
    before = cpu_seconds(web_worker(site))
    seconds = [seconds_for(load) for _ in range(runs)]
    cpu = (cpu_seconds(web_worker(site)) - before) / runs
    return [f"{each * 1000:.0f} ms" for each in (statistics.median(seconds), percentile(seconds, 95), cpu)]


def time_paints(runs):
    with site_with(None, "--demo") as site, sync_playwright() as playwright:
        site.wait_for_index()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[LOOPBACK_ONLY])

        def median(path, network):
            requests.get(site.url + path).raise_for_status()
            return f"{statistics.median(paint(browser, site.url + path, *network) for _ in range(runs)):.2f} s"

        rows = [[name, *(median(path, each) for each in NETWORKS.values())] for name, path in PAINTED.items()]
    print_table([f"Largest paint of the demo, empty cache, CPU {CPU_SLOWDOWN}x slower", *NETWORKS], rows)


def paint(browser, url, latency_ms, kilobits):
    with browser.new_context(viewport={"width": 412, "height": 823}, device_scale_factor=1.75, is_mobile=True) as phone:
        page = phone.new_page()
        tools = phone.new_cdp_session(page)
        rates = dict.fromkeys(["downloadThroughput", "uploadThroughput"], kilobits * 1024 / 8)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency_ms, **rates})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(url)
        return page.evaluate(LARGEST_PAINT) / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000, help="0 leaves out the server's answers")
    parser.add_argument("--requests", type=int, default=50)
    parser.add_argument("--paints", type=int, default=3, help="0 leaves out the browser")
    options = parser.parse_args()
    if options.events:
        time_answers(options.events, options.requests)
    if options.paints:
        time_paints(options.paints)


if __name__ == "__main__":
    main()
