"""Faults that people have reported of other calendars. The expected values are model-labelled."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from events.importing.errors import ImportRefused
from events.models import Event
from events.search import SearchQuery, search
from tests.events.importing.helpers import counts, problems, public_dates

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads((FOLDER / "expected.json").read_text())


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["file"] for case in cases])


@pytest.fixture
def load_case(case, load, settings):
    settings.TIME_ZONE = case["site_time_zone"]
    if first := case.get("import_first"):
        load((FOLDER / first).read_bytes(), first)
    return lambda: load((FOLDER / case["file"]).read_bytes(), case["file"])


@each([case for case in CASES if "occurrences" in case["expect"]])
def test_the_dates_are_right_and_a_second_import_changes_nothing(case, load_case):
    assert problems(load_case().bad_rows) == []
    assert public_dates() == case["expect"]["occurrences"]
    assert counts(load_case()).keys() <= {"unchanged", "private"}
    assert public_dates() == case["expect"]["occurrences"]


@each([case for case in CASES if "also" in case["expect"]])
def test_the_other_facts_are_right(case, load_case):
    load_case()
    event = Event.objects.get()
    facts = {"venue": event.venue.name, "locality": event.venue.city, "organiser": str(event.organiser)}
    assert case["expect"]["also"].items() <= facts.items()


@each([case for case in CASES if case["file"].endswith(".rss")])
def test_a_format_that_is_not_read_is_named(case, load_case):
    with pytest.raises(ImportRefused, match=f"(?i){case['expect']['error_mentions']}.*iCalendar"):
        load_case()


@each([case for case in CASES if "error_mentions" in case["expect"] and case["file"].endswith(".csv")])
def test_the_error_names_the_row_and_the_cause(case, load_case):
    [problem] = load_case().bad_rows.listed
    assert problem.where == "Row 2"
    assert case["expect"]["error_mentions"] in problem.message
    assert public_dates() == []


@each([case for case in CASES if "upcoming_checks" in case])
def test_an_event_is_upcoming_until_its_last_day_is_over(case, load_case, reindex):
    load_case()
    reindex()
    listed = [
        bool(search(SearchQuery(), now=datetime.fromisoformat(at["now"]))["total"]) for at in case["upcoming_checks"]
    ]
    assert listed == [at["listed"] for at in case["upcoming_checks"]]
