from datetime import date, time

import pytest
from django.contrib.messages import get_messages

from events.models import Recurrence, Venue
from events.schedule import apply_recurrence
from events.span import Span
from tests.events.admin.forms import EVENTS, add, change, dates_of, errors_of, fields_of, page_of, submit
from tests.support.factories import add_date, make_event


@pytest.fixture
def series(admin_client):
    """Five Tuesdays from 7 March."""
    return add(admin_client, start_time="19:30", end_time="21:00", city="Leeds", repeat="WEEKLY", count=5)


def days_of(event):
    return [f"{row.start_date:%y-%m-%d}" for row in event.occurrences.filter(skipped=False)]


@pytest.mark.parametrize(
    ("entered", "days"),
    [
        ({"repeat": "DAILY", "interval": 2, "until": "2090-03-11"}, "90-03-07 90-03-09 90-03-11"),
        ({"repeat": "WEEKLY", "weekdays": [0, 3], "count": 3}, "90-03-09 90-03-13 90-03-16"),
        ({"repeat": "WEEKLY", "weekdays": [0], "interval": 2, "count": 2}, "90-03-13 90-03-27"),
        ({"repeat": "MONTHLY", "count": 2}, "90-03-07 90-04-07"),
        ({"repeat": "MONTHLY", "weeks": [2], "weekdays": [1], "count": 3}, "90-03-14 90-04-11 90-05-09"),
        ({"repeat": "MONTHLY", "weeks": [1, -1], "count": 3}, "90-03-07 90-03-28 90-04-04"),
        ({"repeat": "YEARLY", "count": 2}, "90-03-07 91-03-07"),
        ({"repeat": "YEARLY", "weeks": [-1], "weekdays": [6], "count": 2}, "90-03-26 91-03-25"),
        ({"repeat": "custom", "rule": "FREQ=MONTHLY;BYMONTHDAY=7,-1;COUNT=3"}, "90-03-07 90-03-31 90-04-07"),
    ],
)
def test_a_rule_gives_the_previewed_dates_and_opens_as_it_was_entered(admin_client, entered, days):
    preview = admin_client.get(f"{EVENTS}preview-dates/", {"start_date": "2090-03-07", **entered})
    event = add(admin_client, **entered)

    assert days_of(event) == days.split()
    assert preview.context["dates"] == dates_of(event)
    shown = fields_of(admin_client.get(page_of(event)))
    for name, value in entered.items():
        assert shown[name] == [str(item) for item in (value if isinstance(value, list) else [value])]


@pytest.mark.parametrize(
    ("entered", "error"),
    [
        ({"repeat": "DAILY", "until": "2090-01-01"}, "cannot end before it starts"),
        ({"repeat": "DAILY", "until": "2090-04-01", "count": 3}, "not both"),
        ({"repeat": "DAILY", "until": "2900-01-01"}, "at most 5000 dates"),
        ({"repeat": "WEEKLY", "end_date": "2090-06-01"}, "run into the next"),
        ({"repeat": "WEEKLY", "weekdays": [0], "until": "2090-03-08"}, "no dates"),
        ({"repeat": "MONTHLY", "weekdays": [1]}, "Tick a week"),
        ({"repeat": "custom", "rule": "every day"}, "FREQ"),
    ],
)
def test_a_bad_rule_is_explained_in_the_preview_and_on_saving(admin_client, entered, error):
    fields = {"title": "Choir", "start_date": "2090-03-07", **entered}

    assert error in admin_client.get(f"{EVENTS}preview-dates/", fields).text
    assert error in errors_of(submit(admin_client, f"{EVENTS}add/", **fields))


def test_changes_to_single_dates_survive_an_edit_of_the_series(admin_client, series):
    annexe = Venue.objects.create(name="Annexe")
    ids = list(series.occurrences.values_list("pk", flat=True))
    change(
        admin_client,
        series,
        occurrences__0__title="Open Night",
        occurrences__0__venue=annexe.pk,
        occurrences__1__start_date="2090-03-15",
        occurrences__2__status="cancelled",
        occurrences__3__skipped="on",
    )

    change(admin_client, series, start_time="18:00", count=6)

    assert [(str(row), row.title, row.venue, row.status, row.skipped) for row in series.occurrences.all()] == [
        ("2090-03-07 18:00", "Open Night", annexe, "scheduled", False),
        ("2090-03-15 19:30", "", None, "scheduled", False),
        ("2090-03-21 18:00", "", None, "cancelled", False),
        ("2090-03-28 18:00", "", None, "scheduled", True),
        ("2090-04-04 18:00", "", None, "scheduled", False),
        ("2090-04-11 18:00", "", None, "scheduled", False),
    ]
    assert list(series.occurrences.values_list("pk", flat=True))[:5] == ids


def test_a_date_and_its_series_can_change_in_one_save(admin_client, series):
    change(admin_client, series, start_time="18:00", count=2, occurrences__1__status="cancelled")

    assert list(series.occurrences.values_list("start_time", "status")) == [
        (time(18), "scheduled"),
        (time(18), "cancelled"),
    ]


def test_a_changed_date_that_leaves_the_rule_is_kept_and_pointed_out(admin_client, series):
    change(admin_client, series, occurrences__4__title="Concert")

    response = change(admin_client, series, count=2)

    assert days_of(series) == ["90-03-07", "90-03-14", "90-04-04"]
    assert any("Tue 4 Apr 2090" in str(message) for message in get_messages(response.wsgi_request))


def test_a_series_that_follows_a_moved_date_to_its_weekday_does_not_double_it(admin_client, series):
    change(admin_client, series, occurrences__1__start_date="2090-03-15")

    change(admin_client, series, weekdays=[2], count=3)

    assert days_of(series) == ["90-03-08", "90-03-15", "90-03-22"]


def test_a_date_that_is_moved_back_follows_the_series_again(admin_client, series):
    change(admin_client, series, occurrences__1__start_date="2090-03-15")
    change(admin_client, series, occurrences__1__start_date="2090-03-14")

    change(admin_client, series, start_time="18:00")

    assert set(series.occurrences.values_list("start_time", flat=True)) == {time(18)}


def test_a_single_event_becomes_a_series_and_back_and_its_date_keeps_its_id(admin_client):
    event = add(admin_client, start_time="19:30")
    first = event.occurrences.get()

    change(admin_client, event, repeat="DAILY", count=3, start_date="2090-03-08", start_time="10:00")
    assert (days_of(event), event.occurrences.first()) == (["90-03-08", "90-03-09", "90-03-10"], first)

    change(admin_client, event, repeat="")
    assert (list(event.occurrences.all()), Recurrence.objects.count()) == ([first], 0)


def test_a_list_of_dates_is_added_changed_and_shortened(admin_client):
    more = {"occurrences__0__start_date": "2090-05-01", "occurrences__1__start_date": "2090-04-02"}
    event = add(admin_client, occurrences__TOTAL_FORMS=2, **more, **_scheduled(0, 1))
    assert days_of(event) == ["90-03-07", "90-04-02", "90-05-01"]

    change(admin_client, event, occurrences__0__DELETE="on", occurrences__2__start_date="2090-05-02")

    assert days_of(event) == ["90-04-02", "90-05-02"]


def test_an_extra_date_survives_an_edit_of_the_series(admin_client, series):
    change(admin_client, series, occurrences__TOTAL_FORMS=6, occurrences__5__start_date="2090-12-24", **_scheduled(5))

    change(admin_client, series, count=2)

    assert days_of(series) == ["90-03-07", "90-03-14", "90-12-24"]


@pytest.mark.parametrize("entered", [{"start_date": "2090-03-14"}, {"occurrences__1__start_date": "2090-03-07"}])
def test_two_dates_cannot_start_together(admin_client, entered):
    event = make_event(start="2090-03-07 19:30")
    add_date(event, "2090-03-14 19:30")

    assert "already has this date" in errors_of(submit(admin_client, page_of(event), **entered))


def test_a_form_whose_dates_have_since_gone_is_refused_whole(admin_client, series):
    stale = fields_of(admin_client.get(page_of(series)))
    change(admin_client, series, count=2)

    response = admin_client.post(page_of(series), stale | {"occurrences-4-status": "cancelled"})

    assert "changed since" in errors_of(response)
    assert days_of(series) == ["90-03-07", "90-03-14"]


def test_a_long_series_is_edited_a_page_at_a_time(admin_client):
    event = add(admin_client, start_time="00:00", repeat="custom", rule="FREQ=HOURLY;COUNT=100")

    def first_shown(dates_from):
        shown = fields_of(admin_client.get(page_of(event), {"dates_from": dates_from}))
        return " ".join(shown["occurrences-0-start_date"] + shown["occurrences-0-start_time"])

    assert [first_shown(start) for start in ("nonsense", "20", "2090-03-09", "2999-01-01")] == [
        "2090-03-07 00:00",
        "2090-03-07 20:00",
        "2090-03-09 00:00",
        "2090-03-10 08:00",
    ]
    submit(admin_client, f"{page_of(event)}?dates_from=2090-03-09", occurrences__1__status="cancelled")
    assert str(event.occurrences.get(status="cancelled")) == "2090-03-09 01:00"


@pytest.mark.parametrize(
    ("rule", "repeat"),
    [
        ("FREQ=WEEKLY;WKST=SU;UNTIL=20900404T185959Z;BYDAY=TU", "WEEKLY"),
        ("FREQ=MONTHLY;BYDAY=TU;BYSETPOS=1", "MONTHLY"),
        ("FREQ=WEEKLY;BYMONTH=3,4", "custom"),
    ],
)
def test_an_imported_rule_opens_in_the_plain_fields_only_if_they_mean_the_same(admin_client, rule, repeat):
    event = make_event(start="2090-03-07 19:30")
    Recurrence.objects.create(event=event, rule=rule, span=Span(date(2090, 3, 7), time(19, 30)))
    apply_recurrence(event)
    before = days_of(event)

    assert fields_of(admin_client.get(page_of(event)))["repeat"] == [repeat]
    change(admin_client, event, start_time="19:00")
    assert days_of(event) == before


def _scheduled(*rows):
    return {f"occurrences__{row}__status": "scheduled" for row in rows}
