import json
from decimal import Decimal

import pytest

from events.importing.errors import ImportRefused
from events.models import Event
from tests.events.importing.helpers import problems, public_dates, starts, titles

CONCERT = {
    "@context": "https://schema.org",
    "@type": "MusicEvent",
    "name": "Rock &amp; Roll",
    "startDate": "2030-05-10T02:00:00.000Z",
    "endDate": None,
    "eventStatus": "https://schema.org/EventPostponed",
    "location": [
        {"@type": "VirtualLocation", "url": "https://stream.example"},
        {
            "@type": "Place",
            "name": "Back Room",
            "address": {"addressLocality": "Toronto", "addressCountry": {"@type": "Country", "name": "Canada"}},
            "geo": {"latitude": "43.66", "longitude": -79.42},
        },
    ],
    "image": [{"@type": "ImageObject", "url": "https://a.example/1.jpg", "caption": "A stage"}],
    "offers": [{"price": "20", "priceCurrency": "CAD", "url": "tickets.example"}, {"price": 12.5}],
    "organizer": {"name": "The Club"},
    "keywords": "Music, Live",
}


def test_a_schema_org_event_keeps_its_details(load):
    load(json.dumps(CONCERT))
    event = Event.objects.get()
    assert (event.title, event.status, event.attendance) == ("Rock & Roll", "postponed", "both")
    assert (event.price_min, event.price_max, event.currency) == (Decimal("12.5"), 20, "CAD")
    assert (event.booking_url, event.organiser.name, event.tags.count()) == ("https://tickets.example", "The Club", 2)
    assert (event.venue.country, event.venue.latitude, event.pictures.get().alt) == ("CA", 43.66, "A stage")
    assert starts() == ["2030-05-09T22:00:00-04:00"]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(
            {"@graph": [{**CONCERT, "location": {"@id": "#p"}}, {"@id": "#p", "address": "1 King St, Toronto"}]}
        ),
        json.dumps({"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": CONCERT}]}),
        json.dumps(
            {**CONCERT, "@type": "EventSeries", "subEvent": {"@type": "Event", "startDate": "2030-05-09T22:00"}}
        ),
        f'<!doctype html><script type="application/ld+json">{{oops</script>'
        f'<script type="application/ld+json">{json.dumps(CONCERT)}</script>',
    ],
)
def test_schema_org_events_are_found_wherever_they_are_nested(load, text):
    load(text)
    assert (titles(), starts()) == (["Rock & Roll"], ["2030-05-09T22:00:00-04:00"])


def test_a_schedule_becomes_a_series(load):
    schedule = {
        "startDate": "2030-03-01",
        "endDate": "2030-03-19",
        "repeatFrequency": "P1W",
        "byDay": "https://schema.org/Tuesday",
        "startTime": "19:00:00",
        "endTime": "20:00:00",
        "exceptDate": "2030-03-12",
    }
    assert problems(load(json.dumps({**CONCERT, "eventSchedule": schedule})).bad_rows) == []
    assert [row["end"] for row in public_dates()] == ["2030-03-05T20:00:00-05:00", "2030-03-19T20:00:00-04:00"]


@pytest.mark.parametrize(
    "text",
    [
        '{"count": 1, "events": [{"Name": "A", "startDate": "2030-03-05 19:00", "venue": {"city": "Oslo"}}]}',
        '{"items": [{"summary": "A", "start": {"dateTime": "2030-03-05T18:00:00Z", "timeZone": "Europe/Oslo"}}]}',
        '{"title": "A", "start": 1898964000, "city": "Oslo"}\n{"title": "A", "start": 1898964000, "city": "Oslo"}\n',
    ],
)
def test_plain_json_is_read_as_a_table(load, text):
    load(text)
    assert (titles(), starts()) == (["A"], ["2030-03-05T19:00:00+01:00"])


def test_characters_that_postgresql_cannot_store_are_dropped(load):
    load('[{"title": "A\\u0000\\ud800", "start": "2030-03-05", "x\\u0000": {"y": "\\u0000z"}}]')
    assert Event.objects.values_list("title", "extra").get() == ("A", {"x.y": "z"})


@pytest.mark.parametrize(
    ("text", "message"),
    [('[{"title": "A",\n}]', "line 2, column 1"), ("[" * 100_000, "nested too deeply"), ("[]", "no events")],
    ids=["broken", "deep", "empty"],
)
def test_unusable_json_is_refused(load, text, message):
    with pytest.raises(ImportRefused, match=message):
        load(text)


def test_a_dated_thing_that_is_no_event_is_not_left_out_in_silence(load):
    things = [{"@type": kind, "name": kind.strip(), "startDate": "2030-01-01"} for kind in (" event ", "Concert")]
    report = load(json.dumps(things))
    assert titles() == ["event"]
    assert "'Concert' has a date" in problems(report.warnings)[0]


def test_googles_all_day_end_is_the_day_after_the_last(load):
    item = {"summary": "A", "start": {"date": "2030-03-05"}, "end": {"date": "2030-03-07"}}
    load(json.dumps({"summary": "Club", "timeZone": "Asia/Tokyo", "items": [item]}))
    assert [(row["start"], row["end"]) for row in public_dates()] == [("2030-03-05", "2030-03-06")]
    assert Event.objects.get().time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    "wrap",
    [
        lambda event: {"_embedded": {"events": [event]}, "page": {"size": 1}},
        lambda event: {"data": {"group": {"edges": [{"node": event}]}}},
        lambda event: {"venues": [{"name": "Hall"}], "programme": [event]},
        lambda event: {"records": [{"id": "r1", "fields": event}]},
    ],
)
def test_the_events_are_found_in_any_envelope(load, wrap):
    load(json.dumps(wrap({"title": "A", "start": "2030-03-05"})))
    assert (titles(), starts()) == (["A"], ["2030-03-05"])


def test_googles_series_keep_their_exceptions(load):
    start = {"dateTime": "2030-03-05T19:00:00+01:00", "timeZone": "Europe/Paris"}
    recurrence = ["EXDATE;TZID=Europe/Paris:20300312T190000", "RRULE:FREQ=WEEKLY;COUNT=3"]
    load(json.dumps({"items": [{"summary": "A", "start": start, "recurrence": recurrence, "hideAttendees": False}]}))
    assert starts() == ["2030-03-05T19:00:00+01:00", "2030-03-19T19:00:00+01:00"]


def test_googles_changed_and_deleted_dates_leave_their_series(load):
    def at(day):
        return {"dateTime": f"2030-01-{day:02}T10:00:00-07:00", "timeZone": "America/Denver"}

    items = [
        {"id": "a", "summary": "Yoga", "start": at(7), "recurrence": ["RRULE:FREQ=WEEKLY;COUNT=3"]},
        {"id": "a_1", "status": "cancelled", "recurringEventId": "a", "originalStartTime": at(14)},
        {"id": "a_2", "summary": "Yoga", "start": at(22), "recurringEventId": "a", "originalStartTime": at(21)},
        {"id": "b", "status": "cancelled"},
    ]
    load(json.dumps({"items": items}))
    assert [date["start"][:16] for date in public_dates()] == ["2030-01-07T10:00", "2030-01-22T10:00"]


def test_json_ld_from_midnight_to_the_days_last_minute_is_all_day(load):
    days = {"startDate": "2030-03-04T00:00:00-05:00", "endDate": "2030-03-05T23:59:59-05:00"}
    load(json.dumps({"@context": "https://schema.org", "@type": "Event", "name": "Fair"} | days))
    assert [(date["start"], date["end"]) for date in public_dates()] == [("2030-03-04", "2030-03-05")]
