import pytest
from axe_playwright_python.sync_playwright import Axe
from icalendar import Calendar
from playwright.sync_api import expect

from tests.support.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), "--demo") as site:
        site.wait_for_index()
        yield site


def test_without_javascript_a_visitor_finds_an_event_and_saves_its_date(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site.url}/events/")
        page.get_by_label("What").fill("meditaton")
        page.get_by_label("Where").fill("Manchester")
        page.get_by_role("button", name="Search").click()
        expect(page.get_by_text("for “meditation”")).to_be_visible()
        page.get_by_role("link", name="Meditation for Complete Beginners").click()
        start = page.locator(".facts time").get_attribute("datetime")
        page.get_by_text("Add to calendar").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Apple, Outlook").click()

        [saved] = Calendar.from_ical(download.value.path().read_bytes()).events
    assert (saved.summary, saved.start.isoformat()) == ("Meditation for Complete Beginners", start)


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_the_pages_are_accessible_and_fit_the_screen(site, page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    for path in ("/events/?tags=Meditation&include_cancelled=true", "/events/1/"):
        page.goto(site.url + path)

        assert Axe().run(page).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
