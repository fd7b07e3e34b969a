"""Our iCalendar, as another library reads it."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
import recurring_ical_events
from hypothesis import given, settings
from hypothesis import strategies as st
from icalendar import Calendar

from events.exporting.ical import lines
from events.exporting.ical.dates import calendar_of_dates
from events.exporting.ical.events import ics_chunks
from events.models import Event, Occurrence
from tests.events.exporting import made_up
from tests.support.factories import make_event

STATUSES = {"scheduled": "CONFIRMED", "postponed": "TENTATIVE", "cancelled": "CANCELLED"}
UNTIL = date(2032, 1, 1)


def instant(moment):
    return moment.astimezone(UTC) if isinstance(moment, datetime) else moment


def dates_read(content):
    found = recurring_ical_events.of(Calendar.from_ical(content)).between(date(2029, 1, 1), UNTIL)
    return sorted(
        str((instant(each.start), instant(each.end), str(each["SUMMARY"]), each.status.value)) for each in found
    )


def dates_stored(event):
    def described(occurrence):
        span = occurrence.span
        start, end = span.start(event.zone), span.last_date + timedelta(1)
        if not span.all_day:
            end = max(start, span.over_at(event.zone), key=instant) if span.end_date else start
        return str((instant(start), instant(end), occurrence.shown_title, STATUSES[occurrence.shown_status]))

    return sorted(map(described, event.occurrences.filter(skipped=False, start_date__lt=UNTIL)))


@pytest.mark.django_db
@settings(max_examples=60)
@given(made_up.events)
def test_an_export_and_a_feed_read_to_the_stored_dates(drawn):
    with made_up.undone():
        event = made_up.store(drawn)

        export = b"".join(ics_chunks(Event.objects.all(), "https://example.org"))
        feed = calendar_of_dates(list(event.occurrences.values_list("pk", flat=True)), "https://example.org").content

        assert dates_read(export) == dates_stored(event)
        assert dates_read(feed) == (dates_stored(event) if event.published else [])


@pytest.mark.django_db
def test_the_second_pass_through_a_repeated_hour_is_told_from_the_first():
    event = make_event(start="2030-10-27 02:45+02:00", end="2030-10-27 02:15+01:00", time_zone="Europe/Berlin")

    [read] = Calendar.from_ical(calendar_of_dates([event.occurrences.get().pk], "").content).events

    assert instant(read.end) - instant(read.start) == timedelta(minutes=30)


@pytest.mark.django_db
@pytest.mark.parametrize("zone", made_up.ZONES[1:])
def test_a_program_without_a_zone_database_gets_the_same_offsets(zone):
    events = [make_event(start=f"2030-{month:02}-15 19:30", time_zone=zone) for month in (1, 7)]

    calendar = Calendar.from_ical(calendar_of_dates([each.pk for each in Occurrence.objects.all()], "").content)

    [described] = calendar.timezones
    for event in events:
        start = datetime.combine(event.occurrences.get().start_date, time(19, 30))
        assert described.to_tz(lookup_tzid=False).utcoffset(start) == event.zone.utcoffset(start)


def described(zone, *years):
    return Calendar.from_ical(lines.opening([], {zone: years}) + lines.CLOSING).timezones[0]


def test_a_zone_is_two_yearly_rules_as_outlook_needs():
    rules = [(part.name, part["RRULE"].to_ical()) for part in described("Europe/London", 2030, 2030).subcomponents]

    assert rules == [
        ("DAYLIGHT", b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3"),
        ("STANDARD", b"FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10"),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "America/New_York",
        "Europe/Dublin",
        "Asia/Jerusalem",
        "America/Santiago",
        "Africa/Casablanca",
        "Europe/Istanbul",
        "Asia/Tokyo",
    ],
)
def test_a_zone_is_exact_through_changes_of_its_rules(name):
    zone = described(name, 2005, 2032)
    noons = [datetime(2005, 1, 1, 12) + timedelta(days) for days in range(0, 28 * 365, 11)]

    assert b"RDATE" not in zone.to_ical()
    assert list(map(zone.to_tz(lookup_tzid=False).utcoffset, noons)) == list(map(ZoneInfo(name).utcoffset, noons))


@given(st.text(max_size=200) | st.text("é東🎷\r\n", min_size=60))
def test_any_text_is_one_property_in_short_lines_of_whole_characters(text):
    first, *continued = lines.encode([lines.text("SUMMARY", f"a{text}")]).removesuffix(b"\r\n").split(b"\r\n")

    assert all(line.startswith(b" ") for line in continued)
    for line in [first, *continued]:
        assert len(line) <= 75
        assert not {"\r", "\n"} & set(line.decode())
