"""A client that follows the changes feed ends with exactly the published catalogue."""

import random
from contextlib import ExitStack, suppress
from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.test import Client

from events.api.following import ledger, pages
from events.models import Event, Organiser, Picture, Venue
from events.models.following import FeedEntry, FeedRound
from events.search import changelog
from eventsite.lib import database
from eventsite.models import SiteSettings
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db(transaction=True)
FEED = "/api/events/changes"


class Follower:
    def __init__(self):
        self.copy, self.cursor, self.heard_of = {}, "", set()

    def read(self, limit=1000):
        response = Client().get(FEED, {"since": self.cursor, "limit": limit})
        assert response.status_code == 200, response.content
        page = response.json()
        for change in page["changes"]:
            self.heard_of.add(change["id"])
            self.copy[change["id"]] = change["event"]
            if change["removed"]:
                assert self.copy.pop(change["id"]) is None
        self.cursor = page["cursor"]
        return page

    def catch_up(self, limit=1000):
        while self.read(limit)["more"]:
            pass
        return self.copy


def catalogue():
    return {id: Client().get(f"/api/events/{id}").json() for id in changelog.published_ids()}


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.fixture
def event():
    mill, barn = (Venue.objects.create(name=name, city="Leeds") for name in ("Mill", "Barn"))
    event = make_event("Jazz", venue=mill, organiser=Organiser.objects.create(name="Club"), tags=["Music", "art"])
    add_date(event, "2020-01-01", venue=barn)
    add_date(event, "2090-01-01", skipped=True)
    Picture.objects.create(event=event, remote_url="https://example.org/1.png")
    return event


@pytest.fixture
def follower(event):
    follower = Follower()
    assert follower.catch_up() == catalogue() != {}
    return follower


def test_each_kind_of_change_comes_through_from_plain_sql(follower):
    for statement in [
        "UPDATE events_event SET title = 'Blues'",
        "UPDATE events_occurrence SET note = 'Bring a chair'",
        "UPDATE events_venue SET name = 'Old Mill' WHERE name = 'Mill'",
        "UPDATE events_venue SET street = 'Lane' WHERE name = 'Barn'",
        "UPDATE events_organiser SET phone = '1'",
        "UPDATE events_tag SET name = 'Song' WHERE name = 'Music'",
        "UPDATE events_picture SET alt = 'A horn'",
        "TRUNCATE events_picture",
        "TRUNCATE events_tag CASCADE",
        "UPDATE events_event SET published = false",
        "UPDATE events_event SET published = true",
        "TRUNCATE events_occurrence",
        "TRUNCATE events_event CASCADE",
    ]:
        before = dict(follower.copy)
        sql(statement)
        assert before != follower.catch_up() == catalogue(), statement
        assert follower.read()["changes"] == []


def test_a_new_url_template_changes_the_links(follower, event):
    SiteSettings.objects.create(event_url_template="https://example.org/{slug}")

    assert follower.catch_up()[event.id]["url"] == "https://example.org/jazz"


def test_a_draft_leaves_no_trace_not_even_in_the_cursor(follower):
    quiet = follower.read()
    draft = make_event("Secret", published=False, tags=["Secret"], venue=Venue.objects.create(name="Secret"))
    Picture.objects.create(event=draft, remote_url="https://example.org/secret.png")
    assert follower.read() == quiet

    sql(f"""BEGIN; UPDATE events_event SET published = true WHERE id = {draft.id};
        UPDATE events_event SET published = false WHERE id = {draft.id}; COMMIT""")
    assert follower.read() == quiet

    draft.delete()
    assert follower.read() == quiet


def test_a_newcomer_hears_nothing_of_what_was_removed_before(follower, event):
    kept = make_event("Kept").id, make_event("Kept too").id
    event.delete()
    newcomer = Follower()

    newcomer.catch_up(limit=1)

    assert newcomer.heard_of == set(kept)


def test_a_cursor_outlives_the_change_log_for_thirty_days(follower, event, monkeypatch):
    now = ledger._now()

    def after(days):
        monkeypatch.setattr(ledger, "_now", lambda: now + timedelta(days=days) // ledger.MICROSECOND)
        return Client().get(FEED, {"since": follower.cursor})

    id = event.id
    event.delete()
    monkeypatch.setattr(changelog, "KEEP_CHANGES_FOR", timedelta(0))
    ledger.keep_up()
    changelog.prune()

    page = after(days=30).json()
    assert page["changes"] == [{"id": id, "removed": True, "event": None}]
    gone = after(days=33)
    assert (gone.status_code, gone.json()["error"]["param"]) == (410, "since")
    follower.cursor = page["cursor"]
    assert after(days=60).status_code == 200


def test_changes_that_were_pruned_unread_are_made_up_for(follower, event):
    make_event("New")
    event.delete()
    sql("""UPDATE events_changelog SET pruned_through = (SELECT max(transaction) FROM events_change);
        DELETE FROM events_change""")

    assert follower.catch_up() == catalogue()


def test_a_cursor_from_a_later_state_of_the_same_database_is_gone(follower):
    """As when a copy of the data folder is put back."""
    make_event("Lost")
    follower.catch_up()
    FeedRound.objects.last().delete()
    make_event("After")

    assert Client().get(FEED, {"since": follower.cursor}).status_code == 410


def test_a_site_that_nobody_follows_keeps_no_ledger(event):
    ledger.keep_up()

    assert not FeedEntry.objects.exists()


def test_an_event_that_cannot_be_read_does_not_stop_the_feed(follower, event):
    sql("UPDATE events_event SET time_zone = 'Nowhere'")
    good = make_event("Good")

    assert list(follower.catch_up()) == [good.id]


def test_a_page_of_large_events_ends_early(event, monkeypatch):
    monkeypatch.setattr(pages, "FULL_AT_BYTES", 100)
    make_event("Second")
    follower = Follower()

    assert [(len(page["changes"]), page["more"]) for page in (follower.read(), follower.read())] == [
        (1, True),
        (1, False),
    ]


@pytest.mark.parametrize("query", ["since=junk", "since=é", "since=AAAAAAA", "sinse=1", "limit=0", "limit=1&limit=2"])
def test_a_wrong_parameter_is_named(query):
    response = Client().get(f"{FEED}?{query}")

    assert (response.status_code, response.json()["error"]["param"]) == (400, query.partition("=")[0])


STATEMENTS = [
    "INSERT INTO events_event (title, time_zone, published, venue_id) VALUES ('{word}', 'UTC', {flag}, {venue})",
    "UPDATE events_event SET title = '{word}' WHERE id = {event}",
    "UPDATE events_event SET published = {flag} WHERE id = {event}",
    "UPDATE events_event SET published = NOT published WHERE id % 3 = {event} % 3",
    "UPDATE events_event SET venue_id = {venue} WHERE id = {event}",
    "UPDATE events_venue SET name = '{word}' WHERE id = {venue}",
    "UPDATE events_tag SET name = '{word}'",
    "UPDATE events_occurrence SET venue_id = {venue}, skipped = {flag} WHERE event_id = {event}",
    "INSERT INTO events_event_tags (event_id, tag_id) SELECT {event}, id FROM events_tag",
    "INSERT INTO events_picture (event_id, remote_url) VALUES ({event}, 'https://example.org/{word}')",
    "; ".join(
        f"DELETE FROM events_{table} WHERE event_id = {{event}}" for table in ("occurrence", "event_tags", "picture")
    )
    + "; DELETE FROM events_event WHERE id = {event}",
]


@pytest.mark.parametrize("seed", range(4))
def test_followers_end_with_the_catalogue_though_writers_commit_out_of_order(seed):
    chance = random.Random(seed)
    venues = [Venue.objects.create(name=name).id for name in ("Mill", "Barn", "Hall")]
    for number in range(12):
        make_event(published=number % 2, venue_id=venues[number % 3], tags=["Music"] * (number < 4))
    followers, ever_public = [Follower(), Follower()], changelog.published_ids()

    with ExitStack() as stack:
        writers = [stack.enter_context(database.connect()) for _ in range(3)]
        for writer in writers:
            writer.execute("SET lock_timeout = 1")  # They share a thread, so none may wait for another.
            writer.autocommit = False
        for step in range(200):
            writer, dice = chance.choice(writers), chance.random()
            if dice < 0.55:
                event = chance.choice(Event.objects.order_by("id").values_list("id", flat=True))
                values = {"word": f"word{step}", "flag": chance.random() < 0.5, "venue": chance.choice(venues)}
                writer.execute("SET CONSTRAINTS ALL IMMEDIATE")
                with suppress(psycopg.errors.LockNotAvailable, psycopg.IntegrityError), writer.transaction():
                    writer.execute(chance.choice(STATEMENTS).format(event=event, **values))
            elif dice < 0.8:
                writer.commit() if dice < 0.77 else writer.rollback()
                ever_public |= changelog.published_ids()
            elif dice < 0.97:
                followers[step > 100 and chance.random() < 0.5].read(limit=chance.randint(1, 4))
            else:
                assert followers[0].catch_up() == catalogue()
        for writer in writers:
            writer.commit()
            ever_public |= changelog.published_ids()

    for follower in followers:
        assert follower.catch_up(limit=5) == catalogue()
        assert follower.heard_of <= ever_public
