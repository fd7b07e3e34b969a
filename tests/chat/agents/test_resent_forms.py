"""Forms that a browser sends a second time: after an error, a double click or a reload."""

import pytest
from playwright.sync_api import expect

from tests.chat.tools.test_openapi import LIBRARY

SECRET = "opensesame"


@pytest.fixture
def page(browser, live_site):
    with browser.new_context(base_url=f"{live_site.url}/admin/") as context:
        page = context.new_page()
        page.goto("login/?next=/admin/")
        page.fill("[name=username]", "admin")
        page.fill("[name=password]", live_site.admin_password)
        page.click("[type=submit]")
        yield page


def fail_to_save(page):
    """Twice, since what is carried must survive being carried."""
    for _ in range(2):
        with page.expect_navigation():
            page.click("[name=_save]")
        expect(page.locator(".errornote")).to_be_visible()
        assert SECRET not in page.content()


def save(page):
    page.click("[name=_save]")
    expect(page.locator(".messagelist .success")).to_be_visible()


def test_a_new_model_key_outlives_an_error_in_another_field(page, live_site):
    page.goto("chat/connection/add/")
    for field, value in {"name": "local", "model": "small", "new_key": "former"}.items():
        page.fill(f"[name={field}]", value)
    save(page)
    page.get_by_role("link", name="local").last.click()
    page.fill("[name=new_key]", SECRET)
    page.fill("[name=name]", "two words")

    fail_to_save(page)
    page.fill("[name=name]", "local")
    save(page)

    assert live_site.sql("SELECT api_key FROM chat_connection") == [(SECRET,)]


def test_a_document_and_a_secret_outlive_an_error_and_its_tools_are_made_once(page, live_site):
    page.goto("chat/restapi/add/")
    page.fill("[name=name]", "Library")
    page.set_input_files("[name=file]", {"name": "library.yaml", "mimeType": "text/yaml", "buffer": LIBRARY})
    page.get_by_text("Add another Credential").click()
    page.fill("[name=credentials-0-new_secret]", SECRET)

    fail_to_save(page)
    page.fill("[name=base_url]", "https://books.test")
    save(page)

    assert page.url.endswith("/operations/")
    assert live_site.sql("SELECT secret FROM chat_credential") == [(SECRET,)]

    page.check("[name=operations] >> nth=0")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.click(".operations [type=submit]")
    assert "Made 1 tool" in page.request.fetch(sent.value).text()
    assert live_site.sql("SELECT count(*) FROM chat_resttool") == [(1,)]


def test_a_double_click_and_a_reload_make_one_api_key(page, live_site):
    page.goto("eventsite/apikey/add/")
    page.fill("[name=name]", "Kiosk")

    page.dblclick("[name=_save]")
    token = page.input_value("#new-key")
    page.reload()

    expect(page.get_by_text("No second key was made.")).to_be_visible()
    assert token not in page.content()
    assert live_site.sql("SELECT ending, revoked FROM eventsite_apikey") == [(token[-4:], False)]
