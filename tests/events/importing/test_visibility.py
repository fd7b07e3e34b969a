import io
import json

import pytest
from openpyxl import Workbook

from events.importing.cells.announcements import announced, bare_title
from events.importing.errors import ColumnsUnclear
from events.models import Event
from tests.events.importing.helpers import calendar, counts, problems, titles


def table(column, shown, hidden):
    return f"title,start,{column}\nFair,2030-05-01,{shown}\nBoard,2030-05-02,{hidden}\n"


@pytest.mark.parametrize(
    "row",
    [
        *("Public?,Yes,No", "Public,x,", "Published,✓,", "Show on website,TRUE,FALSE", "Public,Yes,ask Jo"),
        *("Internal,,x", "Private,no,maybe", "Published,2020-01-01,2099-01-01", "Visibility,Public,Members"),
        *("Status,On sale,Awaiting sign-off", "Status,Confirmed,Confirmed - do not share", "State,Live,Draft"),
        *("Öffentlich,ja,nein", "Publié,Oui,Non", "Estado,Confirmado,Borrador", "Visibilità,Pubblico,Riservato"),
        *("Openbaar,ja,nee", "Situação,Agendado,Não publicado", "是否公开,是,否", "状态,已发布,内部"),
        "Category,Talk,Private hire",
        *("Status,,Cancelled (internal)", "Public,✓,x", "Visibility,Public,🔒", "Visibility,Public,N/A", "Status,-,?"),
    ],
)
def test_only_what_is_clearly_public_is_published(load, row):
    assert problems(load(table(*row.split(","))).bad_rows) == []
    assert titles() == ["Fair"]


@pytest.mark.parametrize(
    "row",
    [
        "OK to publish?,Y,N",
        "Members only,,x",
        "Access,Public,Private",
        *("Access,Public,Staff", "Exclude,,yes", "is_deleted,0,1", "Notes,Bring keys,PRIVATE - do not publish"),
        "Public,Adultes,Enfants",
        "Im Web anzeigen,ja,nein",
    ],
)
def test_a_column_that_may_hide_rows_is_asked_about(load, row):
    column, *values = row.split(",")
    with pytest.raises(ColumnsUnclear, match="who may see"):
        load(table(column, *values))
    assert not Event.objects.exists()
    load(table(column, *values), mapping={column: "keep"})
    assert titles() == ["Board", "Fair"]


@pytest.mark.parametrize(("column", "usual", "rare"), [("Trustees only", "", "x"), ("Type", "Public", "Private")])
def test_a_mark_far_down_the_file_is_asked_about_too(load, column, usual, rare):
    with pytest.raises(ColumnsUnclear, match=column):
        load(f"title,start,{column}\n" + f"A,2030-05-01,{usual}\n" * 300 + f"B,2030-05-01,{rare}\n")


@pytest.mark.parametrize(
    "row",
    [
        "Show map,yes,no",
        "Internal notes,Bring keys,Call Jo",
        "Estado,Jalisco,Sonora",
        "Lunch included,yes,no",
        "Parking,Public,Private",
    ],
)
def test_other_columns_are_not(load, row):
    load(table(*row.split(",")))
    assert titles() == ["Board", "Fair"]


def test_a_word_that_is_not_known_is_reported_without_the_rows_title(load):
    assert problems(load(table("Public", "yes", "later")).warnings) == [
        "Row 3: It is not clear whether 'later' means public, so the row was left out as private."
    ]


def test_eventbrites_unlisted_events_stay_out(load):
    usual = {"start": {"timezone": "Europe/Oslo", "local": "2030-05-01T19:00:00"}, "status": "live", "listed": True}
    usual |= {"published": "2020-01-01T10:00:00Z", "hide_end_date": True, "show_remaining": False, "invite_only": False}
    usual |= {"is_externally_ticketed": False}
    changes = {"Fair": {}, "Board": {"listed": False}, "Gala": {"invite_only": True}, "Plan": {"status": "draft"}}
    load(json.dumps({"events": [{"name": {"text": name}} | usual | change for name, change in changes.items()]}))
    assert titles() == ["Fair"]


def test_hidden_rows_are_left_out_and_counted_and_links_are_followed(load):
    book = Workbook()
    sheet = book.active
    for row in (
        ["Title", "Date", "Time", "Tickets"],
        ["Fair", "2030-05-01", 19.3, "Book here"],
        ["Board", "2030-05-02"],
    ):
        sheet.append(row)
    sheet["A2"].hyperlink, sheet["D2"].hyperlink = "https://fair.example/", "https://tickets.example/1"
    sheet.row_dimensions[3].hidden = sheet.row_dimensions[9].hidden = True
    book.save(data := io.BytesIO())
    assert problems(load(data.getvalue()).warnings) == ["events.csv: 1 hidden row was left out."]
    event = Event.objects.get()
    assert (event.title, event.url, event.booking_url) == ("Fair", "https://fair.example/", "https://tickets.example/1")
    assert str(event.occurrences.get().start_time) == "19:30:00"


@pytest.mark.parametrize(
    "title",
    [
        "CANCELLED Chess",
        "Chess - cancelled",
        "Chess (Canceled)",
        "[Annulé] Chess",
        "**ABGESAGT** Chess",
        "【取消】Chess",
        "Chess CANCELLED",
        "Chess - cancelled due to illness",
        "Chess (now cancelled)",
        "❌ Abgesagt wegen Krankheit ❌ Chess",
    ],
)
def test_a_title_can_announce_a_cancellation(title):
    assert (announced(title), bare_title(title)) == ({"status": "cancelled"}, "Chess")


@pytest.mark.parametrize(
    "title", ["Cancelled Futures: a talk", "Cancel culture", "Yoga: Full", "FULL MOON walk", "Volume 2"]
)
def test_other_titles_announce_nothing(title):
    assert (announced(title), bare_title(title)) == ({}, title)


def test_a_title_that_is_marked_private_makes_a_draft(load):
    names = ["PRIVATE: Board", "[Internal] Training", "DRAFT - Gala", "Private Lives", "Hidden: new photographs"]
    report = load("title,start\n" + "".join(f"{name},2030-05-01\n" for name in names))
    assert (titles(), report.warnings.count) == (["Hidden: new photographs", "Private Lives"], 3)


@pytest.mark.parametrize(
    ("column", "cell", "status"),
    [
        ("Cancelled?", "Yes - illness", "cancelled"),
        ("Status", "Event has been cancelled", "cancelled"),
        ("Postponed", "x", "postponed"),
    ],
)
def test_a_cell_can_call_an_event_off(load, column, cell, status):
    load(table(column, "", cell))
    assert dict(Event.objects.public().values_list("title", "status")) == {"Fair": "scheduled", "Board": status}


@pytest.mark.parametrize("column", ["Public", "Price"])
def test_a_row_of_totals_is_passed_over(load, column):
    assert counts(load(f"title,start,{column}\nFair,2030-05-01,1\nTotal:,,\n")) == {"added": 1}


def test_a_series_that_now_ends_before_it_starts_is_withdrawn(load):
    rule = "RRULE:FREQ=WEEKLY;UNTIL=20300301"
    series = f"UID:k@example.org | SUMMARY:Knit | DTSTART:20300207T103000 | {rule} | {rule}"
    load(calendar(series))
    assert titles() == ["Knit"]
    assert "ends before it starts" in problems(load(calendar(series.replace("0301", "0206"))).warnings)[0]
    assert titles() == []


def test_an_event_is_published_again_once_its_private_tag_is_gone(load):
    for tag, shown in [("Talk", ["Board", "Fair"]), ("Private", ["Fair"]), ("Talk", ["Board", "Fair"])]:
        load(table("tags", "Talk", tag))
        assert titles() == shown
