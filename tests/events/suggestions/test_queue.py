from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from events.domain.coordinators import GROUP_NAME
from events.models import Event, Organiser, Suggestion, Venue
from events.suggestions import queue
from events.suggestions.duplicates import likely_duplicates
from tests.events.admin.forms import EVENTS, act, change, page_of
from tests.events.suggestions.sender import SENDER, photo, suggest
from tests.support.factories import make_event
from tests.support.mail import delivered, link_in

pytestmark = pytest.mark.usefixtures("form_is_on")
QUEUE = "/admin/events/suggestion/"
NEW = {"venue": "New Hall", "street": "1 High St", "organiser": "New Club"}


def coordinator_of(name):
    user = User.objects.create_user(name, f"{name}@example.org", is_staff=True)
    user.groups.add(Group.objects.get(name=GROUP_NAME))
    user.organisers.create(name=name)
    client = Client()
    client.force_login(user)
    return client


def test_a_coordinator_hears_of_sees_and_decides_on_only_their_own(admin_user, mail_server):
    ours, theirs = coordinator_of("ours"), coordinator_of("theirs")
    own, nobodys = suggest(organiser="Ours"), suggest()

    told = sorted(message.recipients[0] for message in delivered(mail_server))

    assert told == [admin_user.email, admin_user.email, "ours@example.org"]
    assert link_in(mail_server.to("ours@example.org")[0]).endswith(page_of(own))
    assert [list(client.get(QUEUE).context["cl"].result_list) for client in (ours, theirs)] == [[own], []]
    assert "1 event from a visitor is waiting." in ours.get("/admin/").text
    assert theirs.post(page_of(own), {"publish": 1}).status_code == ours.get(page_of(nobodys)).status_code == 404
    ours.post(page_of(own), {"decline": 1, "reason": "Full."})
    assert [client.get(page_of(own)).status_code for client in (ours, theirs)] == [200, 404]


def test_publishing_adds_the_venue_and_organiser_and_tells_the_sender_once(admin_client, mail_server):
    suggestion = suggest(**NEW)
    change(admin_client, suggestion.event, title="Ukulele Evening")

    for _ in range(2):
        admin_client.post(page_of(suggestion), {"publish": 1, "add_venue": "on", "add_organiser": "on"})
    queue.close_published()
    delivered(mail_server)

    event, [message] = Event.objects.public().get(), mail_server.to(SENDER)
    assert (str(event.venue), event.venue.street, event.place_note) == ("New Hall, Leeds", "1 High St", "")
    assert (event.organiser.name, event.time_zone) == ("New Club", "Europe/London")
    assert "“Ukulele Evening”" in message.text
    assert link_in(message).endswith(event.get_absolute_url())


def test_publishing_the_draft_by_another_way_settles_it_too(admin_client, mail_server):
    suggestion = suggest(**NEW)

    act(admin_client, "publish", [suggestion.event])
    admin_client.post(page_of(suggestion), {"decline": 1, "reason": "Too late."})
    queue.close_published()
    delivered(mail_server)

    assert Suggestion.objects.get().state == "published"
    assert [message["Subject"] for message in mail_server.to(SENDER)] == ["Your event is on Event Chat"]
    assert not Venue.objects.exists()


def test_publishing_all_drafts_leaves_suggestions_out(admin_client):
    suggestion, own = suggest(), make_event(published=False)
    assert "Suggested" in admin_client.get(EVENTS).text

    admin_client.post(EVENTS, {"action": "publish", "index": 0, "select_across": 1, "_selected_action": own.pk})

    assert list(Event.objects.filter(published=False)) == [suggestion.event]


def test_a_suggestion_does_not_keep_the_same_event_from_being_imported(tmp_path):
    suggestion = suggest(start_time="19:30")
    (tmp_path / "events.csv").write_text("title,start,city\nUkulele Night,2090-03-14 19:30,Leeds\n")

    call_command("import_events", tmp_path / "events.csv")

    assert [date.event for date in likely_duplicates(suggestion.event, None)] == [Event.objects.public().get()]


def test_declining_needs_a_reason_and_mails_no_word_of_the_senders(admin_client, mail_server):
    chosen = dict.fromkeys(["title", "description", "name", "venue", "street", "organiser"], "Chosen")
    suggestion = suggest(**chosen, picture=photo())
    assert "This field is required" in admin_client.post(page_of(suggestion), {"decline": 1}).text
    delivered(mail_server)
    assert mail_server.to(SENDER) == []

    admin_client.post(page_of(suggestion), {"decline": 1, "reason": "Not local.\r\nSorry & <thanks>", "tell_sender": 1})

    [message] = delivered(mail_server)
    assert "\n\n> Not local.\n> Sorry & <thanks>\n\n" in message.text
    assert "Chosen" not in message["Subject"] + message.text
    assert [model.objects.count() for model in (Event, Venue, Organiser)] == [0, 0, 0]
    assert "Not local." in admin_client.get(page_of(suggestion)).text


def test_deleting_takes_waiting_drafts_along_and_tells_nobody(admin_client, mail_server):
    spam, published = suggest(), suggest(email="other@example.org")
    queue.publish(published.pk)

    admin_client.post(QUEUE, {"action": "delete_selected", "_selected_action": spam.pk, "post": "yes"})
    admin_client.post(f"{QUEUE}{published.pk}/delete/", {"post": "yes"})
    delivered(mail_server)

    assert (list(Event.objects.all()), Suggestion.objects.count()) == ([published.event], 0)
    assert mail_server.to(SENDER) == []


def test_the_senders_address_is_forgotten_ninety_days_after_the_decision():
    old, waiting = suggest(), suggest()
    queue.publish(old.pk)
    Suggestion.objects.update(received_at=timezone.now() - timedelta(days=200))
    Suggestion.objects.filter(pk=old.pk).update(decided_at=timezone.now() - timedelta(days=91))

    queue.forget_old()

    assert (list(Suggestion.objects.all()), Event.objects.count()) == ([waiting], 2)


def test_its_text_stays_text_in_the_admin(admin_client):
    markup = '"><img src=x>'
    suggestion = suggest(**dict.fromkeys(["title", "description", "name", "venue", "organiser"], markup))

    for address in QUEUE, page_of(suggestion), page_of(suggestion.event), f"/events/{suggestion.event.pk}/preview/":
        text = admin_client.get(address).text
        assert "&lt;img src=x" in text
        assert "<img src=x" not in text


def test_likely_duplicates_share_a_day_and_a_title_or_a_slot():
    hall = Venue.objects.create(name="Hall", city="Leeds")
    make_event("Strum Along", start="2090-03-14 19:30", venue=hall)
    make_event("The ukulélé night!", start="2090-03-21 18:00", city="Leeds")
    make_event("Ukulele Night, a draft", start="2090-03-14 19:30", published=False)
    make_event("Ukulele Night", start="2090-03-15 19:30", venue=hall)
    make_event("Pottery", start="2090-03-14 10:00", venue=hall)
    draft = suggest(venue="Hall", start_time="19:30", repeat="weekly", until="2090-03-31").event

    found = [
        {date.event.title for date in likely_duplicates(draft, reach)} for reach in (None, Organiser.objects.none())
    ]

    public = {"Strum Along", "The ukulélé night!"}
    assert found == [public | {"Ukulele Night, a draft"}, public]
