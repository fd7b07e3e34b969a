from datetime import date, time

import pytest

from events.domain.copies import duplicate_event
from events.models import Event
from events.schedule import apply_recurrence
from events.schedule.edits import set_schedule
from events.span import Span
from tests.events.admin.forms import add, change, dates_of, errors_of, page_of, submit


@pytest.fixture
def series(admin_client):
    event = add(admin_client, start_time="19:00", repeat="WEEKLY", count=5, tags="Music")
    moves = {"occurrences__0__start_date": "2090-03-08", "occurrences__3__start_date": "2090-03-29"}
    change(admin_client, event, **moves, occurrences__4__status="cancelled")
    return event


def test_a_change_from_some_day_on_leaves_earlier_dates_and_publishes_each_date_once(admin_client, series):
    ids = set(series.occurrences.values_list("id", flat=True))

    change(
        admin_client, series, title="Band", start_time="20:00", changes_from="2090-03-20", occurrences__1__note="Last"
    )

    earlier = Event.objects.exclude(pk=series.pk).get()
    for event in (earlier, series):
        assert apply_recurrence(event) == []
    assert (earlier.title, earlier.published, earlier.tags.get().name) == ("Choir", True, "Music")
    assert dates_of(earlier) == ["Wed 8 Mar 2090, 19:00", "Tue 14 Mar 2090, 19:00"]
    assert earlier.occurrences.last().note == "Last"
    assert series.title == "Band"
    assert dates_of(series) == ["Tue 21 Mar 2090, 20:00", "Wed 29 Mar 2090, 19:00", "Tue 4 Apr 2090, 20:00"]
    assert series.occurrences.last().status == "cancelled"
    assert set(Event.objects.values_list("occurrences", flat=True)) == ids


def test_a_fortnightly_series_keeps_its_weeks(admin_client):
    event = add(admin_client, repeat="WEEKLY", interval=2)
    change(admin_client, event, title="Band", changes_from="2090-03-08")

    assert dates_of(event)[:2] == ["Tue 21 Mar 2090", "Tue 4 Apr 2090"]
    assert dates_of(Event.objects.get(title="Choir")) == ["Tue 7 Mar 2090"]


@pytest.mark.parametrize(("day", "error"), [("2090-03-07", "no date before"), ("2090-04-05", "no date from")])
def test_the_day_must_part_the_series(admin_client, series, day, error):
    assert error in errors_of(submit(admin_client, page_of(series), changes_from=day))
    assert Event.objects.count() == 1


def test_ending_a_series_and_starting_its_duplicate_later_publishes_each_date_once(admin_client, series):
    copy = duplicate_event(series)
    set_schedule(series, series.recurrence.span, "FREQ=WEEKLY;UNTIL=20900320", None)
    set_schedule(copy, Span(date(2090, 3, 21), time(20)), "FREQ=WEEKLY;COUNT=3", None)

    shown = [[row.start_date.day for row in event.occurrences.filter(skipped=False)] for event in (series, copy)]
    assert shown == [[8, 14], [21, 29, 4]]
