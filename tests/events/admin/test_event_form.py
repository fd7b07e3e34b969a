from datetime import date, time
from decimal import Decimal

import pytest
from django.forms import model_to_dict

from events.models import Event, Organiser, Tag, Venue
from events.span import Span
from tests.events.admin.forms import EVENTS, add, change, dates_of, errors_of, page_of, save, submit
from tests.support.factories import make_event


def test_a_title_a_date_and_a_city_are_enough(admin_client):
    event = add(admin_client, start_time="19:30", city="Köln")

    assert (event.published, event.country, event.time_zone) == (True, "DE", "Europe/Berlin")
    assert dates_of(event) == ["Tue 7 Mar 2090, 19:30"]


def test_the_zone_comes_from_the_form_then_the_place_then_the_organiser_then_the_site(admin_client):
    organiser = Organiser.objects.create(name="Club", time_zone="Asia/Tokyo").pk
    venue = Venue.objects.create(name="Hall", city="Toronto", country="CA").pk

    assert add(admin_client, organiser=organiser, venue=venue, time_zone="Europe/Oslo").time_zone == "Europe/Oslo"
    assert add(admin_client, organiser=organiser, venue=venue).time_zone == "America/Toronto"
    assert add(admin_client, organiser=organiser).time_zone == "Asia/Tokyo"
    assert add(admin_client).time_zone == "UTC"


def test_a_new_city_brings_its_country_and_zone_and_leaves_the_clock_alone(admin_client):
    event = add(admin_client, start_time="19:30", city="Leeds")

    change(admin_client, event, city="Lisboa")

    assert (event.country, event.time_zone, dates_of(event)) == ("PT", "Europe/Lisbon", ["Tue 7 Mar 2090, 19:30"])


def test_a_chosen_zone_outlives_a_new_city(admin_client):
    event = add(admin_client, city="Leeds", time_zone="Asia/Tokyo")

    change(admin_client, event, city="Lisboa")

    assert event.time_zone == "Asia/Tokyo"


def test_correcting_a_venues_city_corrects_its_events_zone(admin_client):
    venue = Venue.objects.create(name="Hall", city="London", country="GB")
    event = add(admin_client, venue=venue.pk)

    save(admin_client, page_of(venue), country="Canada")

    assert Event.objects.get(pk=event.pk).time_zone == "America/Toronto"


@pytest.mark.parametrize(
    ("entered", "shown"),
    [
        ({}, "Tue 7 Mar 2090"),
        ({"end_date": "2090-03-09"}, "Tue 7 Mar 2090 – Thu 9 Mar 2090"),
        ({"start_time": "00:00"}, "Tue 7 Mar 2090, 00:00"),
        ({"start_time": "20:00", "end_time": "00:00"}, "Tue 7 Mar 2090, 20:00–00:00"),
        ({"start_time": "22:00", "end_time": "02:00"}, "Tue 7 Mar 2090, 22:00 – Wed 8 Mar 2090, 02:00"),
    ],
)
def test_spans(admin_client, entered, shown):
    assert dates_of(add(admin_client, **entered)) == [shown]


def test_an_overnight_event_moves_whole(admin_client):
    event = add(admin_client, start_time="22:00", end_time="02:00")
    row = event.occurrences.get()

    change(admin_client, event, start_date="2090-04-01")

    assert event.occurrences.get(pk=row.pk).span == Span(date(2090, 4, 1), time(22), date(2090, 4, 2), time(2))


@pytest.mark.parametrize(
    ("entered", "error"),
    [
        ({"start_date": ""}, "required"),
        ({"start_date": "0090-03-07"}, "greater than or equal"),
        ({"end_date": "2090-03-01"}, "cannot be before the first"),
        ({"start_time": "19:00", "end_time": "18:00"}, "before the start"),
        ({"end_time": "18:00"}, "Give a start time"),
        ({"time_zone": "Mars/Olympus"}, "is not a time zone"),
        ({"country": "Atlantis Minor"}, "No country is known"),
        ({"url": "javascript:alert(1)"}, "valid URL"),
        ({"price_min": "9", "price_max": "3"}, "highest cannot be below"),
        ({"price": "free", "price_min": "9"}, "Only a paid event"),
        ({"currency": "€"}, "three-letter code"),
        ({"age_min": "9", "age_max": "3"}, "oldest age"),
        ({"tags": "x" * 101}, "at most 100"),
        ({"description": "x" * 50_001}, "at most 50000"),
    ],
)
def test_nonsense_is_explained_and_nothing_is_stored(admin_client, entered, error):
    fields = {"title": "Choir", "start_date": "2090-03-07", "tags": "New", **entered}

    assert error in errors_of(submit(admin_client, f"{EVENTS}add/", **fields))
    assert (Event.objects.count(), Tag.objects.count()) == (0, 0)


def test_what_is_obvious_is_filled_in(admin_client):
    event = add(admin_client, url="example.org/choir", price_min="5", currency="eur", languages="EN,de")

    assert event.url == "https://example.org/choir"
    assert (event.price, event.price_min, event.currency, event.languages) == ("paid", Decimal(5), "EUR", ["en", "de"])


def test_tags_are_found_by_any_case_or_alias_or_else_made(admin_client):
    Tag.objects.create(name="Meditation", aliases=["mindfulness"])

    event = add(admin_client, tags="Mindfulness, meditation, Open  Air, open air,")

    assert sorted(event.tags.values_list("name", flat=True)) == ["Meditation", "Open Air"]


def test_saving_an_untouched_form_changes_nothing(admin_client):
    """An import would take any change for a hand edit."""
    place = {"city": "Smallville", "time_zone": "America/Chicago"}
    event = make_event(
        start="2090-03-07 19:30:15", tags=["Jazz"], description="One\ntwo", source="a.csv", extra={"a": "b"}, **place
    )

    def stored():
        return model_to_dict(event), list(event.occurrences.values())

    before = stored()
    change(admin_client, event)

    assert stored() == before


def test_a_city_of_no_known_country_is_not_given_one_by_another_edit(admin_client):
    event = make_event(city="Cambridge", time_zone="America/New_York")

    change(admin_client, event, title="Renamed")

    assert (event.country, event.time_zone) == ("", "America/New_York")


def test_an_event_that_plain_sql_left_without_a_date_can_be_given_one(admin_client):
    event = Event.objects.create(title="Bare", time_zone="UTC")
    assert "No date" in admin_client.get(EVENTS).text

    change(admin_client, event, start_date="2090-03-07")

    assert dates_of(event) == ["Tue 7 Mar 2090"]
