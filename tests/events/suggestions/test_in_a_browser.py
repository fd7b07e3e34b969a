"""From the admin's switch to the sender's mailbox, on a real site with a real mail server."""

import random

import pytest
import requests
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from events.pages.suggestions.guards import QUICKEST_SECONDS
from tests.events.suggestions.sender import FORM, SENDER
from tests.support.mail import MailServer, link_in
from tests.support.site import Site, wait_until

expect.set_options(timeout=20_000)
STAFF = "staff@example.org"
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "locale": "en-GB"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with MailServer() as server, Site(tmp_path_factory.mktemp("site"), EVENTSITE_MAIL_URL=server.url) as site:
        site.mail = server
        site.sql("UPDATE auth_user SET email = %s", [STAFF])
        site.import_csv("title,start,city\nThe Ukulele Night,2090-03-14 19:00,Leeds\n")
        yield site


def test_the_whole_path_of_a_suggestion(site, browser, page, tmp_path):
    switch_on(site, page)
    large_photo = tmp_path / "photo.png"
    Image.frombytes("RGB", (1600, 1200), random.Random(0).randbytes(1600 * 1200 * 3)).save(large_photo)
    assert large_photo.stat().st_size > 5 * 2**20

    with browser.new_context(**PHONE) as phone:
        send_suggestion(site, phone.new_page(), large_photo)

    [news] = wait_until(lambda: site.mail.to(STAFF))
    page.goto(link_in(news))
    expect(page.locator(".duplicates")).to_contain_text("The Ukulele Night")
    expect(page.get_by_role("img", name="Confetti")).to_have_js_property("naturalWidth", 800)
    assert_accessible(page, ".review")
    page.get_by_role("link", name="Edit", exact=True).click()
    page.fill("#id_title", "Ukulele for Beginners")
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    page.get_by_role("link", name="Publish or decline it").click()
    page.get_by_role("button", name="Publish").click()

    [outcome] = wait_until(lambda: site.mail.to(SENDER))
    page.goto(link_in(outcome))
    expect(page.get_by_role("heading", level=1)).to_have_text("Ukulele for Beginners")
    site.wait_for_index()
    for path in "/events/", "/api/events/search", "/api/events/feed.ics", "/api/events/feed.rss", "/api/events/changes":
        text = requests.get(site.url + path).text
        assert "Ukulele for Beginners" in text
        assert SENDER not in text
    site.run("export_events", tmp_path / "all.json")
    assert SENDER not in (tmp_path / "all.json").read_text()


def test_an_invited_coordinator_chooses_a_password_on_a_phone(site, browser, page):
    log_in(site, page, "/admin/events/organiser/add-coordinator/")
    page.get_by_label("Username").fill("helper")
    page.get_by_label("Email address").fill("helper@example.org")
    page.get_by_label("Or all events").check()
    assert_accessible(page, "#content")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("is on its way")).to_be_visible()
    assert_accessible(page, "#content")

    [invitation] = wait_until(lambda: site.mail.to("helper@example.org"))
    with browser.new_context(**PHONE) as phone:
        invited = phone.new_page()
        invited.goto(f"{site.url}/admin/login/")
        invited.get_by_role("link", name="Forgotten").click()
        expect(invited.get_by_label("Email")).to_be_visible()
        assert_accessible(invited, "#content")
        invited.goto(link_in(invitation))
        assert_accessible(invited, "#content")
        for name in "new_password1", "new_password2":
            invited.fill(f"#id_{name}", "seven quiet herons")
        invited.keyboard.press("Enter")
        expect(invited.get_by_role("link", name="Add an event")).to_be_visible()


def log_in(site, page, path):
    page.goto(site.url + path)
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(site.admin_password)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(lambda url: "/login/" not in url)


def switch_on(site, page):
    assert requests.get(site.url + FORM).status_code == 404
    log_in(site, page, "/admin/eventsite/sitesettings/")
    page.get_by_label("Take suggestions").check()
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()


def send_suggestion(site, page, photo):
    page.goto(site.url + FORM)
    assert_accessible(page)
    page.get_by_label("Picture", exact=True).set_input_files(photo)
    page.get_by_label("Repeats").select_option("Every week")
    entered = {"title": "Ukulele Night", "picture_alt": "Confetti", "start_date": "2090-03-14", "start_time": "19:30"}
    for name, value in (entered | {"until": "2090-03-28", "venue": "New Hall", "email": SENDER}).items():
        page.fill(f"#id_{name}", value)
    page.wait_for_timeout(QUICKEST_SECONDS * 1000)
    page.keyboard.press("Enter")

    expect(page.get_by_role("alert")).to_be_focused()
    expect(page.get_by_label("Use “photo.png”")).to_be_checked()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Town or city")).to_be_focused()
    page.keyboard.type("Leeds\n")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert_accessible(page)


def assert_accessible(page, part=None):
    results = Axe().run(page, context=part)
    assert results.violations_count == 0, results.generate_report()
