"""Files and feeds still know their events: none is doubled, none that was deleted returns, and hand edits stay."""

from tests.support.rest_api import reply
from tests.support.site import wait_until
from tests.upgrade.conftest import SOURCES
from tests.upgrade.sights import exported


def catalogue(site):
    return {uid: event | {"updated": None} for uid, event in exported(site).items()}


def with_changes(events, changes):
    assert changes.keys() <= {event["title"] for event in events.values()}
    return {uid: event | changes.get(event["title"], {}) for uid, event in events.items()}


def test_the_same_files_change_nothing(upgraded):
    before = catalogue(upgraded)

    for name in ("library.csv", "hall.csv", "choir.ics"):
        upgraded.run("import_events", SOURCES / name)
    upgraded.run("import_events", SOURCES / "walks.csv", "--map", "Headline=title", "--organiser", "Ramblers")

    assert catalogue(upgraded) == before


def test_new_versions_bring_only_their_changes(restored, tmp_path):
    before = catalogue(restored)

    for name, old, new in [("library.csv", "under-fives", "under-sixes"), ("hall.csv", "not boots", "or socks")]:
        (tmp_path / name).write_text((SOURCES / name).read_text().replace(old, new))
        restored.run("import_events", tmp_path / name)

    changes = {
        "Story Time for Toddlers": {"description": "Tales for the under-sixes."},
        "Tango Workshop": {"description": "Shoes; or socks."},
    }
    assert catalogue(restored) == with_changes(before, changes)


def test_the_subscription_goes_on(upgraded, other_server):
    before = catalogue(upgraded)
    feed = (SOURCES / "studio.ics").read_text().replace("SUMMARY:Pilates", "SUMMARY:Pilates\nDESCRIPTION:All levels.")
    barre = "BEGIN:VEVENT\nUID:barre@studio.example\nSUMMARY:Barre\nDTSTART:20600305T170000Z\nEND:VEVENT\n"
    other_server.routes["/studio.ics"] = reply(feed.replace("END:VCALENDAR", barre + "END:VCALENDAR"))

    upgraded.sql("UPDATE events_subscription SET due_at = now(), succeeded = NULL")

    assert wait_until(lambda: upgraded.sql("SELECT succeeded FROM events_subscription WHERE succeeded IS NOT NULL"))[0][
        0
    ]
    changes = {"Lunchtime Pilates": {"description": "All levels."}, "Barre": {"published": True}}
    assert catalogue(upgraded) == with_changes(before, changes)
