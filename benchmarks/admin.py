"""Times the admin's pages and bulk actions over HTTP, on a small catalogue and a large one."""

import argparse
import statistics

from benchmarks.support import print_table, seconds_for, site_with
from tests.support.web import admin_session

EVENTS = "/admin/events/event/"
RUNS = 5
# A venue for every 20 events, 300 tags, 50 organisers, and 20 dates for one event in 20. Half of all dates are past.
CATALOGUE = """
    SELECT setseed(0);
    INSERT INTO events_venue (name, city, country)
        SELECT 'Hall ' || n, 'Leeds', 'GB' FROM generate_series(1, {events} / 20) AS n;
    INSERT INTO events_tag (name) SELECT 'Topic ' || n FROM generate_series(1, 300) AS n;
    INSERT INTO events_organiser (name) SELECT 'Club ' || n FROM generate_series(1, 50) AS n;
    INSERT INTO events_event (title, description, time_zone, venue_id, organiser_id)
        SELECT (ARRAY['Jazz', 'Poetry', 'Yoga', 'Chess', 'Film'])[1 + n % 5] || ' evening ' || md5(n::text),
            repeat(md5(n::text), 18), 'Europe/London', 1 + n % ({events} / 20), 1 + n % 50
        FROM generate_series(1, {events}) AS n;
    INSERT INTO events_event_tags (event_id, tag_id)
        SELECT id, first + id % 150 FROM events_event, unnest(ARRAY[1, 151]) AS first;
    INSERT INTO events_occurrence (event_id, start_date, original_date, start_time, original_time)
        SELECT id, day + 7 * week, day + 7 * week, '19:30', '19:30'
        FROM (SELECT id, current_date + (random() * 730)::int - 365 AS day FROM events_event) AS event,
            generate_series(0, CASE id % 20 WHEN 0 THEN 19 ELSE 0 END) AS week;
    ANALYZE;
"""
PAGES = {
    "Events": EVENTS,
    "Page 20": f"{EVENTS}?p=20",
    "Search, common word": f"{EVENTS}?q=jazz",
    "Search, two words, few hits": f"{EVENTS}?q=jazz+c4ca",
    "Search, a word of every venue": f"{EVENTS}?q=leeds",
    "Upcoming": f"{EVENTS}?when=upcoming",
    "Past": f"{EVENTS}?when=past",
    "One tag": f"{EVENTS}?tags=7",
    "Sorted by title": f"{EVENTS}?o=2",
    "Sorted by next date": f"{EVENTS}?o=3",
    "Sorted by next date, latest first": f"{EVENTS}?o=-3",
    "Form of an event with one date": f"{EVENTS}1/change/",
    "Form of an event with 20 dates": f"{EVENTS}20/change/",
    "Preview of a daily series": f"{EVENTS}preview-dates/?start_date=2030-01-01&repeat=DAILY",
    "Venues": "/admin/events/venue/",
    "Tags": "/admin/events/tag/",
    "Organisers": "/admin/events/organiser/",
}
# Publishing comes last but one, so that the indexer has nothing to do while the others are timed.
ACTIONS = {
    "Tag all": ({"action": "tag", "add": "New"}, "SELECT count(*) FROM events_event_tags WHERE tag_id > 300"),
    "Cancel all": ({"action": "cancel"}, "SELECT count(*) FROM events_event WHERE status = 'cancelled'"),
    "Publish all": ({"action": "publish"}, "SELECT count(*) FROM events_event WHERE published"),
    "Delete all": ({"action": "delete_selected"}, "SELECT {events} - count(*) FROM events_event"),
}


def measure(events):
    with site_with() as site:
        site.sql(CATALOGUE.format(events=events))
        site.sql("VACUUM")
        site.wait_for_index()
        session = admin_session(site)
        seconds = {name: time_page(session, site.url + path) for name, path in PAGES.items()}
        for name, (form, done) in ACTIONS.items():
            seconds[name] = time_action(session, site.url + EVENTS, form)
            assert site.sql(done.format(events=events)) == [(events,)], name
    return seconds


def time_page(session, url):
    def load():
        assert session.get(url, allow_redirects=False).status_code == 200, url

    load()
    return statistics.median(seconds_for(load) for _ in range(RUNS))


def time_action(session, url, form):
    everything = {"select_across": 1, "_selected_action": 1, "confirmed": 1}
    form = form | everything | {"csrfmiddlewaretoken": session.cookies["csrftoken"]}
    return seconds_for(lambda: session.post(url, form, allow_redirects=False).raise_for_status())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[1000, 100_000], help="numbers of events, from 1,000")
    sizes = parser.parse_args().sizes
    results = [measure(size) for size in sizes]
    print_table(
        ["Admin", *(f"{size:,} events" for size in sizes)],
        [[name, *(f"{seconds[name] * 1000:,.0f} ms" for seconds in results)] for name in results[0]],
    )


if __name__ == "__main__":
    main()
