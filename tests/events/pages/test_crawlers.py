import re
from urllib.robotparser import RobotFileParser

import pytest

from events.pages.crawlers import EventSitemap
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db


def locations(client, address):
    return re.findall("<loc>(.*?)</loc>", client.get(address).text)


def test_the_sitemap_lists_published_events_and_splits_when_long(client, settings, monkeypatch):
    settings.PUBLIC_URL = "https://example.org"
    pages = [f"https://example.org/events/{make_event().id}/" for _ in range(3)]
    make_event(published=False)

    assert locations(client, "/sitemap.xml") == pages
    monkeypatch.setattr(EventSitemap, "limit", 2)
    files = [each.removeprefix("https://example.org") for each in locations(client, "/sitemap.xml")]
    assert [locations(client, file) for file in files] == [pages[:2], pages[2:]]
    assert client.get("/sitemap.xml?p=3").status_code == 404


def test_robots_may_read_pages_and_feeds_only(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())

    addresses = ["/events/1/", "/api/events/feed.ics?free=true", "/admin/", "/api/events/search"]
    assert [robots.can_fetch("any", each) for each in addresses] == [True, True, False, False]
    assert robots.site_maps() == ["http://testserver/sitemap.xml"]
