"""A running site, whose indexer is made to wait so that the web worker is seen on its own."""

import shutil
from contextlib import contextmanager

import pytest
import requests

from tests.support import processes
from tests.support.site import wait_until
from tests.support.web import search


@pytest.fixture(scope="module")
def site(live_site):
    live_site.import_csv("title,start\nKept,2035-03-05\nUnpublished,2035-03-06\nDeleted,2035-03-07\n")
    return live_site


@contextmanager
def indexer_paused(site):
    indexer = processes.indexer(site)
    indexer.suspend()
    try:
        yield
    finally:
        indexer.resume()


def titles(site):
    return [row["title"] for row in search(site)["events"]]


def test_withdrawn_events_are_hidden_without_the_indexer(site):
    with indexer_paused(site):
        site.sql("UPDATE events_event SET published = false WHERE title = 'Unpublished'")
        site.sql("""
            WITH gone AS (DELETE FROM events_event WHERE title = 'Deleted' RETURNING id)
            DELETE FROM events_occurrence WHERE event_id IN (TABLE gone)
        """)

        wait_until(lambda: titles(site) == ["Kept"])
        assert requests.get(f"{site.url}/api/events/suggest?prefix=unp").json() == {"suggestions": []}
        assert "searched_for" not in search(site, search="delated")


def test_the_old_index_serves_until_a_deleted_one_is_rebuilt(site):
    with indexer_paused(site):
        shutil.rmtree(site.data_dir / "index")
        site.sql("UPDATE events_event SET title = 'Renamed' WHERE title = 'Kept'")
        assert titles(site)[0] == "Kept"

    wait_until(lambda: titles(site)[0] == "Renamed")


def test_rebuild_index_asks_the_running_indexer(site):
    before = set((site.data_dir / "index").iterdir())

    site.run("rebuild_index")

    wait_until(lambda: before.isdisjoint((site.data_dir / "index").iterdir()))
    assert titles(site)


@pytest.mark.parametrize("size", [20_000, 1_000_000])
def test_a_parameter_too_long_for_the_server_is_named_too(site, size):
    response = requests.get(f"{site.url}/api/events/search", {"limit": 1, "search": "x" * size})

    assert (response.status_code, response.json()["error"]["param"]) == (400, "search")
