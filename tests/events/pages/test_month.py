import pytest

from events.models import Event
from tests.events.pages.soup import chip, open_page, titles
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db
MARCH = "/events/month/2030-03/"


def days(page):
    return {
        int(cell["data-day"][-2:]): [each.text for each in cell.select("bdi")]
        for cell in page.select("td[data-day]:has(li)")
    }


def test_each_date_is_on_its_days_and_a_long_run_is_listed_once(client, reindex):
    add_date(make_event("Choir", price="free"), "2030-03-12 19:30")
    make_event("Party", start="2030-03-05 22:00", end="2030-03-06 02:00")
    make_event("Fair", start="2030-02-28", end="2030-03-02")
    make_event("Exhibition", start="2030-01-10", end="2030-05-01")
    make_event("Season", start="2030-03-20", end="2030-04-20")
    make_event("Draft", published=False)
    make_event("Withdrawn")
    reindex()
    Event.objects.filter(title="Withdrawn").update(published=False)

    page = open_page(client, MARCH)

    assert days(page) == {1: ["Fair"], 2: ["Fair"], 5: ["Choir", "Party"], 12: ["Choir"], 20: ["Season"]}
    assert [each.text for each in page.select(".long-runs a")] == ["Season", "Exhibition"]
    assert titles(open_page(client, page.select_one("[data-day='2030-03-25'] .more")["href"])) == [
        "Season",
        "Exhibition",
    ]
    assert open_page(client, page.select_one("[data-day='2030-03-12'] a")["href"]).time.text == "Tue 12 Mar 2030, 19:30"
    assert days(open_page(client, chip(page, "Free"))) == {5: ["Choir"], 12: ["Choir"]}
    assert days(open_page(client, f"{MARCH}?weekdays=sat")) == {2: ["Fair"]}
    assert days(open_page(client, page.select_one("[rel=prev]")["href"])) == {28: ["Fair"]}


def test_a_day_of_sixty_shows_the_first_and_the_featured_and_leads_to_all(client, reindex):
    for minute in range(60):
        make_event(f"Talk {minute}", start=f"2030-03-05 10:{minute:02}", featured=minute == 59)
    reindex()

    page = open_page(client, MARCH)

    assert days(page) == {5: ["Talk 0", "Talk 1", "Talk 2", "Talk 59"]}
    assert page.select_one(".more").text == "+56 more, Tue 5 Mar 2030"
    assert open_page(client, page.select_one(".more")["href"]).h2.text.strip() == "60 events"


def test_an_online_event_is_on_the_visitors_day_and_clock(client, reindex):
    make_event("Webinar", attendance="online")
    reindex()

    page = open_page(client, f"{MARCH}?time_zone=Australia/Sydney")

    assert page.select_one("[data-day='2030-03-06'] li").text == "06:30 Webinar Online"
    assert open_page(client, MARCH).select_one("[data-day='2030-03-05'] li").text == "19:30 UTC Webinar Online"


def test_other_dates_and_an_empty_month_lead_to_the_month_with_events(client, reindex):
    make_event("Choir")
    reindex()

    empty = open_page(client, "/events/month/2029-01/")

    assert days(open_page(client, empty.select_one(".notice a")["href"])) == {5: ["Choir"]}
    assert days(open_page(client, "/events/month/2029-01/?date_from=2030-03-02")) == {5: ["Choir"]}


@pytest.mark.parametrize(
    ("address", "status"),
    [
        *((f"{month}/", 404) for month in ("2030-13", "0000-01", "9999-12", "march")),
        *((f"{month}/", 200) for month in ("1000-01", "2999-12")),
        *((f"2030-03/?{query}", 200) for query in ("date_to=0001-01-01", "date_from=9999-12-31", "date_to=9999-12-31")),
    ],
)
def test_the_ends_of_time(client, reindex, address, status):
    reindex()

    open_page(client, f"/events/month/{address}", status)
