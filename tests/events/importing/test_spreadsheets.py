import io
import zipfile
from datetime import date, datetime, time

import pytest
from openpyxl import Workbook

from events.importing import limits
from events.importing.errors import ColumnsUnclear, DateOrderUnclear, ImportRefused
from events.models import Event, Venue
from tests.events.importing.helpers import counts, problems, public_dates, starts, titles

PLAIN = "title,start,city\nMärchenstunde für Große,2030-03-25 19:30,Köln\n"


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",,\r\n\r\n,,,,\r\n"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Events, spring 2030\nExported,2030-01-01\n\n" + PLAIN,
        PLAIN.replace("title,start,city", "EVENT NAME,Start_Date (dd/mm),Town") + PLAIN.split("\n")[1],
        workbook(
            Notes=[["Read me"]],
            Events=[
                [],
                ["Title", "Date", "Time", "City"],
                ["Märchenstunde für Große", date(2030, 3, 25), time(19, 30), "Köln"],
            ],
        ),
    ],
    ids=lambda content: "",
)
def test_files_are_read_as_people_save_them(load, content):
    load(content)
    assert (titles(), starts()) == (["Märchenstunde für Große"], ["2030-03-25T19:30:00+01:00"])


def test_googles_columns_are_known_and_private_rows_stay_out(load):
    load(
        "Subject,Start Date,Start Time,End Date,End Time,All Day Event,Location,Private\n"
        'Exam,05/30/2030,10:00 AM,05/30/2030,1:00 PM,False,"Hall B, 1 Main St, Boston, MA 02110, USA",False\n'
        "Dentist,05/31/2030,9:00 AM,,,False,Surgery,True\n"
    )
    assert [(row["start"], row["end"]) for row in public_dates()] == [
        ("2030-05-30T10:00:00-04:00", "2030-05-30T13:00:00-04:00")
    ]
    assert Venue.objects.values_list("name", "street", "city", "region", "postcode", "country").get() == (
        *("Hall B", "1 Main St", "Boston", "MA", "02110", "US"),
    )


def test_other_columns_can_be_mapped_kept_or_left_out(load):
    text = "Headline,Kick-off,Mode,Budget,Contact\nClay,2030-03-01,Online,Free,Room\n"
    with pytest.raises(ColumnsUnclear, match="Headline, Kick-off"):
        load(text)
    load(text, mapping={"headline": "title", "Kick-off": "start", "Contact": "ignore"})
    assert Event.objects.values_list("title", "extra").get() == ("Clay", {"Mode": "Online", "Budget": "Free"})


def test_the_order_of_day_and_month_is_settled_for_the_whole_column_or_asked(load):
    text = "title,start\nA,04/09/2030\n"
    with pytest.raises(DateOrderUnclear, match="04/09/2030"):
        load(text)
    with pytest.raises(DateOrderUnclear, match="both ways"):
        load(text + "B,13/09/2030\nC,09/13/2030\n")
    load(text + "B,09/13/2030\n")
    load(text, day_first=True, source="Another")
    assert starts() == ["2030-04-09", "2030-09-04", "2030-09-13"]


def test_a_missing_zone_comes_from_the_city_and_then_from_the_site(load, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    load(
        "title,start,city,time zone\nA,2030-01-01,Lisboa,\nB,2030-01-01,,\nC,2030-01-01,Lisboa,Pacific Standard Time\n"
    )
    zones = Event.objects.order_by("title").values_list("time_zone", flat=True)
    assert list(zones) == ["Europe/Lisbon", "Asia/Tokyo", "America/Los_Angeles"]


def test_coordinates_give_the_zone_where_no_city_does(load):
    load("title,start,venue,lat,lon\nA,2030-07-02T01:00Z,Pier,43.64,-79.38\nB,2030-07-02T01:00Z,Ship,0,-30\n")
    assert starts() == ["2030-07-01T21:00:00-04:00", "2030-07-02T01:00:00+00:00"]


@pytest.mark.parametrize(
    ("start", "time", "expected"),
    [
        ("3-5 May 2030", "", ("2030-05-03", "2030-05-05")),
        ("May 30 – June 2, 2030", "", ("2030-05-30", "2030-06-02")),
        ("30th May to 2nd June 2030", "", ("2030-05-30", "2030-06-02")),
        ("2030-07-25", "7:30 PM EST", ("2030-07-25T19:30", "")),
        ("2030-07-25", "1-3pm PT", ("2030-07-25T16:00", "2030-07-25T18:00")),
        ("July 25, 2030 19:30 (CEST)", "", ("2030-07-25T13:30", "")),
        ("2030-01-25 19:30-21:00", "", ("2030-01-25T19:30", "2030-01-25T21:00")),
        ("25/01/2030 10:00-12:00", "", ("2030-01-25T10:00", "2030-01-25T12:00")),
        ("25 January 2030, 7 - 9pm", "", ("2030-01-25T19:00", "2030-01-25T21:00")),
        ("2030-01-25 22:00 to 02:00", "", ("2030-01-25T22:00", "2030-01-26T02:00")),
        ("25/01/2030 - 27/01/2030", "", ("2030-01-25", "2030-01-27")),
        ("2030-01-25", "10-2", ("2030-01-25T10:00", "2030-01-25T14:00")),
        ("2030-01-25", "10:00-02:00", ("2030-01-25T10:00", "2030-01-26T02:00")),
        ("2030-01-25 04:00-05:00", "", ("2030-01-25T04:00", "")),
        ("2030-01-25T10:00-08:00", "", ("2030-01-25T13:00", "")),
        ("2030-01-25", "10:00:00-08:00", ("2030-01-25T13:00", "")),
    ],
)
def test_a_range_of_times_is_told_from_an_offset(load, start, time, expected):
    load(f'title,start,time,city\nA,"{start}",{time},Toronto\n')
    [row] = public_dates()
    assert (row["start"][:16], (row["end"] or "")[:16]) == expected


def test_what_may_be_a_range_or_an_offset_is_not_guessed(load):
    [problem] = problems(load("title,start\nA,2030-01-25 22:00-03:00\n").bad_rows)
    assert "Write “22:00 to 03:00”, or add seconds" in problem


def test_null_is_an_empty_cell_and_a_failed_formula_is_an_error(load):
    text = "title,start,end,price,budget\nA,2030-01-01,NULL,NaN,#REF!\nB,2030-01-01,,#DIV/0!,\n"
    report = load(text, skip_bad_rows=True)
    assert problems(report.bad_rows) == ["Row 3 (B): The formula under 'price' has failed with #DIV/0!."]
    assert Event.objects.values_list("title", "price_note").get() == ("A", "")


def test_one_bad_row_stops_all_unless_it_is_skipped(load):
    text = "title,start,venue\nGood,2030-01-01,Hall\n,2030-01-01\nOdd,2030-02-30\nTea, cake,2030-01-01,Hall\n"
    assert problems(load(text).bad_rows) == [
        "Row 3: It has no title.",
        "Row 4 (Odd): '2030-02-30' is not a date; write it like 2030-03-25 or 2030-03-25 19:30.",
        "Row 5 (Tea): It has more cells than the header has columns. Put quotes around text with separators.",
    ]
    assert counts(load(text, skip_bad_rows=True, dry_run=True)) == {"added": 1}
    assert not Event.objects.exists()
    assert not Venue.objects.exists()
    load(text, skip_bad_rows=True)
    assert titles() == ["Good"]


def test_an_open_quote_does_not_swallow_the_rows_after_it(load):
    with pytest.raises(ImportRefused, match="Row 2 has a quotation mark"):
        load('title,start,description\nA,2030-01-01,"Bring\nB,2030-01-02,x\n')


def test_sheets_with_the_same_columns_are_all_read(load):
    head = ["Title", "Start"]
    data = workbook(May=[head, ["A", datetime(2030, 5, 1)]], June=[head, [1984, "soon"]], Staff=[["Rota"]])
    report = load(data, skip_bad_rows=True)
    assert starts() == ["2030-05-01"]
    assert problems(report.bad_rows)[0].startswith("June, row 2 (1984): ")
    assert problems(report.warnings) == ["events.csv: The sheet 'Staff' has other columns, and was left out."]


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("MAX_FILE_BYTES", PLAIN, "holds more than"),
        ("MAX_UNPACKED_BYTES", workbook(), "unpacks to more than"),
        ("MAX_ROWS", PLAIN + "A,2030-01-01\n" * 2, "more than 2 rows"),
        ("MAX_COLUMNS", '[{"title": "A", "start": "2030-01-01", "x": 1}]', "more than 2 columns"),
        ("MAX_DATES_IN_FILE", "title,start,rule\nA,2030-01-01,FREQ=DAILY;COUNT=3\n", "more than 2 dates"),
    ],
    ids=lambda value: "",
)
def test_a_file_past_a_limit_is_refused(load, monkeypatch, limit, content, message):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ImportRefused, match=message):
        load(content)
    assert not Event.objects.exists()


def test_a_file_of_rules_that_never_come_is_refused(load, monkeypatch):
    monkeypatch.setattr("events.schedule.starts.MAX_CANDIDATES", 1000)
    with pytest.raises(ImportRefused, match="More than 10 of the file's rules"):
        load("title,start,rule\n" + "A,2030-01-01,FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30\n" * 11, skip_bad_rows=True)


def test_a_damaged_workbook_is_refused(load):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<broken")
    for content in (data.getvalue(), workbook()[:2000]):
        with pytest.raises(ImportRefused, match="damaged"):
            load(content)


def test_step_free_is_yes_no_or_unknown(load):
    rows = "".join(f"{word},2030-01-01,{word},Hall,no\n" for word in ("Yes", "No", "Partly"))
    report = load("title,start,Wheelchair accessible,venue,venue_step_free\n" + rows)
    assert dict(Event.objects.values_list("title", "step_free")) == {"Yes": True, "No": False, "Partly": None}
    assert Venue.objects.get().step_free is False
    assert "'Partly' means step-free" in problems(report.warnings)[0]


@pytest.mark.parametrize(("tail", "city"), [("Harlem, New York, NY", "New York"), ("Brooklyn, New York", "Brooklyn")])
def test_an_american_district_gives_way_to_its_city_only_if_the_state_follows(load, tail, city):
    load(f'title,start,location\nJazz,2030-03-04,"Cafe, 5 Main St, {tail}"\n')
    assert Event.objects.get().venue.city == city
