import pytest
from django.db import IntegrityError

from events.models import Event, Picture, Tag, Venue
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("fields", "constraint"),
    [
        ({"title": "  "}, "event_has_a_title"),
        ({"status": "maybe"}, "event_status_is_known"),
        ({"country": "gb"}, "event_country_is_a_code"),
        ({"url": "javascript:alert(1)"}, "event_links_are_web_links"),
        ({"price": "paid", "price_min": 9, "price_max": 3}, "event_prices_are_in_order"),
        ({"price": "paid", "price_min": -1}, "event_prices_are_in_order"),
        ({"price": "free", "price_min": 5}, "event_amounts_need_a_paid_price"),
        ({"age_min": 12, "age_max": 5}, "event_ages_are_in_order"),
    ],
)
def test_a_bulk_update_cannot_store_nonsense(fields, constraint):
    make_event()
    with pytest.raises(IntegrityError, match=constraint):
        Event.objects.update(**fields)


@pytest.mark.parametrize(
    ("start", "end", "constraint"),
    [
        ("2030-04-02", "2030-04-01", "ends_after_it_starts"),
        ("2030-04-02 19:00", "2030-04-02 18:00", "ends_after_it_starts"),
        ("2030-04-02", "2030-04-02 18:00", "end_time_is_anchored"),
        ("0030-04-02", None, "year_is_plausible"),
        ("2030-03-05 19:30", None, "original_start_is_unique"),
    ],
)
def test_impossible_dates_are_refused(start, end, constraint):
    event = make_event(start="2030-03-05 19:30")
    with pytest.raises(IntegrityError, match=constraint):
        add_date(event, start, end)


def test_a_date_may_end_in_the_second_pass_of_a_repeated_hour():
    event = make_event(start="2030-11-03T05:45Z", end="2030-11-03T06:15Z", time_zone="America/Toronto")
    span = event.occurrences.get().span
    assert span.start(event.zone).isoformat() == "2030-11-03T01:45:00-04:00"
    assert span.end(event.zone).isoformat() == "2030-11-03T01:15:00-05:00"


def test_tags_that_differ_only_in_case_are_one():
    Tag.objects.create(name="Théâtre")
    with pytest.raises(IntegrityError, match="tag_name_is_unique"):
        Tag.objects.create(name="THÉÂTRE")


def test_a_venue_needs_both_coordinates_or_neither():
    with pytest.raises(IntegrityError, match="venue_is_on_earth"):
        Venue.objects.create(name="Town Hall", latitude=51.5)


def test_a_picture_needs_a_file_or_an_address():
    with pytest.raises(IntegrityError, match="picture_has_one_source"):
        Picture.objects.create(event=make_event())
