import json
import sqlite3
import sys
from contextlib import closing

import requests

from tests.support.docs import code_blocks, run_example
from tests.support.site import Site


def test_the_guides_example_keeps_a_copy_in_step_even_through_a_restore(tmp_path):
    site = Site(tmp_path)

    def copied_titles():
        run_example(code_blocks("api-following.md", "python")[0], site, sys.executable, "-c")
        with closing(sqlite3.connect(tmp_path / "events.sqlite")) as copy:
            events = [json.loads(event) for (event,) in copy.execute("SELECT event FROM events ORDER BY id")]
        assert events == [requests.get(f"{site.url}/api/events/{event['id']}").json() for event in events]
        return [event["title"] for event in events]

    with site:
        site.import_csv("title,start\nJazz,2090-03-05\nYoga,2090-03-06\n")
        assert copied_titles() == ["Jazz", "Yoga"]
        site.run("backup", "backup.zip")

        site.sql("UPDATE events_event SET published = title = 'Yoga', title = 'Late ' || title")
        site.sql("INSERT INTO events_event (title, time_zone, published) VALUES ('Chess', 'UTC', true)")
        assert copied_titles() == ["Late Yoga", "Chess"]

    site.run("restore", "backup.zip", "--overwrite")
    with site:
        assert copied_titles() == ["Jazz", "Yoga"]
