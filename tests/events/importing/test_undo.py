import pytest
from django.core.management import CommandError, call_command

from events.importing.undo import UndoRefused, undo
from events.models import Event, Occurrence, Organiser, Tag, Venue
from events.models.imports import ImportRun, Origin, Source
from tests.events.importing.helpers import calendar, counts, everything, titles

FIRST = """id,title,start,venue,city,tags,price,image,organiser,Budget
1,Clay,2030-03-01 10:00,Kiln Room,Leeds,Craft,£5,https://a.example/1.jpg,Potters,40
2,Kites,2030-03-02,Moor,Leeds,,,,Potters,
"""
SECOND = """id,title,start,venue,city,tags,price,image,organiser,Budget
1,Clay Class,2030-04-01 11:00,Shed,York,Art,Free,https://a.example/2.jpg,Artists,50
3,Chess,2030-03-03,Hall,York,Games,,,Players,
"""
WEEKLY = "UID:w | SUMMARY:Choir | DTSTART;TZID=Europe/London:20300305T190000 | RRULE:FREQ=WEEKLY;COUNT=3"


def last_run():
    return ImportRun.objects.latest("pk")


def test_each_import_is_taken_back_in_turn_until_nothing_is_left(load):
    load(FIRST, source="Spring")
    before, first = everything(), last_run()
    load(SECOND, source="Spring", withdraw_missing=True)
    with pytest.raises(UndoRefused, match="imported again since"):
        undo(first, None)

    call_command("import_events", "--undo", "--source", "spring")
    assert everything() == before
    assert counts(load(FIRST)) == {"unchanged": 2}

    call_command("import_events", "--undo", "--source", "spring")
    assert not any(model.objects.exists() for model in (Event, Venue, Organiser, Tag, Origin, Source))
    with pytest.raises(CommandError, match="has an import to undo"):
        call_command("import_events", "--undo", "--source", "spring")


def test_what_was_edited_since_stays_and_is_named(load):
    load(FIRST, source="Spring")
    load(SECOND, source="Spring")
    Event.objects.filter(title="Clay Class").update(title="Clay for All")
    Event.objects.filter(title="Chess").update(description="Bring a board.")

    assert undo(last_run(), None).spared == ["Chess (now a draft)", "Clay for All (title)"]
    assert titles() == ["Clay for All", "Kites"]
    assert Event.objects.get(title="Clay for All").venue.name == "Kiln Room"
    assert Event.objects.get(published=False).description == "Bring a board."


def test_a_series_gets_its_dates_back_and_keeps_a_later_cancellation(load):
    load(calendar(WEEKLY))
    load(calendar(WEEKLY.replace("T19", "T20").replace("COUNT=3", "COUNT=2")))
    Occurrence.objects.filter(start_date="2030-03-12").update(status="cancelled")
    undo(last_run(), None)
    assert [(str(row), row.status) for row in Occurrence.objects.all()] == [
        ("2030-03-05 19:00", "scheduled"),
        ("2030-03-12 19:00", "cancelled"),
        ("2030-03-19 19:00", "scheduled"),
    ]


def test_an_edited_export_is_taken_back(load):
    load(FIRST)
    before, event = everything(), Event.objects.get(title="Clay")
    load(f"uid,updated,title,start\n{event.uid},{event.updated_at.isoformat()},Spoilt,2030-05-01\n", "export.csv")
    assert titles() == ["Kites", "Spoilt"]
    undo(last_run(), None)
    assert everything() == before


def test_a_venue_that_has_been_deleted_since_is_not_gone_back_to(load):
    load(FIRST, source="Spring")
    load(SECOND, source="Spring")
    Venue.objects.filter(name="Kiln Room").delete()
    assert undo(last_run(), None).spared == ["Clay Class (place)"]


def test_a_limited_coordinator_cannot_undo_what_touched_the_events_of_others(load):
    load(SECOND)
    with pytest.raises(UndoRefused, match="do not manage"):
        undo(last_run(), {Organiser.objects.get(name="Players").pk})
    assert titles() == ["Chess", "Clay Class"]
