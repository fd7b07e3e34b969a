import shutil

import pytest
from playwright.sync_api import sync_playwright

# Test events have pictures at addresses that must not be fetched.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost"


@pytest.fixture(scope="module")
def browser():
    """Module-scoped because Playwright keeps an event loop running, which async tests and the ORM refuse."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[LOOPBACK_ONLY])


@pytest.fixture
def page(browser):
    """A new visitor's tab. A script error in it fails the test."""
    with browser.new_context(locale="en-GB", timezone_id="UTC") as context:
        page = context.new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []
