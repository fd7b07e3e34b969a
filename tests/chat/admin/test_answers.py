from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from chat.models.answers import Answer
from events.models import Tag, Venue
from eventsite.models import SiteSettings

ANSWERS = "/admin/chat/answer/"


def test_a_file_is_imported_or_its_fault_is_shown(admin_client):
    def upload(content):
        return admin_client.post(f"{ANSWERS}import/", {"file": SimpleUploadedFile("a.csv", content)}, follow=True).text

    assert "names the columns" in upload(b"title,start")
    assert "1 added" in upload(b"question,answer\nDogs?,No.")
    assert Answer.objects.get().text == "No."


def test_a_phrasing_is_added_once_and_to_one_answer_only(admin_client):
    dogs, cats = (Answer.objects.create(question=question, text="No.") for question in ("Dogs?", "Cats?"))
    for answer in (dogs, dogs, cats):
        response = admin_client.post(f"{ANSWERS}phrasing/", {"question": "pets & me", "answer": answer.pk})

    assert response.url == f"{ANSWERS}try/?question=pets+%26+me"
    assert dict(Answer.objects.values_list("question", "phrasings")) == {"Dogs?": "pets & me", "Cats?": ""}


def test_an_alias_is_added_to_a_venue_or_a_tag(admin_client):
    venue, tag = Venue.objects.create(name="Town Hall", city="Leeds"), Tag.objects.create(name="Comedy")
    Tag.objects.create(name="Jazz")
    for alias, named in [("LTH", {"venue": venue.pk}), ("laughs", {"tag": tag.pk}), ("jazz", {"tag": tag.pk})] * 2:
        admin_client.post(f"{ANSWERS}alias/", {"alias": alias, **named})

    assert Venue.objects.get().other_names == ["LTH"]
    assert Tag.objects.get(pk=tag.pk).aliases == ["laughs"]


def test_someone_who_may_only_read_answers_teaches_nothing(client, django_user_model):
    user = django_user_model.objects.create_user("reader", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_answer"))
    client.force_login(user)

    assert [client.post(f"{ANSWERS}{page}/").status_code for page in ("import", "phrasing", "alias")] == [403] * 3
    assert client.get(f"{ANSWERS}try/").status_code == 200


def test_the_front_page_puts_daily_work_above_agents(admin_client):
    apps = {app["app_label"]: app["models"] for app in admin_client.get("/admin/").context["app_list"]}

    assert list(apps) == ["events", "chat", "eventsite", "auth", "agents"]
    assert [model["object_name"] for model in apps["chat"]] == ["Answer", "Insights", "Conversation"]
    assert {"StoredAgent", "Flow", "Connection", "RestTool"} <= {model["object_name"] for model in apps["agents"]}


def test_the_home_area_must_be_a_known_town(admin_client):
    settings = {"name": "Hall", "colour": "#000000"}
    for town in ("Leeds", "Zzyzxqq"):
        admin_client.post("/admin/eventsite/sitesettings/1/change/", settings | {"home_area": town})

    assert SiteSettings.load().home_area == "Leeds"
