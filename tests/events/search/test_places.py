import pytest

from events.models import Venue
from events.search import QueryError, SearchQuery, search, vocabulary
from tests.events.search.helpers import titles
from tests.support.factories import make_event


@pytest.fixture
def events(reindex):
    for city, region, country in [
        ("New York", "", "US"),
        ("Brooklyn", "", "US"),
        ("Lisbon", "", "PT"),
        ("München", "", "DE"),
        ("Leeds", "", "GB"),
        ("Glasgow", "", "GB"),
        ("Cambridge", "MA", "US"),
        ("Little Snoring Parva", "", "GB"),
    ]:
        make_event(f"Fair {len(city)}", city=city, region=region, country=country)
    make_event("Fair Venue", venue=Venue.objects.create(name="The Corn Exchange", city="Bradford", country="GB"))
    make_event("Fair Online", city="Leeds", country="GB", attendance="online")
    reindex()


def cities(**conditions):
    return {row["locality"] for row in search(SearchQuery(**conditions))["events"]}


def test_places_are_found_by_any_usual_name(events):
    british = {"Leeds", "Glasgow", "Bradford", "Little Snoring Parva"}
    wanted = {
        ("locality", "NYC"): {"New York", "Brooklyn"},
        ("locality", "brooklyn"): {"Brooklyn"},
        ("locality", "Lisboa"): {"Lisbon"},
        ("locality", "Munich"): {"München"},
        ("locality", "Cambridge"): {"Cambridge"},
        ("locality", "Cambridge, UK"): set(),
        ("locality", "little snoring parva"): {"Little Snoring Parva"},
        ("locality", "Atlantis"): set(),
        ("locality", "Scotland"): {"Glasgow"},
        ("country", "UK"): british,
        ("country", "United Kingdom"): british,
        ("country", "England"): {"Leeds", "Bradford"},
        ("country", "Deutschland"): {"München"},
        ("search", "fair nyc"): {"New York", "Brooklyn"},
        ("search", "munich"): {"München"},
        ("search", "bavaria"): {"München"},
        ("search", "scotland"): {"Glasgow"},
        ("search", "great britain fair"): british,
        ("search", "fair -uk -usa"): {"Lisbon", "München"},
        ("venue", "corn exchange"): {"Bradford"},
    }
    assert {(name, text): cities(**{name: text}) for name, text in wanted} == wanted


def test_a_radius_uses_the_citys_coordinates_and_leaves_out_what_is_only_online(events):
    rows = search(SearchQuery(near="Leeds", radius_km=400, sort="distance"))["events"]

    assert [(row["locality"], round(row["distance_km"], -1)) for row in rows] == [
        ("Leeds", 0),
        ("Bradford", 10),
        ("Glasgow", 290),
    ]
    assert titles(near="53.79, -1.75", radius_km=5) == titles(near="The Corn Exchange", radius_km=5) == ["Fair Venue"]
    assert cities(near="Cambridge", radius_km=10) == {"Cambridge"}
    for near in "Nowhere At All", "91,0":
        with pytest.raises(QueryError, match="near"):
            titles(near=near)


def test_several_places_of_any_kind_are_chosen_or_left_out(events):
    assert cities(places="NYC,Portugal,corn exchange") == {"New York", "Brooklyn", "Lisbon", "Bradford"}
    assert cities(places="Cambridge, MA;Scotland") == {"Cambridge", "Glasgow"}
    assert cities(places=["Cambridge, UK", "Atlantis"]) == set()
    assert cities(country="US", not_places=["Brooklyn", "Atlantis"]) == {"New York", "Cambridge"}


def test_a_mistyped_place_is_corrected_and_the_reply_says_so(events):
    def corrections(**conditions):
        return search(SearchQuery(**conditions)).get("corrected_places")

    assert cities(locality="Glasgw") == cities(near="glasgwo, UK") == cities(country="Scotlnd") == {"Glasgow"}
    assert cities(places=["Munihc", "Lisbon"]) == {"München", "Lisbon"}
    assert corrections(locality="Glasgw", not_places=["Leeds"]) == {"Glasgw": "Glasgow"}
    assert corrections(locality="Bedford") is corrections(locality="Lewes") is corrections(near="1,2") is None


def test_a_venues_names_come_before_the_gazetteers(reindex):
    museum = {"name": "Royal Ontario Museum", "aliases": [["ROM", "Toronto"]], "latitude": 43.67, "longitude": -79.39}
    make_event("Fossils", venue=Venue.objects.create(**museum, city="Toronto", country="CA"))
    make_event("Cabaret", venue=Venue.objects.create(name="Café de Paris", city="London", country="GB"))
    make_event("Ruins", city="Rome", country="IT")
    reindex()

    assert titles(venue="the ROM") == titles(near="ROM") == titles(places=["rom"]) == ["Fossils"]
    assert titles("rom") == ["Fossils"]
    assert titles(places=["Paris"]) == []
    assert vocabulary().venue_aliases == {"ROM": "Royal Ontario Museum"}
