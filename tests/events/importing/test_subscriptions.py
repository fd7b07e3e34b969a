import pytest
from django.utils import timezone

from events.importing.feeds import fetch_due
from events.models import Event
from events.models.imports import Subscription
from tests.events.importing.helpers import calendar, titles
from tests.support.factories import make_event

CLAY = "UID:1 | SUMMARY:Clay | DTSTART:20300301T100000"
KITES = "UID:2 | SUMMARY:Kites | DTSTART:20300302T100000"


@pytest.fixture
def serve(db, outside):
    """Makes a feed say something, has it fetched, and returns its subscription."""

    def serve(body, status=200, path="/"):
        outside.pages[path] = (status, {}, body.encode())
        Subscription.objects.update_or_create(name=path, defaults={"url": outside.url(path), "due_at": timezone.now()})
        fetch_due()
        return Subscription.objects.get(name=path)

    return serve


def test_an_event_that_leaves_the_feed_is_withdrawn_until_it_returns(serve):
    serve(calendar(CLAY, KITES))
    assert serve(calendar(CLAY)).result == "0 added; 0 changed; 1 withdrawn; 1 unchanged."
    assert titles() == ["Clay"]
    serve(calendar(CLAY, KITES))
    assert (titles(), Event.objects.count()) == (["Clay", "Kites"], 2)


def test_a_draft_made_by_hand_stays_one(serve):
    serve(calendar(CLAY, KITES))
    Event.objects.filter(title="Kites").update(published=False)
    serve(calendar(CLAY))
    serve(calendar(CLAY, KITES + " | DESCRIPTION:Back"))
    assert titles() == ["Clay"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (calendar(CLAY), 500),
        (calendar(), 200),
        ("", 200),
        ("[]", 200),
        ("<html>Please log in</html>", 200),
        (calendar(CLAY).removesuffix("END:VCALENDAR\r\n"), 200),
        (calendar("UID:9 | SUMMARY:Broken"), 200),
    ],
    ids=["error", "no events", "nothing", "empty list", "page", "cut short", "all bad"],
)
def test_a_failed_or_empty_fetch_withdraws_nothing(serve, body, status):
    serve(calendar(CLAY, KITES))
    subscription = serve(body, status)
    assert subscription.succeeded is False
    assert subscription.result.endswith("Nothing was changed.")
    assert titles() == ["Clay", "Kites"]


def test_a_bad_entry_is_listed_and_its_event_stays(serve, admin_client):
    serve(calendar(CLAY, KITES))
    subscription = serve(calendar(CLAY, "UID:2 | DTSTART:whenever"))
    assert titles() == ["Clay", "Kites"]
    assert "It has no title." in admin_client.get(f"/admin/events/subscription/{subscription.pk}/change/").text


def test_a_feed_that_issues_new_uids_every_time_adds_and_withdraws_nothing(serve):
    serve(calendar(CLAY, KITES))
    assert serve(calendar(CLAY, KITES).replace("UID:", "UID:new")).result == "0 added; 0 changed; 2 unchanged."


def test_an_event_stays_while_another_feed_has_it_or_if_it_was_typed_in(serve):
    make_event("Kites", start="2030-03-02 10:00")
    other = "UID:3 | SUMMARY:Other | DTSTART:20300303T100000"
    for path in ("/a", "/b"):
        serve(calendar(CLAY, KITES, other), path=path)
    serve(calendar(other), path="/a")
    assert titles() == ["Clay", "Kites", "Other"]
    serve(calendar(other), path="/b")
    assert titles() == ["Kites", "Other"]


def test_a_feed_cannot_rewrite_an_event_by_naming_its_public_uid(serve):
    event = make_event("Ours")
    serve(calendar(f"{CLAY} | X-EVENTSITE-UID:{event.uid} | X-EVENTSITE-UPDATED:2900-01-01T00:00:00+00:00"))
    assert titles() == ["Clay", "Ours"]


def test_it_is_fetched_only_when_due_and_only_from_allowed_addresses(serve, outside, settings):
    serve(calendar(CLAY))
    fetch_due()
    settings.PRIVATE_HOSTS_ALLOWED = []
    assert "private address" in serve(calendar(KITES)).result
    assert len(outside.seen) == 1
