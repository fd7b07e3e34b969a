import gzip
from dataclasses import replace

import pytest
from defusedxml import ElementTree
from django.core.management import call_command
from icalendar import Calendar

from events.api import feed
from events.models import Event, Occurrence, Venue
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db(transaction=True)


def read(client, query=""):
    response = client.get(f"/api/events/feed.ics?{query}")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content)


def days(calendar):
    return sorted(each.start.day for each in calendar.events)


def test_a_search_is_a_calendar_of_all_its_public_dates(client, reindex):
    venue = Venue.objects.create(name="Old Mill", street="1 Quay", city="Leeds", country="GB")
    event = make_event("Jazz", description="**Two** sets", venue=venue, tags=["Live", "Music"], extra={"fee": "secret"})
    for day in range(6, 20):
        add_date(event, f"2030-03-{day:02} 19:30", skipped=day == 6, status="cancelled" if day == 7 else "scheduled")
    make_event("Jazz draft", start="2030-03-25", published=False)
    make_event("Chess", start="2030-03-26")
    reindex()

    calendar = read(client, "search=jazz&locality=Leeds")

    assert days(calendar) == [5, *range(8, 20)]
    assert calendar.calendar_name == "Event Chat · jazz · Leeds"
    first = calendar.events[0]
    assert (first.location, first.categories) == ("Old Mill, 1 Quay, Leeds, United Kingdom", ["Live", "Music"])
    assert first.description == f"Two sets\n\nhttp://testserver/events/{event.id}/"
    assert b"secret" not in calendar.to_ical()
    cancelled = [each for each in read(client, "include_cancelled=true").events if each["STATUS"] == "CANCELLED"]
    assert [each.start.day for each in cancelled] == [7]


def test_a_date_keeps_its_id_when_it_changes_and_in_every_calendar(client, reindex):
    event = make_event("Jazz")
    moved = add_date(event, "2030-03-12 19:30")
    reindex()
    before = [each.uid for each in read(client).events]

    Occurrence.objects.filter(pk=moved.pk).update(start_date="2030-03-14", title="Late jazz")
    reindex()

    assert [each.uid for each in read(client, "search=jazz").events] == before
    assert len(set(before)) == 2
    download = client.get(f"/events/{event.id}/calendar.ics?occurrence={moved.id}")
    assert [each.uid for each in Calendar.from_ical(download.content).events] == before[1:]


def test_too_many_dates_leave_the_soonest(client, reindex, monkeypatch):
    monkeypatch.setattr(feed, "MAX_DATES", 2)
    for title, day in [("Jazz", 9), ("Some jazz, later", 6), ("More than jazz", 7)]:
        make_event(title, start=f"2030-03-0{day}")
    reindex()

    assert days(read(client, "search=jazz")) == [6, 7]
    assert days(read(client, "limit=1")) == [6]
    assert client.get("/api/events/feed.ics")["X-Total-Count"] == "3"


def test_a_bad_parameter_is_named(client):
    response = client.get("/api/events/feed.ics?date_from=soon")

    assert (response.status_code, response.json()["error"]["param"]) == (400, "date_from")


def test_one_address_cannot_keep_the_site_building_feeds(client, reindex, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(feed, "FEEDS_PER_ADDRESS", replace(feed.FEEDS_PER_ADDRESS, count=1, seconds=3600))
    reindex()

    assert [client.get("/api/events/feed.ics").status_code for _ in range(2)] == [200, 429]


def test_a_date_keeps_its_id_when_an_import_moves_it(client, reindex, tmp_path):
    def imported(start):
        (tmp_path / "events.csv").write_text(f"id,title,start\n7,Jazz,{start}\n")
        call_command("import_events", tmp_path / "events.csv", "--source", "Club")
        reindex()
        return read(client).events

    [before], [after] = imported("2030-03-05 19:30"), imported("2030-03-09 20:00")

    assert (after.uid, after.start.day) == (before.uid, 9)


def test_an_empty_feed_is_a_valid_calendar(client, reindex):
    reindex()

    assert [part.name for part in read(client).subcomponents] == ["VTIMEZONE"]


@pytest.mark.parametrize("path", ["/api/events/feed.ics", "/api/events/feed.rss"])
def test_an_unchanged_feed_is_not_sent_again_and_a_changed_one_is(client, reindex, path):
    venue = Venue.objects.create(name="Old Mill", street="1 Quay")
    make_event("Jazz", venue=venue)
    reindex()
    first = client.get(path, headers={"Accept-Encoding": "gzip"})
    known = {"If-None-Match": first["ETag"]}

    assert gzip.decompress(first.content) == client.get(path).content
    assert client.get(path, headers=known).status_code == 304
    # Neither change has reached the search yet.
    Venue.objects.update(street="2 Quay")
    assert b"2 Quay" in client.get(path, headers=known).content
    Event.objects.update(published=False)
    assert b"Jazz" not in client.get(path).content


def test_a_search_is_an_rss_feed_in_which_text_stays_text(client, reindex):
    event = make_event("Jazz <b>\x0b& co", description="<script>x</script> **live**", tags=["Music"])
    add_date(event, "2030-03-12 19:30")
    make_event("Early jazz", start="2030-03-01")
    make_event("Jazz draft", published=False)
    make_event("Chess")
    reindex()

    response = client.get("/api/events/feed.rss?search=jazz")

    assert response["Content-Type"] == "application/rss+xml; charset=utf-8"
    early, item = ElementTree.fromstring(response.content).iter("item")
    assert [each.findtext("title") for each in (early, item)] == ["Early jazz", "Jazz <b>& co"]
    assert item.findtext("link") == f"http://testserver/events/{event.id}/?occurrence={event.occurrences.first().id}"
    assert item.findtext("description") == "<p>Tue 5 Mar 2030, 19:30</p>\n\n<p>&lt;script&gt;x&lt;/script&gt; live</p>"
    assert item.findtext("category") == "Music"
