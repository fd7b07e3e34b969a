import json

import pytest

from events.models import Venue
from eventsite.models import SiteSettings
from tests.events.pages.soup import open_page
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db


def markers(page):
    return json.loads(page.select_one("#markers").text)


def test_each_place_counts_its_events_once(client, reindex):
    hall = Venue.objects.create(name="Hall", latitude=53.8, longitude=-1.5)
    pier = Venue.objects.create(name="Pier", latitude=-33.9, longitude=151.2)
    tour = make_event("Tour", venue=hall)
    add_date(tour, "2030-03-06", venue=pier)
    add_date(tour, "2030-03-07")
    make_event("Quiz", venue=hall, price="free")
    make_event("Webinar", attendance="online")
    make_event("Draft", venue=pier, published=False)
    reindex()

    page = open_page(client, "/events/map/")

    assert markers(page) == [[53.8, -1.5, 2, "Hall"], [-33.9, 151.2, 1, "Pier"]]
    assert "1 event is online" in page.select_one(".map-notes").text
    assert markers(open_page(client, "/events/map/?free=true")) == [[53.8, -1.5, 1, "Hall"]]
    assert not open_page(client, "/events/map/?online=true").select("#map")


def test_venues_without_coordinates_share_a_marker_named_after_their_town(client, reindex):
    for name in "Hall", "Library":
        make_event(venue=Venue.objects.create(name=name, city="Leeds", country="GB"))
    reindex()

    assert [marker[2:] for marker in markers(open_page(client, "/events/map/"))] == [[2, "Leeds"]]


def test_without_tiles_there_is_no_map(client, reindex):
    SiteSettings(map_tiles="").save()
    reindex()

    assert [each.text for each in open_page(client).select(".views a")] == ["List", "Month"]
    assert client.get("/events/map/").status_code == 404
