import gzip

import pytest

from eventsite.lib import transfers
from eventsite.models import SiteSettings

pytestmark = pytest.mark.django_db
GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture(autouse=True)
def _every_page_is_large(monkeypatch):
    monkeypatch.setattr(transfers, "COMPRESS_FROM_BYTES", 0)


def test_a_public_page_is_compressed_and_sent_once(client):
    plain, packed = client.get("/"), client.get("/", headers=GZIP)

    assert gzip.decompress(packed.content) == plain.content
    assert int(packed["Content-Length"]) == len(packed.content)
    assert client.get("/", headers={"If-None-Match": packed["ETag"]}).status_code == 304


def test_a_page_is_sent_again_when_other_sites_may_frame_it(client):
    held = {"If-None-Match": client.get("/embed/")["ETag"]}
    assert "Content-Security-Policy" not in client.get("/embed/", headers=held)

    SiteSettings(embedding_sites="https://example.org").save()

    assert "https://example.org" in client.get("/embed/", headers=held)["Content-Security-Policy"]


def test_a_page_with_a_secret_is_not_compressed(client, admin_client):
    for response in client.get("/admin/login/", headers=GZIP), admin_client.get("/admin/", headers=GZIP):
        assert "csrfmiddlewaretoken" in response.text
        assert "Content-Encoding" not in response
