from datetime import UTC, datetime

from events.models import Venue
from events.search import SearchQuery, search
from tests.events.search.helpers import titles
from tests.support.factories import add_date, make_event


def test_an_exact_title_then_title_tags_place_and_description(reindex):
    make_event("Described", start="2030-03-01", description="Pottery, pottery and more pottery.")
    make_event("Placed", start="2030-03-02", venue=Venue.objects.create(name="The Pottery"))
    make_event("Tagged", start="2030-03-03", tags=["Pottery", "Craft", "Indoor", "Adults"])
    make_event("A long afternoon of pottery for those who have never tried it", start="2030-03-04")
    make_event("Pottery, Pottery", start="2030-03-05", tags=["Pottery"], description="Pottery.")
    make_event("Potteries!", start="2030-03-06")
    make_event("pottery", start="2030-03-07")
    reindex()

    assert titles("Pottery") == titles("Pottery", sort="date")[::-1]
    assert len(titles("Pottery")) == 7


def test_ties_go_to_the_sooner_date_and_pages_neither_overlap_nor_skip(reindex):
    events = [make_event("Quiz", start=f"2030-03-{20 - number % 3}") for number in range(90)]
    reindex()

    pages = [search(SearchQuery(search="quiz", limit=7, offset=offset))["events"] for offset in range(0, 98, 7)]

    assert [row["id"] for page in pages for row in page] == [e.id for e in events[2::3] + events[1::3] + events[::3]]


def test_what_starts_on_a_day_comes_before_long_exhibitions(reindex):
    for number in range(60):
        make_event(f"Exhibition {number}", start="2030-01-10", end="2030-09-01")
    make_event("Concert", start="2030-06-15 20:00")
    reindex()

    assert titles(date_from="2030-06-15", date_to="2030-06-15")[:2] == ["Concert", "Exhibition 0"]
    assert titles(date_from="2030-06-15")[0] == titles(now=datetime(2030, 6, 15, tzinfo=UTC))[0] == "Concert"


def test_a_series_is_one_row_at_its_first_matching_date(reindex):
    series = make_event("Choir", start="2030-03-05 19:00")
    for day, status in (12, "cancelled"), (19, "scheduled"), (26, "scheduled"):
        add_date(series, f"2030-03-{day} 19:00", status=status)
    reindex()

    [row] = search(SearchQuery(date_from="2030-03-06"))["events"]

    assert (row["start"], row["more_dates"]) == ("2030-03-19T19:00:00+00:00", 1)
    assert search(SearchQuery(each_date=True, include_cancelled=True))["total"] == 4
