"""Importing an export gives the same events."""

from datetime import date, timedelta

import pytest
from django.core.management import call_command
from django.forms import model_to_dict
from hypothesis import HealthCheck, Phase, assume, given, settings

from events.importing.options import Options
from events.importing.report import Outcome, Report
from events.importing.run import import_file
from events.models import Event
from tests.events.exporting import made_up
from tests.support.factories import add_date, make_event

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "ics"])]


def values(row, *left_out):
    return row and model_to_dict(row, exclude=["id", "event", *left_out])


def describe(event):
    recurrence = getattr(event, "recurrence", None)
    dates = [{**values(each), "span": each.span, "venue": values(each.venue)} for each in event.occurrences.all()]
    return {
        **values(event),
        "uid": event.uid,
        "venue": values(event.venue),
        "organiser": values(event.organiser),
        "tags": sorted(tag.name for tag in event.tags.all()),
        "pictures": [(picture.url, picture.alt) for picture in event.pictures.all()],
        "series": recurrence and (recurrence.rule.upper().removeprefix("RRULE:"), recurrence.span),
        "dates": sorted(dates, key=str),
    }


def catalogue():
    return [describe(event) for event in Event.objects.order_by("uid")]


def imported(path):
    import_file(path, path.name, Options(), report := Report())
    assert report.warnings.listed == []
    return {outcome: count for outcome, count, _examples in report.outcomes()}


@settings(max_examples=25, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(made_up.events)
def test_into_an_empty_site(tmp_path, suffix, drawn):
    path = tmp_path / f"events.{suffix}"
    with made_up.undone():
        assume(made_up.store(drawn).occurrences.filter(skipped=False).exists())  # A calendar needs a date to show.
        before = describe(Event.objects.get())
        call_command("export_events", path)

    with made_up.undone():
        assert imported(path) == {Outcome.ADDED: 1}
        assert describe(Event.objects.get()) == before


def test_into_the_same_site_changes_nothing(tmp_path, suffix):
    add_date(make_event("Choir", tags=["Music"], extra={"fee": "12"}), "2030-03-12", status="cancelled")
    for _twin in range(2):
        make_event("Twin")
    before = catalogue()
    call_command("export_events", path := tmp_path / f"events.{suffix}")

    assert imported(path) == {Outcome.UNCHANGED: 3}
    assert catalogue() == before


def test_text_longer_than_a_spreadsheets_cell_and_times_in_a_repeated_hour(tmp_path, suffix):
    with made_up.undone():
        event = make_event(description="a " * 24_999 + "b")
        for day in range(500):
            add_date(event, date(2031, 1, 1) + timedelta(day), note="A long note 🎷")
        make_event(start="2030-10-27 02:45+02:00", end="2030-10-27 02:15+01:00", time_zone="Europe/Berlin")
        make_event(start="1850-03-05 19:30", time_zone="Europe/Amsterdam")
        before = catalogue()
        call_command("export_events", path := tmp_path / f"events.{suffix}")

    assert imported(path) == {Outcome.ADDED: 3}
    assert catalogue() == before
