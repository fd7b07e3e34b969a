import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.test import Client
from django.urls import reverse

from events.models import Event, Organiser, Venue
from tests.events.admin.forms import EVENTS, act, add, errors_of, listed, page_of, save, submit
from tests.support.factories import make_event

ADD_COORDINATOR = "/admin/events/organiser/add-coordinator/"
PASSWORD = "seven quiet herons"


@pytest.fixture
def coordinator(admin_client):
    def logged_in(*organisers):
        account = {"username": "coordinator", "password1": PASSWORD, "password2": PASSWORD}
        save(admin_client, ADD_COORDINATOR, **account, organisers=[row.pk for row in organisers], confirmed=1)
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

    for row in (theirs.venue, theirs.tags.get()):
        assert submit(client, page_of(row), name="Mine").status_code == 403
        refusal = delete_selected(client, row)
        assert "Their Secret" not in refusal.text
        row.refresh_from_db()
    merge = {"action": "merge", "_selected_action": [spare.pk, theirs.venue_id], "survivor": spare.pk, "confirmed": 1}
    client.post("/admin/events/venue/", merge)
    assert Venue.objects.count() == 2
    save(client, page_of(spare), name="Mine")


def test_a_limited_coordinator_cannot_lift_their_limit(coordinator):
    organiser = Organiser.objects.create(name="Our Club")
    client = coordinator(organiser)

    save(client, page_of(organiser), coordinators=[])
    assert client.post(f"/admin/events/organiser/{organiser.pk}/delete/", {"post": "yes"}).status_code == 403
    assert delete_selected(client, organiser).status_code == 403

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
    client.force_login(user)

    assert "19:30" in client.get(page_of(ours), follow=True).text
    assert client.post(page_of(ours), {"title": "Mine"}).status_code == 403
