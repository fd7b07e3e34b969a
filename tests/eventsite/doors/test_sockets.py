import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from chat.socket.routes import websocket_urlpatterns
from tests.eventsite.doors.conftest import session_of
from tests.eventsite.doors.contents import CONVERSATION, OURS, PUBLISHED
from tests.eventsite.doors.table import EVERYONE, NOBODY
from tests.support.chat import Visitor, titles_of, visit
from tests.support.scripted_model import calls, says

PEOPLE = sorted(EVERYONE | {"worker's key", "revoked key"})
OUTLINE = {"states": [{"name": "start", "events": [], "initial": True}], "transitions": [], "fallback": "Pardon?"}

# The path, the flow that a worker offers, and who is let in.
SOCKETS = [
    ("ws/chat/", None, set(PEOPLE)),
    ("ws/chat/?agent=private", None, NOBODY),
    ("ws/chat/?agent=survey", None, NOBODY),
    ("ws/flows/", "new", {"worker's key"}),
    ("ws/flows/", "survey", NOBODY),
    ("ws/flows/", "events", NOBODY),
]


def connect_as(site, person, path):
    session = session_of(site, person)
    cookies = "; ".join(map("=".join, session.cookies.items()))
    headers = {"Cookie": cookies, "Authorization": session.headers.get("Authorization", "")}
    return connect(f"{site.ws_url}/{path}", additional_headers=headers, proxy=None)


def test_every_socket_is_in_the_table():
    assert {str(route.pattern) for route in websocket_urlpatterns} == {path.split("?")[0] for path, *_ in SOCKETS}


@pytest.mark.parametrize(("path", "flow", "open_to"), SOCKETS)
def test_who_is_let_in(site, path, flow, open_to):
    def is_let_in(person):
        with connect_as(site, person, path) as socket:
            if flow:
                socket.send(json.dumps({"token": site.credentials.get(person, ""), "name": flow, "outline": OUTLINE}))
            return json.loads(socket.recv(timeout=60))["type"] in ("ready", "welcome")

    assert set(filter(is_let_in, PEOPLE)) == open_to


def test_there_is_no_other_socket(site):
    with pytest.raises(InvalidStatus, match="403"), connect_as(site, "admin", "admin/"):
        pass


def test_only_its_token_opens_a_conversation(site):
    with visit(site) as owner:
        owner.say("Hello")
    stored = site.sql("SELECT id::text, token_hash FROM chat_conversation ORDER BY active_at DESC LIMIT 1")[0]

    for claim in *stored, CONVERSATION, "":
        with connect_as(site, "admin", f"ws/chat/?conversation={claim}") as socket:
            assert Visitor(socket).ready["history"] == []
    with visit(site, conversation=owner.token) as again:
        assert len(again.ready["history"]) == 2


def test_the_chat_knows_of_no_draft_even_for_an_admin(site, model):
    details = [("event_details", {"id": id}) for id in (OURS, PUBLISHED)]
    model.script(calls(*details), calls(("event_search", {"search": "zither"})), says("One."))

    with connect_as(site, "admin", "ws/chat/") as socket:
        frames = Visitor(socket).say("Any zither events?")

    assert titles_of(frames) == ["Zither PublishedWord"]
    assert "DraftWord" not in json.dumps([frames, model.requests])
