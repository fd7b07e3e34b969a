import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError, connection

pytestmark = pytest.mark.django_db

SCRIPT = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"


@pytest.mark.parametrize(("name", "content_type"), [("a.svg", "image/svg+xml"), ("a.html.PNG", "image/png")])
def test_an_upload_cannot_run_as_a_page(client, name, content_type):
    response = client.get(default_storage.url(default_storage.save(name, ContentFile(SCRIPT))))

    assert response.content == SCRIPT
    assert response["Content-Type"] == content_type
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response["Content-Security-Policy"] == "default-src 'none'; sandbox"


@pytest.mark.parametrize("name", ["a.html", "a.js", "a.csv", "a"])
def test_only_pictures_are_served(client, name):
    assert client.get(default_storage.url(default_storage.save(name, ContentFile(SCRIPT)))).status_code == 404


@pytest.mark.parametrize("name", ["../outside.png", "%2e%2e/outside.png", "%00.png", "missing.png", "x" * 300 + ".png"])
def test_nothing_outside_the_uploads_is_served(client, settings, name):
    (settings.DATA_DIR / "outside.png").write_bytes(SCRIPT)

    assert client.get(f"/media/{name}").status_code == 404


def test_pages_get_a_strict_policy_that_allows_remote_pictures(client):
    policy = client.get("/admin/login/")["Content-Security-Policy"]

    assert policy.startswith("default-src 'self'; img-src 'self' data: https:")
    assert "unsafe" not in policy


def test_a_page_says_to_come_back_later_while_the_database_fails(client, caplog):
    def fail(*query):
        raise OperationalError("the database system is shutting down")

    with connection.execute_wrapper(fail):
        response = client.get("/theme.css")

    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert caplog.messages == ["The database failed: the database system is shutting down."]


def test_there_are_no_metrics_by_default(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
