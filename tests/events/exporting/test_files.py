import csv
import json
from datetime import datetime

import openpyxl
import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command

from events.exporting import entries, formats, text_files
from events.models import Event, Organiser, Venue
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db

FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(A1)", "{=1+1}", "<r><t>x</t></r>"]


def export(path, *arguments):
    call_command("export_events", path, *arguments)
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(tmp_path):
    venue = Venue.objects.create(name="Mill", latitude=53.8, longitude=-1.5)
    for title in [*FORMULAS[:4], " =1+1", "'Tis"]:
        make_event(title, venue=venue, time_zone="Europe/London")

    rows = read_csv(export(tmp_path / "events.CSV"))

    assert [row["title"] for row in rows] == ["'=1+1", "'+1", "'-1+1", "'@SUM(A1)", "' =1+1", "''Tis"]
    assert (rows[0]["longitude"], rows[0]["start"]) == ("-1.5", "2030-03-05 19:30")


def test_a_workbook_has_text_and_real_dates_but_no_formulas(tmp_path):
    for title in FORMULAS:
        make_event(title)

    _header, *rows = openpyxl.load_workbook(export(tmp_path / "events.xlsx")).active.iter_rows()

    assert [(row[0].value, row[0].data_type) for row in rows] == [(title, "s") for title in FORMULAS]
    assert rows[0][1].value == datetime(2030, 3, 5, 19, 30)


def test_json_has_offsets_lists_and_every_date(tmp_path):
    event = make_event("Jazz", time_zone="Europe/Berlin", tags=["Music"])
    add_date(event, "2030-07-01", status="cancelled")

    [row] = json.loads(export(tmp_path / "events.json").read_text())

    assert (row["start"], row["tags"], row["published"]) == ("2030-03-05T19:30:00+01:00", ["Music"], True)
    assert row["dates"][1] == {"start": "2030-07-01", "original": "2030-07-01T00:00:00", "status": "cancelled"}


def test_batches_are_bounded_by_events_and_by_dates_and_miss_none(monkeypatch):
    monkeypatch.setattr(entries, "EVENTS_IN_BATCH", 3)
    monkeypatch.setattr(entries, "DATES_IN_BATCH", 3)
    events = [make_event(title) for title in "abcdefg"]
    add_date(events[0], "2030-04-01")

    batches = entries.in_batches(Event.objects.all())

    assert ["".join(entry.event.title for entry in batch) for batch in batches] == ["ab", "c", "def", "g"]


def test_drafts_can_be_left_out_and_private_columns_stay_out_of_calendars(tmp_path):
    make_event("Open", extra={"fee": "secret"})
    make_event("Draft", published=False)

    assert [row["title"] for row in read_csv(export(tmp_path / "all.csv"))] == ["Open", "Draft"]
    assert [row["extra"] for row in read_csv(export(tmp_path / "some.csv", "--published"))] == ['{"fee":"secret"}']
    assert "secret" not in export(tmp_path / "all.ics").read_text()


@pytest.mark.parametrize(
    ("name", "message"),
    [("events.pdf", "must end in one of .csv"), ("missing/events.csv", "Cannot write"), ("big.xlsx", "Export as CSV")],
)
def test_what_cannot_be_written_is_refused(tmp_path, monkeypatch, name, message):
    monkeypatch.setattr(formats, "SHEET_ROWS", 1)
    make_event()

    with pytest.raises(CommandError, match=message):
        export(tmp_path / name)

    assert list(tmp_path.iterdir()) == []


def test_a_failure_leaves_the_earlier_file(tmp_path, monkeypatch):
    make_event()
    earlier = export(tmp_path / "events.csv").read_bytes()
    monkeypatch.setattr(text_files, "row_of", lambda *arguments: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        export(tmp_path / "events.csv")

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier]


def test_a_coordinator_downloads_their_own_events_only(client, django_user_model):
    user = django_user_model.objects.create(username="coordinator", is_staff=True)
    user.groups.add(Group.objects.get(name="Coordinators"))
    own = make_event("Own", organiser=Organiser.objects.create(name="Choir"))
    own.organiser.coordinators.add(user)
    other = make_event("Other")
    client.force_login(user)

    response = client.post("/admin/events/event/", {"action": "export_json", "_selected_action": [own.pk, other.pk]})

    async def content():
        return b"".join([chunk async for chunk in response.streaming_content])

    assert [row["title"] for row in json.loads(async_to_sync(content)())] == ["Own"]
    assert response["Content-Disposition"].startswith('attachment; filename="events-')
