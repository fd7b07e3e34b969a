"""Frames and bodies that are nearly right: a good one with some of its parts replaced by any JSON."""

import json
from copy import deepcopy

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from tests.events.api.test_writing import FULL
from tests.eventsite.doors.conftest import session_of
from tests.eventsite.doors.table import tool_call
from tests.eventsite.doors.test_sockets import OUTLINE
from tests.support.chat import of_type, visit

AWKWARD = ["", "\0", "a\0b", "\ud800", "../UTC", "0001-01-01T00:00:00+23:59", "1e999,-.", 2**31, 2**64, -1, 1e308]
ANY_JSON = st.recursive(
    st.sampled_from(AWKWARD) | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=3,
)
QUESTION = {
    "type": "message",
    "text": "Jazz near me tomorrow?",
    "time_zone": "Europe/London",
    "now": "2030-03-05T12:00:00+01:00",
    "location": "53.8,-1.5",
}
FRAMES = [
    QUESTION,
    QUESTION | {"search": {"search": "jazz", "tags": ["Music"], "near": "Leeds", "date_from": "2030-03-05", "age": 9}},
    {"type": "feedback", "turn": 1, "value": 1},
    {"type": "stop"},
]
FUNCTION = {"name": "clock", "description": "Tells the time.", "parameters": {"type": "object"}}
MESSAGES = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": [{"type": "text", "text": "Jazz in Leeds?"}]},
    {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "clock", "arguments": "{}"}}]},
    {"role": "tool", "tool_call_id": "1", "content": "Noon."},
]
BODIES = {
    "/v1/chat/completions": {
        "model": "events",
        "messages": [*MESSAGES, {"role": "user", "content": "And tomorrow?"}],
        "tools": [{"type": "function", "function": FUNCTION}],
        "stream": False,
        "user": "someone",
        "stop": ["."],
        "response_format": {"type": "text"},
    },
    "/api/inquire": {"payload": "Hello", "model": "small", "pastMessages": MESSAGES, "functions": [FUNCTION]},
}

briefly = settings(
    max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture], phases=[Phase.generate]
)


def places_in(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from places_in(part)


@st.composite
def damaged(draw, good):
    value = deepcopy(good)
    places = list(places_in(value))
    for index in draw(st.lists(st.integers(0, len(places) - 1), min_size=1, max_size=2)):
        container, key = places[index]
        container[key] = draw(ANY_JSON)
    return json.dumps(value)


@briefly
@given(st.sampled_from(FRAMES).flatmap(damaged) | st.text() | st.binary())
@example(frame=json.dumps(QUESTION | {"search": {"age": 2**64}}))
def test_any_frame_leaves_the_chat_working(site, frame):
    with visit(site) as visitor:
        visitor.socket.send(frame)
        visitor.send("message", text="x" * 4001)  # Answered in its turn, and at no cost.
        frames = visitor.until("error")
        while frames[-1]["code"] != "message_too_long":
            frames += visitor.until("error")

    assert {error["code"] for error in of_type(frames, "error")} <= {"bad_frame", "bad_message", "message_too_long"}
    assert len(of_type(frames, "done")) <= 1


@briefly
@given(st.data())
def test_any_greeting_from_a_worker_is_welcomed_or_refused(site, data):
    transition = {"dest": "start", "source": None, "conditions": ["is_ready"], "unless": []}
    outline = OUTLINE | {"transitions": [transition]}
    hello = {"token": site.credentials["worker's key"], "name": "fuzzed", "outline": outline, "handlers": ["is_ready"]}

    with connect(f"{site.ws_url}/ws/flows/", proxy=None) as socket:
        socket.send(data.draw(damaged(hello)))
        outcome = json.loads(socket.recv(timeout=60))["type"]

    assert outcome in ("welcome", "refused")


@pytest.mark.parametrize("path", BODIES)
@briefly
@given(st.data())
def test_any_body_is_answered_or_refused_with_a_reason(site, path, data):
    response = session_of(site, "key").post(site.url + path, data.draw(damaged(BODIES[path])))

    assert response.status_code in (200, 400, 404), response.text
    assert response.ok or response.json()["error"]["message"]


@settings(briefly, max_examples=100)
@given(damaged(FULL | {"dates": [{"original": "2090-03-14T19:30", "start": "2090-03-15T20:00", "venue": "Barn"}]}))
def test_any_event_is_stored_or_refused_with_its_fields_named(site, body):
    response = session_of(site, "writer's key").put(f"{site.url}/api/sources/fuzzed/events/q-1", body)

    assert response.status_code in (200, 201, 400), response.text
    assert response.ok or response.json()["error"].get("fields") or "not JSON" in response.text


TOOL_CALLS = [
    tool_call("event_search", search="jazz", tags=["Music"], near="Leeds", date_from="2030-03-05", limit=3),
    tool_call("event_details", id=1),
    tool_call("staff_answers", question="Where can I park?"),
]


@settings(briefly, max_examples=100)
@given(st.sampled_from([door.body for door in TOOL_CALLS]).flatmap(damaged))
def test_any_tool_call_is_answered_or_refused_with_a_reason(site, body):
    headers = TOOL_CALLS[0].headers | {"Content-Type": "application/json"}
    response = session_of(site, "visitor").post(f"{site.url}/mcp", body, headers=headers)

    assert response.status_code in (200, 202, 400), response.text
    assert response.status_code == 202 or response.json().keys() & {"result", "error"}
