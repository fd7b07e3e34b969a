import io
from datetime import date

import pytest
from django.core.files.base import ContentFile
from django.http import QueryDict
from PIL import Image

from events.models import Event, Venue
from events.pages import listing
from events.pages.filters import Filters
from events.search import SearchQuery
from events.search.query import LABELS
from tests.events.pages.soup import chip, open_page, titles
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db


def test_every_condition_of_a_search_has_a_label():
    assert set(LABELS) == set(SearchQuery.model_fields) - {"limit", "offset", "facets"}


def test_filters_add_up_and_come_off_one_by_one(client, reindex):
    make_event("Jazz", tags=["Music"], price="free", city="Leeds", country="GB")
    make_event("Opera", start="2030-03-06", tags=["Music"], city="Leeds", country="GB")
    make_event("Chess", start="2030-03-07", price="free", city="Köln", country="DE")
    make_event("Draft", published=False)
    make_event("Over", start="2020-01-01")
    reindex()

    assert titles(open_page(client, "/events/?search=&fbclid=1")) == ["Jazz", "Opera", "Chess"]
    assert titles(open_page(client, "/events/?date_to=2030-03-06")) == ["Jazz", "Opera"]
    page = open_page(client, chip(open_page(client, "/events/?country=UK"), "Music"))
    page = open_page(client, chip(page, "Free"))
    assert titles(page) == ["Jazz"]
    assert page.code.text == "http://testserver/api/events/feed.ics?country=UK&tags=Music&free=true"
    page = open_page(client, chip(open_page(client, chip(page, "Music")), "Country: UK"))
    assert titles(page) == ["Jazz", "Chess"]


@pytest.mark.parametrize(("today", "first"), [(date(2030, 3, 5), 9), (date(2030, 3, 9), 9), (date(2030, 3, 10), 10)])
def test_this_weekend_is_what_is_left_of_it(today, first):
    filters = Filters(QueryDict())
    filters.today = today

    [weekend] = [link for link in filters.shortcuts() if link.text == "This weekend"]

    assert weekend.url == f"/events/?date_from=2030-03-{first:02}&date_to=2030-03-10"


def test_a_card_leads_to_the_date_that_it_shows(client, reindex):
    add_date(make_event("Choir"), "2030-03-12 19:30")
    reindex()

    card = open_page(client, "/events/?date_from=2030-03-06").select_one(".card")

    assert card.time.text == open_page(client, card.a["href"]).time.text == "Tue 12 Mar 2030, 19:30"


def test_paging_keeps_the_search_and_ends_at_the_last_page(client, reindex, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    for day in range(1, 4):
        make_event(f"Jazz {day}", start=f"2030-03-0{day}")
    make_event("Chess")
    reindex()

    second = open_page(client, "/events/?search=jazz&page=x").select_one("a[rel=next]")["href"]

    page = open_page(client, second)
    assert (titles(page), page.select("a[rel=next]")) == (["Jazz 3"], [])
    assert client.get(f"/events/?search=jazz&page={'9' * 5000}")["Location"] == second


def test_an_event_withdrawn_since_it_was_indexed_is_not_shown(client, reindex):
    make_event("Jazz")
    reindex()
    Event.objects.update(published=False)

    assert titles(open_page(client)) == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("date_from=2030-03-05&date_to=2030-03-01", "The date under “Until” is before the one under “From”."),
        ("date_from=20300-03-05", "The date under “From” does not look right."),
        ("date_to=0203-03-05", "The date under “Until” does not look right."),
        ("date_to=2030-02-30", "The date under “Until” does not look right."),
        ("near=Nowhereville", "No place called “Nowhereville” is known."),
        ("age=%00", "The value under “Age” cannot be used."),
    ],
)
def test_a_bad_filter_is_explained_and_the_form_kept(client, reindex, query, message):
    reindex()

    page = open_page(client, f"/events/?search=jazz&{query}", status=400)

    assert page.select_one("[role=alert]").text.startswith(message)
    assert page.select_one("[name=search]")["value"] == "jazz"


def test_without_an_index_it_asks_for_patience(client):
    assert "starting" in open_page(client, status=503).select_one("[role=alert]").text


def test_featured_events_lead_until_another_order_is_chosen(client, reindex):
    make_event("Chess", price="paid", price_min=3, city="York", country="GB", step_free=True)
    make_event("Gala", start="2030-03-06", price="paid", price_min=50, city="Leeds", country="GB", featured=True)
    make_event("Walk", start="2030-03-07", price="free", city="Köln", country="DE")
    reindex()

    page = open_page(client, "/events/")
    assert titles(page) == ["Gala", "Chess", "Walk"]
    assert titles(open_page(client, chip(page, "Cheapest first"))) == ["Walk", "Chess", "Gala"]
    assert titles(open_page(client, chip(page, "Step-free"))) == ["Chess"]
    page = open_page(client, "/events/?locality=Leeds;+York&max_price=10")
    assert titles(page) == ["Chess"]
    assert [page.find(attrs={"name": name})["value"] for name in ("locality", "max_price")] == ["Leeds; York", "10"]


def test_see_all_from_a_pinned_chat_keeps_both_the_pin_and_the_question(client, reindex):
    for number, tag in enumerate(["Jazz", "Folk", "Chess"], 1):
        make_event(tag, start=f"2030-03-0{number}", tags=[tag])
    reindex()

    page = open_page(client, "/events/?any_tags=Jazz,Chess&filter=any_tags%3DJazz,Folk")

    assert titles(page) == ["Jazz"]
    assert page.find("a", string="RSS feed")["href"] == "http://testserver/api/events/feed.rss?any_tags=Jazz"


def test_a_card_of_a_series_opens_at_its_venue_and_offers_its_date(client, reindex):
    event = make_event("Choir", venue=Venue.objects.create(name="Hall", street="1 Old St", city="London", country="GB"))
    pier = Venue.objects.create(name="Pier", street="2 Sea Rd", city="Brighton", country="GB")
    moved = add_date(event, "2030-03-12 19:30", venue=pier)
    reindex()

    page = open_page(client, open_page(client, "/events/?search=brighton").select_one(".card a")["href"])

    assert "2 Sea Rd, Brighton" in page.select_one(".facts").text
    assert page.select_one(".actions details a")["href"].endswith(f"?occurrence={moved.pk}")


def test_a_phone_gets_a_small_picture_for_as_long_as_the_event_is_public(client, reindex):
    Image.new("RGB", (800, 450), "teal").save(file := io.BytesIO(), "JPEG")
    make_event().pictures.create(file=ContentFile(file.getvalue(), "poster.jpg"))
    reindex()

    address = open_page(client).select_one(".card source")["srcset"]

    assert Image.open(io.BytesIO(client.get(address).content)).size == (200, 260)
    Event.objects.update(published=False)
    assert client.get(address).status_code == 404
