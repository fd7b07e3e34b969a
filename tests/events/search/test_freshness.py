"""The index follows every committed change, and rebuilds itself when it cannot."""

import shutil
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection

from events.models import Event, Organiser, Venue
from events.models.changes import Change
from events.search import IndexNotReady, changelog, indexer, is_current
from events.search.index import store
from events.search.index.writable import WritableIndex
from events.search.indexer import follower
from events.search.snapshots import source
from eventsite.lib import database
from tests.events.search.helpers import settle, titles
from tests.support.factories import make_event


@pytest.fixture
def event(transactional_db, reindex):
    venue, organiser = Venue.objects.create(name="Mill"), Organiser.objects.create(name="Library")
    event = make_event("Jazz", venue=venue, organiser=organiser, tags=["Music"])
    indexer.catch_up()
    return event


@pytest.fixture
def held_job(event, settings, monkeypatch):
    """A follower whose job has read a large change and is waiting to finish."""
    has_read, may_finish, write = threading.Event(), threading.Event(), follower.Follower._write

    def write_and_wait(self, event_ids):
        segments = write(self, event_ids)
        has_read.set()
        may_finish.wait()
        return segments

    monkeypatch.setattr(follower, "AT_ONCE", 2)
    monkeypatch.setattr(follower.Follower, "_write", write_and_wait)
    for number in range(3):
        make_event(f"Bulk {number}", published=False)
    Event.objects.filter(published=False).update(published=True)
    Change.objects.filter(ids__len=1).delete()
    with closing(follower.Follower(WritableIndex.open(settings.INDEX_DIR))) as following:
        following.step()
        has_read.wait()
        yield following, may_finish
        may_finish.set()


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def test_plain_sql_on_any_table_is_followed(event):
    for statement, conditions, wanted in [
        ("UPDATE events_event SET title = 'Blues'", {"text": "blues"}, ["Blues"]),
        ("UPDATE events_occurrence SET start_date = '2031-01-01'", {"date_from": "2031-01-01"}, ["Blues"]),
        ("UPDATE events_venue SET city = 'Leeds'", {"locality": "Leeds"}, ["Blues"]),
        ("UPDATE events_organiser SET name = 'Trust'", {"organiser": "Trust"}, ["Blues"]),
        ("UPDATE events_tag SET aliases = '{gig}'", {"tags": "gig"}, ["Blues"]),
        ("TRUNCATE events_event_tags", {"tags": "gig"}, []),
        ("UPDATE events_event SET published = false", {}, []),
        ("UPDATE events_event SET published = true", {}, ["Blues"]),
        ("TRUNCATE events_event CASCADE", {}, []),
    ]:
        sql(statement)
        assert not is_current(), statement
        indexer.catch_up()
        assert (titles(**conditions), is_current()) == (wanted, True), statement


def test_a_change_that_began_first_and_commits_last_is_neither_lost_nor_pruned(event, monkeypatch):
    monkeypatch.setattr(changelog, "KEEP_CHANGES_FOR", timedelta(0))
    with database.connect() as slow, slow.transaction():
        slow.execute("UPDATE events_event SET title = 'Slow'")
        make_event("Quick")
        indexer.catch_up()
        changelog.prune()
        assert titles() == ["Jazz", "Quick"]

    indexer.catch_up()

    assert titles() == ["Slow", "Quick"]


def test_small_changes_pass_a_large_one_and_are_not_undone_by_it(held_job):
    following, may_finish = held_job
    Event.objects.filter(title="Bulk 0").update(title="Edited")
    Event.objects.filter(title="Bulk 1").update(published=False)

    following.step()
    assert (titles(), is_current()) == (["Jazz", "Edited"], False)

    may_finish.set()
    settle(following)
    assert (titles(), is_current()) == (["Jazz", "Edited", "Bulk 2"], True)


def test_a_large_change_outlives_an_indexer_that_had_committed_later_ones(held_job):
    following, may_finish = held_job
    make_event("Later")
    following.step()
    may_finish.set()
    following.close()

    indexer.catch_up()

    assert titles() == ["Jazz", "Bulk 0", "Bulk 1", "Bulk 2", "Later"]


def test_old_changes_are_pruned_and_an_index_that_missed_them_is_rebuilt(event, caplog):
    sql("UPDATE events_event SET title = 'Missed'")
    sql("UPDATE events_change SET made_at = now() - interval '25 hours'")
    sql("UPDATE events_tag SET name = 'Recent'")

    changelog.prune()
    assert [change.kind for change in Change.objects.all()] == ["tag"]

    Change.objects.all().delete()
    indexer.catch_up()
    assert titles() == ["Missed"]
    assert "Rebuilding the search index" in caplog.text


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)


def test_a_missing_damaged_or_outdated_index_is_rebuilt(event, settings, monkeypatch):
    folder = settings.INDEX_DIR
    faults = {
        "missing": lambda: shutil.rmtree(folder),
        "no arrays": lambda: next(folder.glob("*.arr")).unlink(),
        "postings": lambda: flip_a_byte(next(folder.glob("*.pst"))),
        "contents": lambda: next(folder.glob("*.toc")).write_bytes(b"nonsense"),
        "older format": lambda: monkeypatch.setattr(store, "FORMAT", "newer"),
    }
    for name, cause in faults.items():
        served = titles()
        Event.objects.update(title=name)
        cause()
        assert titles() == served
        source.forget()
        with pytest.raises(IndexNotReady):
            titles()

        indexer.catch_up()

        assert titles() == [name]
        assert len(list(folder.iterdir())) == 4


def test_an_index_from_before_an_upgrade_is_served_until_it_is_rebuilt(event, monkeypatch):
    monkeypatch.setattr(store, "RELEASES", ["newer"])
    assert titles() == ["Jazz"]
    old = source.current().readers

    indexer.catch_up()

    assert source.current().readers != old
    assert not source.current().commit.is_outdated


def test_a_restored_database_is_indexed_afresh(event):
    sql("UPDATE events_event SET title = 'Restored'")
    indexer.renew_identity()

    indexer.catch_up()

    assert titles() == ["Restored"]
