import io
import zipfile
from datetime import date

import icalendar
import pytest
import recurring_ical_events

from events.importing.errors import ImportRefused
from events.models import Event, Occurrence, Recurrence
from events.models.imports import Origin
from events.schedule import apply_recurrence
from tests.events.importing.helpers import calendar, counts, problems, public_dates, starts, titles

WEEKLY = (
    "UID:w@example.org | SUMMARY:Choir | DTSTART;TZID=Europe/Berlin:20300319T190000 | DURATION:PT90M"
    " | RRULE:FREQ=WEEKLY;COUNT=4"
)
SECOND = "UID:w@example.org | SUMMARY:Choir | RECURRENCE-ID:20300326T180000Z"
OUTLOOK_ZONE = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T020000
TZOFFSETFROM:-0400
TZOFFSETTO:-0500
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:-0500
TZOFFSETTO:-0400
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE"""
CUSTOM = "SUMMARY:A | DTSTART;TZID=Customized Time Zone:20300305T190000 | RRULE:FREQ=WEEKLY;COUNT=2"
IN_UTC = "UID:u | SUMMARY:A | DTSTART:20300325T233000Z | RRULE:FREQ=WEEKLY;BYDAY=MO;COUNT=3 | LOCATION:Berlin"


@pytest.mark.parametrize(
    "text",
    [
        calendar(WEEKLY + " | EXDATE:20300326T180000Z,20300402T170000Z"),
        calendar(WEEKLY + " | RDATE;TZID=America/New_York:20300501T090000"),
        calendar(WEEKLY + " | RDATE;VALUE=PERIOD:20300501T090000Z/PT3H"),
        calendar(WEEKLY, SECOND + " | DTSTART:20300327T100000Z | DTEND:20300327T110000Z"),
        calendar(
            WEEKLY, SECOND.replace("-ID", "-ID;RANGE=THISANDFUTURE") + " | DTSTART:20300327T180000Z | DURATION:PT1H"
        ).replace("COUNT=4", "COUNT=2"),
        calendar(CUSTOM, head=OUTLOOK_ZONE),
        calendar(IN_UTC),
        calendar(IN_UTC.replace("233000", "180000"), head="X-WR-TIMEZONE:Europe/Berlin"),
    ],
)
def test_an_independent_library_finds_the_same_starts(load, text):
    assert problems(load(text).bad_rows) == []
    theirs = recurring_ical_events.of(icalendar.Calendar.from_ical(text)).between((2030, 1, 1), (2031, 1, 1))
    ours = [row.span.begins_at(row.event.zone).timestamp() for row in Occurrence.objects.public()]
    assert ours == sorted(event.start.timestamp() for event in theirs)


def test_a_change_to_this_and_future_dates_moves_them_all(load):
    change = SECOND.replace("-ID", "-ID;RANGE=THISANDFUTURE") + " | DTSTART;TZID=Europe/Berlin:20300327T200000"
    load(calendar(WEEKLY, change))
    assert [start[5:16] for start in starts()] == ["03-19T19:00", "03-27T20:00", "04-03T20:00", "04-10T20:00"]


def test_a_zone_that_is_only_defined_gets_a_name_so_that_its_series_can_roll(load):
    load(calendar(CUSTOM.replace(";COUNT=2", ""), head=OUTLOOK_ZONE))
    assert Event.objects.get().time_zone == "America/New_York"
    assert Recurrence.objects.get().expanded_until


def test_utc_fixes_the_instant_and_the_place_gives_the_zone(load):
    load(calendar("SUMMARY:A | DTSTART:20300510T020000Z | LOCATION:Club\\, 814 Bloor St W\\, Toronto\\, ON M6G 1L9"))
    assert starts() == ["2030-05-09T22:00:00-04:00"]


def test_an_exception_beyond_the_horizon_waits_for_the_series(load):
    load(calendar("SUMMARY:A | DTSTART;VALUE=DATE:20300101 | RRULE:FREQ=YEARLY | EXDATE;VALUE=DATE:20340101"))
    apply_recurrence(Event.objects.get(), date(2033, 6, 1))
    assert [start[:4] for start in starts()] == ["2030", "2031", "2032", "2033", "2035"]


def test_the_highest_revision_wins_within_a_file_and_across_files(load):
    newer = WEEKLY.replace("Choir", "Big Choir") + " | SEQUENCE:2"
    load(calendar(newer, WEEKLY))
    assert counts(load(calendar(WEEKLY + " | SEQUENCE:1"))) == {"kept": 1}
    assert titles() == ["Big Choir"]


def test_a_file_with_only_one_changed_date_amends_its_series(load):
    load(calendar(WEEKLY + " | DESCRIPTION:All voices"), "series.ics")
    load(calendar(SECOND, head="METHOD:CANCEL"), "invite.ics")
    assert [row["cancelled"] for row in public_dates()] == [False, True, False, False]
    assert public_dates()[1]["end"] == "2030-03-26T20:30:00+01:00"
    load(calendar("UID:w@example.org | SEQUENCE:1", head="METHOD:CANCEL"), "invite.ics")
    assert Event.objects.values_list("title", "description", "status").get() == ("Choir", "All voices", "cancelled")


def test_nothing_private_is_stored(load):
    private_date = SECOND.replace("Choir", "Hush") + " | CLASS:PRIVATE | DTSTART:20300326T180000Z | LOCATION:Hush"
    alarm = "BEGIN:VALARM | DESCRIPTION:Hush | END:VALARM | ORGANIZER;CN=hush@example.org:mailto:hush@example.org"
    report = load(calendar(f"{WEEKLY} | {alarm}", private_date, "SUMMARY:Hush | CLASS:X-SECRET | DTSTART:never"))
    assert counts(report) == {"added": 1, "private": 1}
    assert len(starts()) == 3
    assert "hush" not in Origin.objects.get().content.lower()


def test_untidy_values_are_mended_or_dropped_with_a_warning(load):
    event = "SUMMARY:Tea &amp\\; Talk | DTSTART:20300305T190000 | DTEND:20300305T180000 | URL:/relative"
    report = load(calendar(event + " | DESCRIPTION:<p>Come <b>early</b></p><script>x()</script>"))
    assert [problem.message for problem in report.warnings.listed] == [
        "The link '/relative' is not usable, and was left out.",
        "It ends before it starts, so its end was left out.",
    ]
    assert Event.objects.values_list("title", "description", "url").get() == ("Tea & Talk", "Come **early**", "")
    assert public_dates()[0]["end"] is None


def test_a_rule_without_bounds_spoils_only_its_own_event(load):
    report = load(calendar(WEEKLY, "SUMMARY:Tick | DTSTART:20300101T000000 | RRULE:FREQ=SECONDLY"), skip_bad_rows=True)
    assert problems(report.bad_rows) == ["Event 2 (Tick): A series can have at most 5000 dates."]
    assert titles() == ["Choir"]


def test_a_calendar_that_is_cut_short_is_refused(load):
    with pytest.raises(ImportRefused, match="cut short"):
        load(calendar(WEEKLY).removesuffix("END:VCALENDAR\r\n"))


def test_googles_zip_is_opened_only_if_it_holds_one_calendar(load):
    def zipped(*names):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name in names:
                archive.writestr(name, calendar(WEEKLY))
        return data.getvalue()

    with pytest.raises(ImportRefused, match=r"club\.ics, personal\.ics"):
        load(zipped("club.ics", "personal.ics"))
    assert counts(load(zipped("club.ics"))) == {"added": 1}
