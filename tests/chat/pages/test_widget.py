import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.chat.pages.chat_page import ChatPage, assert_accessible, searches

HOST_PAGE = """<!doctype html><html lang="en"><title>Library</title>
<meta http-equiv="Content-Security-Policy" content="default-src {site}">
<script src="{site}/widget.js" data-agent="events" data-filter="country=JP"></script>
<main><h1>Library</h1></main>"""
DENY_FRAMES_STORAGE = """if (window !== parent) for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""


@pytest.fixture
def host(site, tmp_path):
    """Another site, with the widget on its page."""
    (tmp_path / "index.html").write_text(HOST_PAGE.format(site=site.url))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()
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


def test_a_site_that_is_not_listed_cannot_frame_the_chat(page, host, outside_requests):
    page.goto(host)
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.get_by_role("button", name="Chat with Event Chat").click()
    expect(ChatPage(page.frame_locator("iframe")).box).to_have_count(0)
