"""What is done in the admin's own forms outlives the next import."""

import pytest
from django.core.management import call_command

from events.models import Event, Tag, Venue
from tests.events.admin.forms import act, change

SHEET = """id,title,start,venue,city,tags,description
1,Quiz,2090-03-07 19:30,Corn Hall,Leeds,Games,"Teams of four.
{news}"
2,Chess,2090-03-08 19:30,The Cornhall,Leeds,Gaming,{news}
"""
CALENDAR = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:choir
SUMMARY:Choir
DTSTART;TZID=Europe/London:20900307T{hour}0000
RRULE:FREQ=WEEKLY;COUNT=4
END:VEVENT
END:VCALENDAR
"""


@pytest.fixture
def load(db, tmp_path):
    def import_text(name, text):
        (tmp_path / name).write_text(text)
        call_command("import_events", tmp_path / name)

    return import_text


def test_edits_merges_and_copies_stay_while_the_rest_is_updated(admin_client, load):
    load("sheet.csv", SHEET.format(news="Old."))
    quiz, chess = Event.objects.order_by("-title")
    change(admin_client, quiz, title="Big Quiz", start_time="20:00")
    act(admin_client, "duplicate", [chess])
    act(admin_client, "merge", Venue.objects.all(), "/admin/events/venue/", survivor=quiz.venue_id, confirmed=1)
    act(admin_client, "merge", Tag.objects.all(), "/admin/events/tag/", survivor=quiz.tags.get().pk, confirmed=1)

    load("sheet.csv", SHEET.format(news="New.") + "3,Go,2090-03-09 19:30,The Cornhall,Leeds,Gaming,\n")

    assert sorted(Event.objects.values_list("title", "description", "venue__name", "tags__name")) == [
        ("Big Quiz", "Teams of four.\nNew.", "Corn Hall", "Games"),
        ("Chess", "New.", "Corn Hall", "Games"),
        ("Chess", "Old.", "Corn Hall", "Games"),
        ("Go", "", "Corn Hall", "Games"),
    ]
    assert str(quiz.occurrences.get()) == "2090-03-07 20:00"


def test_changed_dates_stay_when_the_calendar_moves_its_series(admin_client, load):
    load("choir.ics", CALENDAR.format(hour=19))
    event = Event.objects.get()
    changes = {"1__status": "cancelled", "2__skipped": "on", "3__start_date": "2090-03-29"}
    change(admin_client, event, **{f"occurrences__{name}": value for name, value in changes.items()})

    load("choir.ics", CALENDAR.format(hour=18))

    assert [(str(row), row.status) for row in event.occurrences.public()] == [
        ("2090-03-07 18:00", "scheduled"),
        ("2090-03-14 18:00", "cancelled"),
        ("2090-03-29 19:00", "scheduled"),
    ]
