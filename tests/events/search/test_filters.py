"""Examples of the rules that `test_exact` checks at random."""

from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from events.search import SearchQuery, events_titled
from tests.events.search.helpers import titles
from tests.support.factories import make_event

SATURDAY = {"date_from": "2030-03-09", "date_to": "2030-03-09"}


def test_hours_weekdays_and_days_hold_for_the_same_start(reindex):
    make_event("Friday Night", start="2030-03-08T21:30", end="2030-03-09T01:00")
    make_event("Saturday Night", start="2030-03-09T21:30", end="2030-03-10T01:00")
    make_event("Festival", start="2030-03-07", end="2030-03-10")
    reindex()

    assert sorted(titles(**SATURDAY)) == ["Festival", "Friday Night", "Saturday Night"]
    assert titles(**SATURDAY, time_from="17:00") == ["Saturday Night", "Festival"]
    assert titles(**SATURDAY, weekdays="fri") == titles(**SATURDAY, not_dates="2030-03-09") == []
    assert titles(weekdays="sat") == titles(not_dates="2030-03-08") == ["Festival", "Saturday Night"]


def test_events_that_are_only_online_are_read_on_the_visitors_clock(reindex):
    sydney = {"time_zone": "Australia/Sydney", "attendance": "online"}
    make_event("Sydney Evening", start="2030-03-09T19:00", **sydney)
    make_event("Sydney Morning", start="2030-03-10T11:00", **sydney)
    make_event("Sydney Hall", start="2030-03-09T20:00", **sydney | {"attendance": "both"})
    reindex()

    assert titles(**SATURDAY, time_from="17:00") == ["Sydney Evening", "Sydney Hall"]
    assert titles(**SATURDAY, time_from="17:00", time_zone="America/New_York") == ["Sydney Hall", "Sydney Morning"]


def test_a_price_ceiling_and_cheapest_first(reindex):
    make_event("Unknown")
    make_event("Euros", price="paid", price_min="8.20", price_max=40, currency="EUR")
    make_event("Pounds", price="paid", price_min=5, currency="GBP")
    make_event("Free", price="free")
    reindex()

    assert titles(sort="price") == ["Free", "Pounds", "Euros", "Unknown"]
    assert titles(sort="price", max_price=8.2) == ["Free", "Pounds", "Euros"]
    assert titles(sort="price", max_price=10, currency="eur") == ["Free", "Euros"]
    assert titles(max_price=0) == ["Free"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("max_price", "-1"), ("max_price", "nan"), ("currency", "€"), ("time_zone", "../UTC"), ("ages", "3,x")],
)
def test_a_wrong_value_is_refused_by_name(name, value):
    with pytest.raises(ValidationError, match=name):
        SearchQuery(**{name: value})


def test_an_event_is_found_by_its_title_even_if_cancelled_or_over(reindex):
    make_event("Brass Concert", status="cancelled")
    make_event("Brass Concert for Children")
    make_event("Open Day", description="With a brass concert for children.")
    make_event("Winter Fair", start="2020-01-01")
    reindex()

    def found(text):
        return [(row["title"], row["status"]) for row in events_titled(text, now=datetime(2030, 1, 1, tzinfo=UTC))]

    assert found("brass concret") == [("Brass Concert", "cancelled")]
    assert found("concert for children") == [("Brass Concert for Children", "scheduled")]
    assert found("winter fair") == [("Winter Fair", "scheduled")]
    assert found("brass day") == found("") == []
