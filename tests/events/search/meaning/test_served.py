"""Search by meaning on a running site, with its encoder in a process of its own."""

import csv
import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.events.search.meaning.catalogue import EVENTS
from tests.support.processes import children
from tests.support.site import Site, wait_until

BIRDS = "Watch the birds of the marsh with binoculars."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    table = io.StringIO()
    csv.writer(table).writerows(
        [("title", "description", "start"), *((*each, "2030-03-05") for each in EVENTS.items())]
    )
    with Site(tmp_path_factory.mktemp("site"), "--workers", 2, EVENTSITE_MEANING_MODEL="on") as site:
        site.import_csv(table.getvalue())
        settle(site)
        yield site


def settle(site):
    """Ask often enough to reach both workers."""
    site.wait_for_meaning()
    wait_until(lambda: all(site.health().get("meaning_is_current") for _ in range(10)))


def ask(site, about):
    return requests.get(f"{site.url}/api/events/search", {"about": about}).json()


def titles(site, about):
    return [row["title"] for row in ask(site, about)["events"]]


def holders_of_the_model(site):
    return [child for child in children(site) if any("ctranslate2" in part.path for part in child.memory_maps())]


def test_all_workers_share_one_model(site):
    assert titles(site, "ceramics") == ["Wheel Throwing"]
    assert len(holders_of_the_model(site)) == 1


def test_vectors_follow_an_edit(site):
    site.sql("UPDATE events_event SET description = %s WHERE title = 'Zorblax'", [BIRDS])
    settle(site)

    assert titles(site, "observer les oiseaux") == ["Zorblax"]


def test_the_list_falls_back_on_meaning_and_says_so(site):
    by_meaning, by_words, quoted = (
        requests.get(f"{site.url}/events/", {"search": words}).text for words in ("ceramics", "pottery", '"ceramics"')
    )

    assert all(part in by_meaning for part in ["Wheel Throwing", "for the words", "feed.ics?about=ceramics"])
    assert "Wheel Throwing" in by_words
    assert "for the words" not in by_words
    assert "No events match" in quoted


def test_a_feed_takes_about(site):
    feed = requests.get(f"{site.url}/api/events/feed.ics", {"about": "randonnée"}).text

    assert [line for line in feed.splitlines() if line.startswith("SUMMARY")] == ["SUMMARY:Ridge Ramble"]


def test_an_events_page_shows_similar_ones(site):
    [(id,)] = site.sql("SELECT id FROM events_event WHERE title = 'Blue Note Quartet'")

    similar = requests.get(f"{site.url}/events/{id}/").text.partition("Similar events")[2]

    assert [title for title in EVENTS if title in similar] == ["Swing Orchestra"]


def test_a_short_text_is_answered_by_meaning_during_a_flood_of_long_ones(site):
    with ThreadPoolExecutor(100) as pool:
        flood = [pool.submit(ask, site, f"{number} " + "quixotic zeppelin " * 26) for number in range(150)]
        short = ask(site, "walking in the hills")

    assert short["about"]["by"] == "meaning"
    assert all("about" in each.result() for each in flood)
    assert ask(site, "x" * 501)["error"]["param"] == "about"


def test_a_killed_encoder_and_deleted_vectors_are_replaced(site):
    [encoder] = holders_of_the_model(site)
    encoder.kill()
    assert titles(site, "some pottery for me please") == ["Wheel Throwing"]
    shutil.rmtree(site.data_dir / "meaning")

    wait_until(lambda: holders_of_the_model(site))
    settle(site)

    assert titles(site, "Töpfern") == ["Wheel Throwing"]
