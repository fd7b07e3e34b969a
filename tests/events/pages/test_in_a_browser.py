import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from axe_playwright_python.sync_playwright import Axe
from icalendar import Calendar
from playwright.sync_api import expect

from tests.chat.pages.chat_page import ChatPage
from tests.support.other_site import OtherSite
from tests.support.site import Site, wait_until
from tests.support.web import admin_session

HOST_PAGE = """<!doctype html><html lang="en"><title>Library</title>
<meta http-equiv="Content-Security-Policy" content="default-src {site}">
<main><h1>Library</h1><script src="{site}/embed/events.js" {attributes} async></script></main>"""


@pytest.fixture(scope="module")
def other():
    with OtherSite() as other:
        yield other


@pytest.fixture(scope="module")
def site(tmp_path_factory, other):
    with Site(tmp_path_factory.mktemp("site"), "--demo") as site:
        site.sql(
            "INSERT INTO eventsite_sitesettings (id, name, logo, colour, greeting, event_url_template, embedding_sites,"
            " map_tiles, map_credit) VALUES (1, 'Hall', '', '#4f46e5', '', '', %s, %s, '© <b>Our</b> tiles')",
            [other.url, other.url + "/{z}/{x}/{y}.png"],
        )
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
    for path in ("/events/?tags=Meditation&include_cancelled=true", "/events/1/", "/events/month/", "/events/map/"):
        page.goto(site.url + path)

        assert Axe().run(page).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_without_javascript_the_month_is_a_grid_and_on_a_phone_an_agenda(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site.url}/events/?tags=Meditation")
        page.get_by_role("link", name="Month").click()
        page.get_by_role("link", name="Next month").click()

        def columns():
            return {cell.bounding_box()["x"] for cell in page.locator("td:visible").all()}

        assert len(columns()) == 7
        page.set_viewport_size({"width": 360, "height": 700})
        assert len(columns()) == 1
        page.locator(".month li a").first.click()
        expect(page.get_by_role("link", name="Meditation", exact=True)).to_be_visible()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])  # One is always on another day than UTC.
def test_today_is_the_visitors(site, browser, zone):
    with browser.new_context(timezone_id=zone) as context:
        page = context.new_page()
        page.goto(f"{site.url}/events/")
        page.get_by_role("link", name="Today").click()

        expect(page.get_by_label("From")).to_have_value(today := str(datetime.now(ZoneInfo(zone)).date()))
        expect(page.get_by_role("link", name="Remove the filter Today")).to_be_visible()
        page.get_by_role("link", name="Month").click()
        expect(page.locator("[aria-current=date]")).to_have_attribute("data-day", today)


def test_tiles_load_only_on_the_map_where_a_keyboard_reaches_an_event(site, other, page):
    asked = []
    page.on("request", lambda request: request.url.startswith(site.url) or asked.append(request.url))
    page.goto(f"{site.url}/events/?locality=Manchester")
    assert asked == []

    page.get_by_role("link", name="Map").click()
    expect(page.locator(".leaflet-tile-loaded").first).to_be_visible()
    expect(page.get_by_role("link", name="© <b>Our</b> tiles")).to_be_visible()
    assert all(address.startswith(other.url) for address in asked)
    assert {referrer for path, referrer in other.requests if path.endswith(".png")} == {f"{site.url}/"}

    marker = page.locator(".marker:not(.is-cluster)").first
    marker.press("Enter")
    expect(link := page.locator(".leaflet-popup li a").first).to_be_focused()
    wait_until(lambda: page.evaluate("document.getAnimations().length") == 0)
    assert Axe().run(page).response["violations"] == []
    title = link.inner_text()
    page.keyboard.press("Escape")
    expect(marker).to_be_focused()
    marker.click()
    link.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def test_another_site_shows_its_events_in_its_colour_and_at_their_height(site, other, page):
    other.html = HOST_PAGE.format(site=site.url, attributes='data-filter="locality=Manchester" data-colour="#aa0000"')
    page.goto(other.url)
    frame = page.frame_locator("iframe")

    def expect_a_fit():
        height = frame.locator("html").evaluate("root => Math.ceil(root.getBoundingClientRect().height)")
        expect(page.locator("iframe")).to_have_css("height", f"{height}px")

    expect(frame.get_by_role("button", name="Search")).to_have_css("background-color", "rgb(170, 0, 0)")
    expect_a_fit()
    frame.get_by_label("What").fill("meditation")
    frame.get_by_label("What").press("Enter")
    expect(frame.get_by_role("link", name="Soonest first")).to_be_visible()
    assert all("Manchester" in card for card in frame.locator(".card").all_inner_texts())
    expect_a_fit()
    with page.expect_popup() as opened:
        frame.locator(".card a").first.click()
    expect(opened.value).to_have_url(re.compile(r"/events/\d+/"))
    frame.get_by_role("link", name="Month").click()
    expect(frame.get_by_role("table")).to_be_visible()
    expect_a_fit()
    assert Axe().run(page.frames[1]).response["violations"] == []
    assert page.context.cookies() == []


def test_a_site_that_is_not_listed_gets_a_link(site, other, page):
    other.html = HOST_PAGE.format(site=site.url, attributes='data-filter="free=true"')

    page.goto(other.url.replace("localhost", "127.0.0.1"))

    expect(page.get_by_role("link", name="What’s on")).to_have_attribute("href", f"{site.url}/events/?free=true")


def test_staff_build_a_tag_and_see_what_it_shows(site, page):
    page.context.add_cookies([{"name": c.name, "value": c.value, "url": site.url} for c in admin_session(site).cookies])
    page.goto(f"{site.url}/admin/eventsite/sitesettings/1/change/")
    page.get_by_role("link", name="Build the tag").click()
    page.get_by_label("Show").select_option("A month")
    page.get_by_label("Only this town").fill("Leeds")
    page.get_by_role("button", name="Update").click()

    tag = f'<script src="{site.url}/embed/events.js" data-filter="locality=Leeds" data-view="month" async></script>'
    expect(page.get_by_label("Paste this")).to_have_value(tag)
    expect(page.frame_locator("iframe").get_by_role("table")).to_be_visible()
    assert Axe().run(page, context=".tag-builder").response["violations"] == []
    page.get_by_label("Show").select_option("The chat")
    page.get_by_role("button", name="Update").click()
    expect(page.frame_locator("iframe").get_by_role("textbox", name="Message")).to_be_visible()


@pytest.mark.parametrize(("text", "device", "scheme"), [("#222", "dark", "light"), ("oklch(95% 0 0)", "light", "dark")])
def test_the_frame_is_as_light_or_dark_as_the_page_around_it(site, other, page, text, device, scheme):
    other.html = f'<div style="color: {text}"><script src="{site.url}/embed/events.js" data-limit="1"></script></div>'
    page.emulate_media(color_scheme=device)

    page.goto(other.url)

    expect(page.frame_locator("iframe").locator("html")).to_have_css("color-scheme", scheme)


def test_a_card_in_the_chat_opens_and_offers_its_own_date_at_its_own_venue(site, page):
    [(venue,)] = site.sql(
        "INSERT INTO events_venue (name, street, city, country) VALUES ('Pier', '2 Sea Rd', 'Hove', 'GB') RETURNING id"
    )
    [(moved, day)] = site.sql(
        "UPDATE events_occurrence SET venue_id = %s WHERE id = (SELECT date.id FROM events_occurrence AS date "
        "JOIN events_event AS event ON event.id = event_id WHERE event.title = %s "
        "ORDER BY start_date OFFSET 3 LIMIT 1) RETURNING id, start_date",
        [venue, "Meditation for Complete Beginners"],
    )
    site.wait_for_index()
    chat = ChatPage(page, site.url)
    chat.open()

    chat.ask(f"meditation on {day.day} {day:%B} in Hove")
    expect(chat.titles).to_have_text(["Meditation for Complete Beginners"])
    chat.ask("where is it?")
    expect(chat.replies.last).to_contain_text("Pier, 2 Sea Rd, Hove")
    assert {card.get_attribute("datetime")[:10] for card in chat.cards.locator("time").all()} == {str(day)}
    page.goto(chat.titles.last.get_by_role("link").get_attribute("href"))

    expect(page.locator(".facts")).to_contain_text("2 Sea Rd, Hove")
    expect(page.locator(".actions details a").first).to_have_attribute("href", re.compile(f"occurrence={moved}$"))


def test_see_all_in_a_pinned_chat_shows_the_same_events(site, page):
    page.goto(f"{site.url}/?filter=any_tags%3DMusic,Meditation,Food")
    ChatPage(page).ask("music or art events")
    tally = page.locator(".shelf-head strong").inner_text()

    page.goto(site.url + page.get_by_role("link", name="See all").get_attribute("href"))

    expect(page.locator(".list-heading h2")).to_have_text(tally)
