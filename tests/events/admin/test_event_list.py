from datetime import datetime, time, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from events.admin import list_pages
from events.admin.event_list import EventList
from events.models import Event, Organiser, Picture, Tag, Venue
from tests.events.admin.forms import EVENTS, add, listed
from tests.support.factories import add_date, make_event


@pytest.fixture
def catalogue(admin_client):
    today = timezone.localdate()
    hall, club = Venue.objects.create(name="Corn Hall", city="Leeds"), Organiser.objects.create(name="Owl Club")
    make_event("Past", start="2001-01-01", city="Leeds", source="old.csv")
    make_event("Running", start=today - timedelta(9), end=today + timedelta(9), venue=hall, tags=["Art", "Artists"])
    make_event("Draft", start="2091-01-01", published=False, organiser=club, status="cancelled")
    add(admin_client, title="Series", repeat="WEEKLY", count=2)


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ({"q": "leeds"}, "Running Past"),
        ({"q": "corn ART"}, "Running"),
        ({"q": "owl"}, "Draft"),
        ({"q": "%"}, ""),
        ({"when": "week"}, "Running"),
        ({"when": "upcoming"}, "Series Draft Running"),
        ({"when": "past"}, "Past"),
        ({"when": "series"}, "Series"),
        ({"origin": "imported"}, "Past"),
        ({"published__exact": 0}, "Draft"),
        ({"status__exact": "cancelled"}, "Draft"),
        ({"venue": 10**30}, ""),
        ({"o": 3}, "Past Running Series Draft"),
    ],
)
def test_search_filters_and_order(admin_client, catalogue, query, titles):
    assert listed(admin_client, **query) == titles.split()


@pytest.mark.parametrize(
    "text",
    [
        "zurich",
        "ZÜRICH",
        "cafe",
        "CAFÉ",
        "grosse",
        "switzerland",
        "CH",
        "bahnhofstrasse 7",
        "kkl",
        "fete",
        "лето",
        "bjorn",
    ],
)
def test_search_goes_without_accents_and_knows_countries_streets_and_aliases(admin_client, text):
    address = {"street": "Bahnhofstraße 7", "city": "Zürich", "country": "CH", "aliases": [["KKL", "Zürich"]]}
    related = {"venue": Venue.objects.create(name="Große Halle", **address), "tags": ["Fête"]}
    make_event("Café ЛЕТО", organiser=Organiser.objects.create(name="Bjørn"), **related)
    make_event("Quiz")

    assert listed(admin_client, q=text) == ["Café ЛЕТО"]


def test_search_finds_a_place_that_is_no_venue(admin_client):
    make_event("Walk", place_note="By the château", country="GB")
    Venue.objects.create(name="Théâtre")

    assert listed(admin_client, q="chateau United Kingdom") == ["Walk"]
    assert "Théâtre" in admin_client.get("/admin/events/venue/", {"q": "theatre"}).text


@pytest.mark.parametrize("order", [3, -3])
def test_walking_the_dates_gives_the_pages_that_sorting_the_events_does(admin_client, monkeypatch, order):
    random, today = Random(order), timezone.localdate()
    for number in range(24):
        event = Event.objects.create(title=f"Event {number}", time_zone="UTC")
        for hour in range(random.randrange(4)):
            start = datetime.combine(today + timedelta(random.randint(-3, 3)), time(hour))
            add_date(event, start, start + timedelta(random.randrange(3)), skipped=random.random() < 0.2)
    monkeypatch.setattr(EventList, "list_per_page", 4)
    sorted_whole = [listed(admin_client, o=order, p=page) for page in range(1, 7)]

    monkeypatch.setattr(list_pages, "FEW", 23)

    assert [listed(admin_client, o=order, p=page) for page in range(1, 7)] == sorted_whole


def test_a_filter_with_too_many_choices_to_offer_still_filters(admin_client, catalogue):
    Tag.objects.bulk_create(Tag(name=f"Tag {number}") for number in range(50))

    assert "Tag 1" not in admin_client.get(EVENTS).text
    assert listed(admin_client, tags=Tag.objects.get(name="Art").pk) == ["Running"]


def test_a_row_shows_its_next_date_by_the_clock_of_its_own_zone(admin_client):
    event = make_event("<b>Tea</b>", start="2001-01-01 09:00", time_zone="Asia/Tokyo")
    add_date(event, "2090-03-06 08:00", skipped=True)
    add_date(event, "2090-03-07 08:00")
    add_date(event, "2090-03-08 08:00")

    page = admin_client.get(EVENTS).text

    assert 'Tue 7 Mar 2090, 08:00<div class="quiet">Asia/Tokyo' in page
    assert "<b>Tea" not in page


@pytest.mark.parametrize("model", ["event", "venue", "tag", "organiser"])
def test_more_rows_take_no_more_queries(admin_client, model):
    def queries_after_adding(*names):
        for name in names:
            related = {"venue": Venue.objects.create(name=name), "organiser": Organiser.objects.create(name=name)}
            Picture.objects.create(event=make_event(tags=[name], **related), remote_url="https://example.org/a.png")
        admin_client.get("/admin/")  # Whatever is remembered between pages.
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(f"/admin/events/{model}/").status_code == 200
        return len(queries)

    assert queries_after_adding("a") == queries_after_adding("b", "c", "d")
