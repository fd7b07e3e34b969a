import json
from datetime import timedelta

import pytest
from django.utils import timezone

from events.importing.feeds import fetch_due
from events.importing.undo import undo
from events.models import Event, Organiser
from events.models.imports import ImportRun, Subscription
from eventsite.models import Mail
from tests.events.importing.helpers import calendar, titles
from tests.support.factories import make_event
from tests.support.mail import delivered, link_in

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


def test_staff_hear_once_of_a_subscription_that_keeps_failing(mail_server, serve, admin_user, monkeypatch):
    written = []
    for statuses in [500, 500, 200, 500, 500], [404], [500, 500, 500], [200, 404, 404, 404]:
        for status in statuses:
            subscription = serve(calendar(CLAY), status)
        written.append(Mail.objects.count())
    monkeypatch.undo()  # While feeds are served, every address leads to their server.

    message, _second = delivered(mail_server)

    assert written == [0, 1, 1, 2]
    assert message.recipients == [admin_user.email]
    assert "status 404" in message.text
    assert link_in(message).endswith(f"/admin/events/subscription/{subscription.pk}/change/")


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


def test_two_feeds_never_overwrite_each_others_events(serve):
    yoga = "UID:yoga@calendar | SUMMARY:Yoga | DTSTART:20300301T100000 | DESCRIPTION:"
    serve(calendar(yoga + "Gym"), path="/a")
    assert serve(calendar(yoga + "Barn"), path="/b").report["clashes"][0][2] == ["description", "Gym", "Barn"]
    serve(calendar(yoga.replace("T10", "T18") + "Hall"), path="/c")
    serve(calendar(yoga.replace("T10", "T12") + "Barn"), path="/b")
    assert [(event.description, str(event.occurrences.get())) for event in Event.objects.order_by("pk")] == [
        ("Gym", "2030-03-01 10:00"),
        ("Hall", "2030-03-01 18:00"),
    ]


def test_a_feed_takes_over_from_a_file_of_its_calendar_and_no_file_takes_it_back(serve, load):
    talk = "UID:0ab03762-6e6d-40d7-9ceb-b49844ba61a4 | DTSTART:20300301T100000 | SUMMARY:"
    load(calendar(talk + "Talk"))
    serve(calendar(talk + "Lecture"))
    assert load(calendar(talk + "Chat")).clash_count == 1
    assert titles() == ["Lecture"]


def test_an_entry_that_may_be_a_hidden_event_is_added_as_a_draft(serve):
    serve(calendar(CLAY, KITES).replace("UID:", "X-NO:"))
    Event.objects.filter(title="Kites").update(published=False)
    subscription = serve(calendar(CLAY, KITES.replace("0302", "0309")).replace("UID:", "X-NO:"))
    assert (titles(), Event.objects.count()) == (["Clay"], 3)
    assert "so this one is a draft" in subscription.report["warnings"]["listed"][0][2]


def test_a_subscription_for_one_organiser_makes_no_other(serve, outside):
    Subscription.objects.create(name="/", url=outside.url("/"), organiser=Organiser.objects.create(name="Studio"))
    serve(calendar(CLAY + " | ORGANIZER;CN=Office Desk:mailto:desk@studio.example"))
    assert (Event.objects.get().organiser.name, Organiser.objects.count()) == ("Studio", 1)


TABLE = "start,title\n2030-03-01,Clay\n2030-03-02,Kites\n2030-03-03,Yoga\n"
PAGE = "".join(
    f'<script type="application/ld+json">{{"@type": "Event", "name": "{name}", "startDate": "2030-03-01"}}</script>'
    for name in ("Clay", "Kites", "Yoga")
).join(["<html><body>", "</body></html>"])


@pytest.mark.parametrize(
    ("whole", "cut"),
    [
        (TABLE, "2030-03-03"),
        (TABLE, "ites"),
        (PAGE, '<script type="application/ld+json">{"@type": "Event", "name": "Y'),
    ],
    ids=["after a row", "within a row", "a page"],
)
def test_a_download_that_may_be_cut_short_withdraws_nothing_for_an_hour(serve, whole, cut):
    serve(whole)
    for _again in range(2):
        assert "may have been cut short" in serve(whole[: whole.index(cut)]).result
        assert titles() == ["Clay", "Kites", "Yoga"]
    Subscription.objects.update(cut_short_at=timezone.now() - timedelta(hours=1))
    serve(whole[: whole.index(cut)])
    assert "Yoga" not in titles()


def test_json_on_one_line_shows_where_it_ends(serve):
    for names in (["Clay", "Kites"], ["Clay"]):
        serve(json.dumps({"events": [{"title": name, "start": "2030-03-01"} for name in names]}))
        assert titles() == names


def test_a_row_that_leaves_the_middle_of_a_table_is_withdrawn_at_once(serve):
    serve(TABLE)
    serve(TABLE.replace("2030-03-02,Kites\n", ""))
    assert titles() == ["Clay", "Yoga"]


@pytest.mark.parametrize(("choice", "left"), [("stay", ["Clay", "Kites"]), ("drafts", [])])
def test_deleting_one_asks_about_its_events_and_a_new_one_takes_them_over(serve, admin_client, choice, left):
    url = f"/admin/events/subscription/{serve(calendar(CLAY, KITES)).pk}/delete/"
    assert "It has 2 published events" in admin_client.get(url).text
    admin_client.post(url, {"post": "yes", "events": choice})
    assert (titles(), Subscription.objects.count()) == (left, 0)
    serve(calendar(CLAY + " | DESCRIPTION:New", KITES))
    assert (titles(), Event.objects.get(title="Clay").description) == (["Clay", "Kites"], "New")


def test_undoing_a_fetch_pauses_the_subscription(serve):
    serve(calendar(CLAY, KITES))
    undo(ImportRun.objects.get(pk=serve(calendar(CLAY)).report["run_id"]), None)
    assert (titles(), Subscription.objects.get().active) == (["Clay", "Kites"], False)
