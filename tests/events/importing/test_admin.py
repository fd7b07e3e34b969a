import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile

from events.importing import uploads
from events.models import Event, Organiser
from events.models.imports import ImportJob, Subscription

NEW = "/admin/events/importjob/new/"
TEXT = "Headline,Kick-off\nClay,2030-03-01\n"
MAPPING = {"check": "", "column_0": "title", "column_1": "start"}


@pytest.fixture
def choir(db, client):
    """The organiser to which `client`, a coordinator, is limited."""
    user = User.objects.create_user("coordinator", is_staff=True)
    user.groups.add(Group.objects.get(name="Coordinators"))
    client.force_login(user)
    return user.organisers.create(name="Choir")


def upload(client, text=TEXT, **data):
    response = client.post(NEW, {"file": SimpleUploadedFile("spring.csv", text.encode()), **data})
    uploads.run_waiting()
    return response.url


def answer(client, url, data):
    response = client.post(url, data)
    uploads.run_waiting()
    return response


def test_a_mapping_is_checked_and_then_remembered(admin_client):
    url = upload(admin_client)
    assert "Only one column can be" in answer(admin_client, url, MAPPING | {"column_1": "title"}).text
    answer(admin_client, url, {"import": ""})
    answer(admin_client, url, MAPPING)
    assert not Event.objects.exists()
    answer(admin_client, url, {"import": ""})
    assert "1 will be added" in admin_client.get(upload(admin_client, TEXT + "Kites,2030-03-02\n")).text


def test_a_limited_coordinator_imports_for_their_organiser_and_sees_no_other_uploads(client, choir, admin_client):
    assert client.get(upload(admin_client)).status_code == 404
    file, museum = SimpleUploadedFile("a.csv", b"x"), Organiser.objects.create(name="Museum")
    assert "organiser" in client.post(NEW, {"file": file, "organiser": museum.pk}).context["form"].errors
    answer(client, upload(client, "title,start\nClay,2030-03-01\n", organiser=choir.pk), {"import": ""})
    assert Event.objects.get().organiser == choir


def test_staff_without_rights_to_events_cannot_import(db, client):
    client.force_login(User.objects.create_user("reader", is_staff=True))
    assert client.get(NEW).status_code == 403


def test_a_file_that_keeps_stopping_the_process_is_given_up(admin_client):
    url = upload(admin_client)
    ImportJob.objects.update(state="checking", attempts=uploads.MAX_ATTEMPTS)
    uploads.run_waiting()
    assert "stopped twice" in admin_client.get(url).text


def test_a_limited_coordinators_subscription_is_confined(client, choir):
    Subscription.objects.create(name="Someone else's", url="https://other.test/")
    data = {"name": "Ours", "url": "webcal://feed.test/a.ics", "organiser": choir.pk, "minutes": 60, "active": "on"}
    page = client.post("/admin/events/subscription/add/", data, follow=True).text
    assert "About to be fetched" in page
    assert "Someone else" not in page
    assert Subscription.objects.values_list("url", "is_confined").get(name="Ours") == ("https://feed.test/a.ics", True)
