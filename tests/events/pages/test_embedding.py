import pytest
from bs4 import BeautifulSoup

from tests.events.pages.soup import chip, open_page, titles
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db
BUILDER = "/admin/eventsite/sitesettings/embed/"


@pytest.fixture(autouse=True)
def _catalogue(reindex):
    make_event("Quartet", tags=["Jazz"], price="free", city="Leeds", country="GB")
    make_event("Trio", start="2030-03-06", tags=["Jazz"], city="York", country="GB")
    make_event("Chess", price="free", city="Leeds", country="GB")
    reindex()


@pytest.mark.parametrize("pin", ["tags=Jazz", "filter=tags%3DJazz"])
def test_every_link_in_the_frame_keeps_the_pin(client, pin):
    page = open_page(client, f"/embed/events/?{pin}&limit=1")

    assert titles(page) == ["Quartet"]
    assert titles(open_page(client, page.select_one("[rel=next]")["href"])) == ["Trio"]
    for link in page.select("a:not([target])"):
        assert link["href"].startswith("/embed/events/?filter=tags%3DJazz")
    assert "Chess" not in open_page(client, chip(page, "Free")).text


def test_a_fixed_language_lasts_from_page_to_page(client):
    page = open_page(client, "/embed/events/?tags=Jazz&limit=1&lang=nl")

    assert open_page(client, page.select_one("[rel=next]")["href"]).h1.text == "Agenda"
    assert page.select_one("form [name=lang]")["value"] == "nl"


def test_a_search_outside_the_pin_finds_nothing(client):
    assert open_page(client, "/embed/events/?filter=locality%3DYork&locality=Leeds").h2.text == "No events match"


def test_a_misspelt_pin_shows_nobodys_events(client):
    page = open_page(client, "/embed/events/?filter=organizer%3DClub", status=400)

    assert "organizer: there is no such parameter" in page.select_one("[role=alert]").text


def test_only_the_embedded_page_can_be_framed_and_its_colour_is_only_a_colour(client):
    response = client.get("/embed/events/", {"colour": "}body{color:red"})

    assert response["Content-Security-Policy"].endswith("; frame-ancestors 'self'")
    assert "color:red" not in response.text
    assert client.get("/events/month/")["X-Frame-Options"] == "DENY"


def test_the_builder_writes_a_tag_in_which_text_stays_text(admin_client):
    given = {"view": "chat", "organiser": 'Tom & "Jerry"</textarea>', "free": "on", "more": "age=7", "lang": "de"}

    tag = BeautifulSoup(admin_client.get(BUILDER, given).content, "html.parser").textarea.text

    assert tag == (
        '<script src="http://testserver/widget.js" '
        'data-filter="age=7&amp;organiser=Tom+%26+%22Jerry%22%3C%2Ftextarea%3E&amp;free=true" '
        'data-lang="de" async></script>'
    )
    assert "no such parameter" in admin_client.get(BUILDER, {"more": "colour=red"}).text
