import pytest
from playwright.sync_api import expect

from tests.chat.pages.chat_page import ChatPage, assert_accessible, searches
from tests.support.other_site import OtherSite

HOST_PAGE = """<!doctype html><html lang="en"><title>Library</title>
<meta http-equiv="Content-Security-Policy" content="default-src {site}">
<script src="{site}/widget.js" data-agent="events" data-filter="country=JP"></script>
<main><h1>Library</h1></main>"""
DENY_FRAMES_STORAGE = """if (window !== parent) for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""


@pytest.fixture
def host(site):
    """Another site, with the widget on its page."""
    with OtherSite() as other:
        other.html = HOST_PAGE.format(site=site.url)
        yield other.url
    site.sql("DELETE FROM eventsite_sitesettings")


def test_a_listed_site_gets_a_pinned_chat_that_lasts_without_cookies(page, site, model, host, outside_requests):
    site.sql(
        "INSERT INTO eventsite_sitesettings (id, name, logo, colour, greeting, event_url_template, embedding_sites) "
        "VALUES (1, %s, '', '#ffcc00', 'Hello there', '', %s)",
        ['Tom & "Jerry"', host],
    )
    model.script(searches(search="meditation"))
    page.add_init_script(DENY_FRAMES_STORAGE)
    page.goto(host)
    launcher = page.get_by_role("button", name='Chat with Tom & "Jerry"')
    expect(launcher).to_have_css("background-color", "rgb(255, 204, 0)")
    assert_accessible(page)

    launcher.click()
    chat = ChatPage(page.frame_locator("iframe"))
    expect(chat.page.get_by_role("heading", name="Hello there")).to_be_visible()
    chat.ask("Meditation")

    expect(chat.titles).to_have_text(["Evening Meditation"])
    page.reload()
    launcher.click()
    expect(chat.titles).to_have_text(["Evening Meditation"])
    assert page.context.cookies() == []
    chat.box.press("Escape")
    expect(page.locator("iframe")).to_be_hidden()
    expect(launcher).to_be_focused()


def test_a_site_that_is_not_listed_gets_no_button_and_is_told_why(page, host, outside_requests):
    with page.expect_console_message(lambda message: f"Add {host} to the sites that may embed" in message.text):
        page.goto(host)
    expect(page.get_by_role("button")).to_have_count(0)


def test_on_a_phone_a_frame_that_is_refused_leaves_a_way_out(page, site, host, outside_requests):
    site.sql(
        "INSERT INTO eventsite_sitesettings (id, name, logo, colour, greeting, event_url_template, embedding_sites) "
        "VALUES (1, 'Hall', '', '#ffcc00', '', '', %s)",
        [host],
    )
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(host)
    site.sql("UPDATE eventsite_sitesettings SET embedding_sites = ''")
    launcher = page.get_by_role("button", name="Chat with Hall")

    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        launcher.click()
    launcher.click()

    expect(page.locator("iframe")).to_be_hidden()
