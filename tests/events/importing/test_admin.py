import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile

from events.importing import uploads
from events.models import Event, Organiser
from events.models.imports import ImportJob, Source, Subscription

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


def test_a_mapping_outlives_a_try_that_was_never_imported(admin_client):
    answer(admin_client, upload(admin_client, TEXT + "Kites,soon\n"), MAPPING)
    assert "2 will be added" in admin_client.get(upload(admin_client, TEXT + "Kites,2030-03-02\n")).text


def test_a_doubt_about_the_source_is_asked_and_changed_answers_are_previewed_first(admin_client):
    text = "id,title,start\n1,Clay,2030-03-01\n"
    answer(admin_client, upload(admin_client, text), {"import": ""})
    url, source = upload(admin_client, text.replace("03-01", "03-08")), Source.objects.get()
    assert "a new version of “spring.csv”" in admin_client.get(url).text
    form = {"answers": "", "column_0": "id", "column_1": "title", "column_2": "start", "source_name": "spring.csv (2)"}
    answer(admin_client, url, form | {"check": "", "source": "new"})
    assert "1 will be added" in admin_client.get(url).text

    answer(admin_client, url, form | {"import": "", "source": source.pk})
    assert "1 will be changed" in admin_client.get(url).text
    answer(admin_client, url, form | {"import": "", "source": source.pk})
    assert str(Event.objects.get().occurrences.get()) == "2030-03-08"


def test_a_limited_coordinator_reaches_only_their_organisers_sources(client, choir, load):
    theirs = load("title,start\nTalk,2030-03-01\n", source="Museum's", organiser="Museum")
    load("title,start,organiser\nSing,2030-03-01,Choir\n", source="Rehearsals")
    for page in (client.get("/admin/events/source/").text, client.get(NEW).text):
        assert ("Rehearsals" in page, "Museum" in page) == (True, False)
    assert client.post(f"/admin/events/source/{theirs.source_id}/undo/{theirs.run_id}/").status_code == 404
    assert client.post(f"/admin/events/source/{theirs.source_id}/clashes/").status_code == 404


def test_a_renamed_source_is_known_by_its_new_name(admin_client, load):
    report = load("title,start\nTalk,2030-03-01\n")
    admin_client.post(f"/admin/events/source/{report.source_id}/change/", {"name": "Talks", "time_zone": "UTC"})
    assert Event.objects.get().source == "Talks"
    assert load("title,start\nWalk,2030-03-02\n", source="Talks").source_id == report.source_id
