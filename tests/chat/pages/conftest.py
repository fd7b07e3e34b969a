import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.chat.pages.catalogue import add_catalogue
from tests.chat.pages.chat_page import ChatPage
from tests.support.site import Site

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def site(tmp_path_factory, model_server):
    """With no head start, the scripted model decides every search."""
    with Site(
        tmp_path_factory.mktemp("site"),
        OPENAI_BASE_URL=model_server.url,
        EVENTSITE_HEAD_START="off",
        EVENTSITE_AGENT_MODULES=Path(__file__).with_name("other_agents.py"),
    ) as site:
        add_catalogue(site)
        yield site


@pytest.fixture
def outside_requests(page):
    """What the page tried to fetch from beyond this machine. All of it fails."""
    addresses = []

    def refuse(route):
        addresses.append(route.request.url)
        route.abort()

    page.context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/]|localhost[:/])"), refuse)
    return addresses


@pytest.fixture
def chat(page, site, model, outside_requests):
    blocked = []
    page.on("console", lambda message: "Content Security Policy" in message.text and blocked.append(message.text))
    yield ChatPage(page, site.url)
    assert blocked == []
