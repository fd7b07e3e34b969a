from datetime import timedelta

import pytest
from django.utils import timezone

from chat import builtin
from chat.agents import Agent
from chat.core.context import Context
from events.search import SearchQuery, search
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db


@pytest.fixture
def agents(monkeypatch):
    known = {"weather": Agent(name="weather", title="Forecasts"), "payroll": Agent(name="payroll", public=False)}
    monkeypatch.setattr("chat.pages.views.find_agent", known.get)


@pytest.mark.parametrize("address", ["/chat/{}/", "/?agent={}", "/embed/?agent={}"])
def test_only_public_agents_have_a_page(client, agents, address):
    assert "<h1>Forecasts</h1>" in client.get(address.format("weather")).text
    assert client.get(address.format("payroll")).status_code == 404
    assert client.get(address.format("unknown")).status_code == 404


def test_a_language_with_no_translation_gets_a_page_that_says_it_is_english(client):
    assert '<html lang="en" dir="ltr">' in client.get("/", headers={"Accept-Language": "ar"}).text


def test_only_the_embedded_page_can_be_framed(client):
    embedded = client.get("/embed/")

    assert client.get("/")["X-Frame-Options"] == "DENY"
    assert "X-Frame-Options" not in embedded
    assert embedded["Content-Security-Policy"].startswith("default-src 'self';")
    assert embedded["Content-Security-Policy"].endswith("; frame-ancestors 'self'")


@pytest.fixture
def catalogue(reindex):
    today = timezone.localdate()
    sunday = today + timedelta(days=6 - today.weekday())
    make_event("Quartet", start=sunday, tags=["Jazz"], city="Leeds", country="GB", price="free")
    make_event("Pottery", start="2090-01-01", tags=["Crafts"], city="Paris", country="FR")
    make_event("Trio", start="2090-01-02", tags=["Jazz"], city="Leeds", country="GB")
    for _copy in range(3):
        make_event("Over", start="2001-01-01", tags=["History"], city="Rome", country="IT")
        make_event("Draft", start="2090-01-01", tags=["Secret"], city="Oslo", country="NO", published=False)
    reindex()


def questions(client, **query):
    return [starter.question for starter in client.get("/", query).context["starters"]]


def test_starters_come_from_upcoming_published_events(client, catalogue):
    assert questions(client) == [
        "What’s on this weekend?",
        "Show me Jazz events",
        "What’s on in Leeds?",
        "Are there any free events?",
    ]


def test_starters_also_find_events_when_typed(client, catalogue):
    context = Context(timezone.localtime(), "http://testserver")
    for question in questions(client) + questions(client, filter="country=FR"):
        call = builtin.decide([{"role": "user", "content": question}], context).call
        assert search(SearchQuery.model_validate_json(call.arguments))["total"] > 0, question


def test_starters_keep_to_a_pinned_filter(client, catalogue):
    assert questions(client, filter="locality=Paris") == ["Show me Crafts events", "What’s coming up?"]


@pytest.mark.parametrize("pinned", ["colour=red", "date_from=soon", "sort=distance", "near=Nowhereville", "tags=None"])
def test_a_filter_that_is_bad_or_finds_nothing_leaves_no_starters(client, catalogue, pinned):
    assert questions(client, filter=pinned) == []


def test_featured_events_lead_the_starters(client, catalogue, reindex):
    make_event('The "Big" Gala', start="2090-05-01", city="Leeds", country="GB", featured=True)
    reindex()

    assert questions(client)[0] == 'Tell me about “The "Big" Gala”'
    assert not any("Gala" in question for question in questions(client, filter="locality=Paris"))
