import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse

from events.domain.coordinators import grant_all_organisers
from events.models import Event, Organiser, Picture, Venue
from tests.events.admin.forms import EVENTS, act, add, errors_of, listed, page_of, save, submit
from tests.support.factories import add_date, make_event

ADD_COORDINATOR = "/admin/events/organiser/add-coordinator/"
PASSWORD = "seven quiet herons"


@pytest.fixture
def coordinator(admin_client):
    def logged_in(*organisers):
        account = {"username": "coordinator", "password1": PASSWORD, "password2": PASSWORD}
        reach = {"organisers": [row.pk for row in organisers]} if organisers else {"all_organisers": "on"}
        save(admin_client, ADD_COORDINATOR, **account, **reach, confirmed=1)
        client = Client()
        assert client.login(username="coordinator", password=PASSWORD)
        return client

    return logged_in


@pytest.fixture
def ours(db):
    return make_event("Ours", organiser=Organiser.objects.create(name="Our Club"), published=False)


@pytest.fixture
def theirs(db):
    related = {"organiser": Organiser.objects.create(name="Their Club"), "venue": Venue.objects.create(name="Hall")}
    return make_event("Their Secret", published=False, tags=["Shared"], **related)


def delete_selected(client, row):
    selection = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
    return client.post(f"/admin/events/{row._meta.model_name}/", selection)


def test_a_coordinator_reaches_all_of_the_catalogue_and_nothing_else(coordinator, ours, theirs):
    client = coordinator()

    for model in admin.site._registry:
        page = client.get(reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"), follow=True)
        assert page.status_code == (200 if model._meta.app_label == "events" else 403), model
    assert client.get(ADD_COORDINATOR).status_code == 403
    assert "coordinators" not in client.get(page_of(ours.organiser)).context["adminform"].form.fields
    assert listed(client) == ["Their Secret", "Ours"]


def test_a_limited_coordinator_sees_and_changes_only_their_organisers_events(coordinator, ours, theirs):
    make_event("Nobody's")
    client = coordinator(ours.organiser)

    assert listed(client) == ["Ours"]
    assert listed(client, organiser=theirs.organiser_id) == []
    for page in ("change", "delete", "history"):
        assert client.get(f"{EVENTS}{theirs.pk}/{page}/").status_code == 302
    act(client, "publish", [ours, theirs])
    assert list(Event.objects.filter(published=False)) == [theirs]


def test_a_limited_coordinators_events_are_their_organisers(coordinator, ours, theirs):
    client = coordinator(ours.organiser)
    suggestions = {"app_label": "events", "model_name": "event", "field_name": "organiser"}

    assert add(client).organiser == ours.organiser
    assert "valid choice" in errors_of(submit(client, page_of(ours), organiser=theirs.organiser_id))
    assert "required" in errors_of(submit(client, page_of(ours), organiser=""))
    assert [row["text"] for row in client.get("/admin/autocomplete/", suggestions).json()["results"]] == ["Our Club"]


def test_a_limited_coordinator_cannot_change_what_others_use(coordinator, ours, theirs):
    client = coordinator(ours.organiser)
    spare = Venue.objects.create(name="Spare")

    make_event("Public", venue=theirs.venue, tags=["Shared"])

    for row in (theirs.venue, theirs.tags.get()):
        assert submit(client, page_of(row), name="Mine").status_code == 403
        refusal = delete_selected(client, row)
        assert "Their Secret" not in refusal.text
        row.refresh_from_db()
    merge = {"action": "merge", "_selected_action": [spare.pk, theirs.venue_id], "survivor": spare.pk, "confirmed": 1}
    client.post("/admin/events/venue/", merge)
    assert Venue.objects.count() == 2
    save(client, page_of(spare), name="Mine")


def test_a_limited_coordinator_does_not_learn_what_only_anothers_draft_uses(coordinator, ours, theirs):
    add_date(theirs, "2030-04-01", venue=Venue.objects.create(name="Hideaway"))
    add_date(ours, "2030-04-01", venue=Venue.objects.create(name="Our Shed"))
    make_event("Public", venue=Venue.objects.create(name="Town Square"))
    Venue.objects.create(name="Unused")
    client = coordinator(ours.organiser)
    suggestions = {"app_label": "events", "model_name": "event", "field_name": "venue"}

    seen = ["Our Shed", "Town Square", "Unused"]
    assert [row.name for row in client.get("/admin/events/venue/").context["cl"].result_list] == seen
    assert [row["text"] for row in client.get("/admin/autocomplete/", suggestions).json()["results"]] == seen
    assert [client.get(page_of(row)).status_code for row in (theirs.venue, theirs.tags.get())] == [302, 302]
    for field in ("venue", "occurrences__0__venue"):
        refusal = submit(client, page_of(ours), **{field: theirs.venue_id})
        assert ("valid choice" in errors_of(refusal), "Hall" in refusal.text) == (True, False)


@pytest.mark.parametrize("had_all", [False, True])
def test_a_coordinator_who_is_taken_off_their_last_organiser_reaches_nothing(
    admin_client, coordinator, ours, theirs, had_all
):
    client = coordinator() if had_all else coordinator(ours.organiser)
    save(admin_client, page_of(ours.organiser), coordinators=[User.objects.get(username="coordinator").pk])
    assert listed(client) == ["Ours"]

    save(admin_client, page_of(ours.organiser), coordinators=[])

    assert listed(client) == []
    assert "You manage no organiser" in client.get(EVENTS).text


def test_a_new_coordinators_reach_must_be_chosen(admin_client):
    account = {"username": "coordinator", "password1": PASSWORD, "password2": PASSWORD}
    assert "Tick either" in submit(admin_client, ADD_COORDINATOR, **account, confirmed=1).text


def test_the_picture_of_a_draft_is_served_only_to_those_who_manage_it(coordinator, client, ours, theirs):
    own, other = (Picture.objects.create(event=event, file=ContentFile(b"x", "a.png")).url for event in (ours, theirs))
    limited = coordinator(ours.organiser)

    assert [client.get(url).status_code for url in (own, own.replace("/pictures/", "/./pictures//"))] == [404, 404]
    assert (limited.get(own)["Cache-Control"], limited.get(other).status_code) == ("private, no-store", 404)
    act(limited, "publish", [ours])
    assert client.get(own).content == b"x"


def test_a_limited_coordinator_cannot_lift_their_limit(coordinator):
    organiser = Organiser.objects.create(name="Our Club")
    client = coordinator(organiser)

    save(client, page_of(organiser), coordinators=[])
    assert client.post(f"/admin/events/organiser/{organiser.pk}/delete/", {"post": "yes"}).status_code == 403
    delete_selected(client, organiser)

    assert organiser.coordinators.count() == 1
    assert client.get(f"{EVENTS}remove-demo/").status_code == 403


def test_a_draft_is_previewed_by_those_who_manage_it_only(coordinator, client, ours, theirs):
    limited = coordinator(ours.organiser)
    preview, other = (reverse("event-preview", args=[event.pk]) for event in (ours, theirs))

    assert f'href="{preview}">Preview draft' in limited.get(page_of(ours)).text
    assert "Ours" in limited.get(preview).text
    assert limited.get(other).status_code == 404
    assert "Ours" not in client.get(preview, follow=True).text


def test_staff_who_may_only_look_see_an_events_dates(client, ours):
    user = User.objects.create_user("reader", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_event"))
    grant_all_organisers(user)
    client.force_login(user)

    assert "19:30" in client.get(page_of(ours), follow=True).text
    assert client.post(page_of(ours), {"title": "Mine"}).status_code == 403
