import gzip

import pytest

from events.models import Event
from tests.support.factories import make_event

SEARCH = "/api/events/search"


@pytest.fixture
def events(transactional_db, reindex):
    for number in range(30):
        make_event(f"Talk {number}", description="Words. " * 30)
    reindex()


def test_an_unchanged_reply_is_not_sent_again(events, client, reindex):
    known = {"If-None-Match": client.get(SEARCH)["ETag"]}

    again = client.get(SEARCH, headers=known)
    assert (again.status_code, again.content, again["ETag"]) == (304, b"", known["If-None-Match"])
    assert again["Access-Control-Allow-Origin"] == "*"

    Event.objects.filter(title="Talk 1").update(title="Walk 1")
    reindex()
    assert client.get(SEARCH, headers=known).status_code == 200
    assert "ETag" not in client.get(f"{SEARCH}?limit=x")


def test_only_a_large_reply_is_compressed_and_only_for_those_who_ask(events, client):
    def get(limit, accepted):
        return client.get(SEARCH, {"limit": limit}, headers={"Accept-Encoding": accepted})

    packed, plain = get(30, "br, gzip;q=0.5"), get(30, "gzip;q=0, identity")

    assert (packed["Content-Encoding"], gzip.decompress(packed.content)) == ("gzip", plain.content)
    assert "Accept-Encoding" in packed["Vary"]
    assert "Accept-Encoding" in plain["Vary"]
    assert "Content-Encoding" not in get(10, "gzip")
