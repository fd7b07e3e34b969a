import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from chat.models.agents import Connection, StoredAgent
from chat.models.rest import RestApi, RestTool
from tests.chat.tools.test_openapi import LIBRARY, SEARCH
from tests.support.rest_api import reply
from tests.support.tools import make_tool

KEY = "opensesame"


def post(client, address, **form):
    """The text of the page that results."""
    return client.post(f"/admin/chat/{address}", form, follow=True).text


def rows(prefix, *forms, initial=0):
    fields = {f"{prefix}-{index}-{name}": value for index, form in enumerate(forms) for name, value in form.items()}
    return {f"{prefix}-TOTAL_FORMS": len(forms), f"{prefix}-INITIAL_FORMS": initial, **fields}


def test_a_key_is_kept_but_not_taken_to_another_host(admin_client):
    stored = Connection.objects.create(name="a", base_url="https://a.test/v1", model="m", api_key=KEY)
    Connection.objects.create(name="b", model="m", is_default=True)
    address, form = f"connection/{stored.pk}/change/", {"name": "a", "model": "m", "is_default": "on"}

    post(admin_client, address, **form, base_url="https://a.test/v2")
    assert "enter the key again" in post(admin_client, address, **form, base_url="https://b.test/v1")
    assert list(Connection.objects.filter(is_default=True).values_list("base_url", "api_key")) == [
        ("https://a.test/v2", KEY)
    ]

    post(admin_client, address, **form, base_url="https://b.test/v1", remove_key="on")
    assert Connection.objects.get(name="a").api_key == ""


@pytest.mark.parametrize("may", ["view", "view|change|delete"])
def test_no_page_shows_a_stored_secret(client, django_user_model, api, may):
    user = django_user_model.objects.create_user("viewer", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="chat", codename__regex=f"^({may})_"))
    client.force_login(user)
    api.credentials.create(secret=KEY)
    stored = Connection.objects.create(name="a", model="m", api_key=KEY)
    agent, tool = StoredAgent.objects.create(name="clerk", connection=stored), make_tool(api, "/{id}")

    for each in (stored, api, agent, tool):
        for page in ("", f"{each.pk}/change/"):
            response = client.get(f"/admin/chat/{each._meta.model_name}/{page}")
            assert (response.status_code, KEY in response.text) == (200, False)
    for guess in ("connection/?api_key__startswith=o", "restapi/?credentials__secret__startswith=o"):
        assert client.get(f"/admin/chat/{guess}").status_code == 400
    assert client.get(f"/admin/chat/resttool/{tool.pk}/try/").status_code == (403 if may == "view" else 200)
    assert client.get(f"/admin/chat/storedagent/{agent.pk}/try/").status_code == (403 if may == "view" else 200)
    assert client.get(f"/admin/chat/restapi/{api.pk}/operations/").status_code == 403


def test_a_credential_is_kept_but_not_taken_to_another_host(admin_client, api):
    row = {"id": api.credentials.create(secret=KEY).pk, "kind": "bearer"}

    def move(base_url, *forms):
        form = {"name": "Library", "base_url": base_url, **rows("credentials", *forms, initial=len(forms))}
        post(admin_client, f"restapi/{api.pk}/change/", **form)
        return RestApi.objects.values_list("base_url", "credentials__secret").get()

    assert move(f"{api.base_url}/v2", row) == (f"{api.base_url}/v2", KEY)
    assert move("https://b.test", row) == move("https://b.test") == (f"{api.base_url}/v2", KEY)
    assert move("https://b.test", row | {"new_secret": "other"}) == ("https://b.test", "other")


def test_trying_a_tool_shows_each_step_as_text_and_no_secret(admin_client, api, server):
    api.credentials.create(kind="query", name="key", secret=KEY)
    api.credentials.create(kind="basic", name="ann", secret=KEY)
    server.routes["/books"] = lambda request: {"title": "<b>Emma", "next": request.target}
    tool = make_tool(api, "/books", {"name": "years", "type": "array", "rules": {"items": {"type": "integer"}}})

    page = post(admin_client, f"resttool/{tool.pk}/try/", **{"argument-years": "1815, 1817"})

    assert f"GET {server.url}/books?years=1815&amp;years=1817&amp;key=[hidden]" in page
    assert "Authorization: [hidden]" in page
    assert page.count("&lt;b&gt;Emma") == 3
    assert KEY not in page


def test_operations_of_an_uploaded_document_are_ticked(admin_client):
    def add(**form):
        file = SimpleUploadedFile("library.yaml", LIBRARY)
        return post(admin_client, "restapi/add/", name="Library", file=file, **form, **rows("credentials"))

    assert "or a document that states it in full" in add()
    assert "apiKey header X-Api-Key" in add(base_url="https://books.test/v2")

    address = f"restapi/{RestApi.objects.get().pk}/operations/"
    assert "Tick at least one" in post(admin_client, address)
    assert "not one of the available choices" in post(admin_client, address, operations="POST /shelves/{shelf}/books")
    assert "leads nowhere" in post(admin_client, address, operations=[SEARCH, "GET /lost"], agent="clerk")
    assert "already an agent" in post(admin_client, address, operations=SEARCH, agent="events")
    assert (RestTool.objects.count(), StoredAgent.objects.count()) == (0, 0)

    post(admin_client, address, operations=SEARCH, agent="clerk")
    assert list(StoredAgent.objects.values_list("name", "public", "rest_tools__name")) == [
        ("clerk", False, "books_search")
    ]


@pytest.mark.parametrize(
    ("allowed", "answer", "fault"),
    [
        ([], {}, "private address"),
        (["127.0.0.1"], reply(status=401), "answered 401"),
        (["127.0.0.1"], {}, "not an OpenAPI"),
    ],
)
def test_a_document_that_cannot_be_had_is_an_error(admin_client, server, settings, allowed, answer, fault):
    settings.PRIVATE_HOSTS_ALLOWED = allowed
    server.routes["/api.json"] = answer
    form = {"name": "Library", "document_url": f"{server.url}/api.json", **rows("credentials")}
    assert fault in post(admin_client, "restapi/add/", **form)
    assert not RestApi.objects.exists()


@pytest.mark.parametrize(
    ("change", "parameter", "fault"),
    [
        ({"path": "https://other.test/books"}, {}, "A path begins with /"),
        ({"path": "/books?q=title:{words}"}, {}, "whole values only"),
        ({"path": "/books?col=a&col=b"}, {}, "To send col twice"),
        ({"path": "/books?api_key=abc"}, {}, "api_key: Store a key as a credential"),
        ({"method": "DELETE"}, {}, "allows no DELETE"),
        ({"rows": "data["}, {}, "not valid JMESPath"),
        ({}, {"place": "path"}, "The path has no {q}"),
        ({}, {"place": "field"}, "A GET request has no body"),
        ({}, {"rules": '{"minimum": "a"}'}, "not valid JSON Schema"),
        ({}, {"rules": '{"$ref": "#/nowhere"}'}, "not valid JSON Schema"),
        ({}, {"rules": "[1]"}, "Rules are a JSON object"),
    ],
)
def test_a_tool_that_could_not_work_is_refused(admin_client, api, change, parameter, fault):
    form = {"api": api.pk, "name": "find", "description": "Finds.", "method": "GET", "path": "/books", "max_rows": 5}
    row = {"name": "q", "place": "query", "type": "string", "style": "repeated"} | parameter
    assert fault in post(admin_client, "resttool/add/", **form | change, **rows("parameters", row))
    assert not RestTool.objects.exists()


def test_an_agent_cannot_take_a_name_that_is_in_use(admin_client):
    assert "already an agent" in post(admin_client, "storedagent/add/", name="events")
