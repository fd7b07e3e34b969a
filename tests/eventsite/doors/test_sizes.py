"""The sizes that the manual states, on a worker that the kernel holds to a ration."""

import http.client
import json
import resource
import threading
from itertools import islice, product
from string import ascii_lowercase

import psutil
import pytest
import requests

from tests.eventsite.doors.conftest import session_of
from tests.support.chat import of_type, visit
from tests.support.processes import workers
from tests.support.scripted_model import says

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="Only Linux sets the limits of another process.")

MEGABYTE = 2**20
MOST_CPU_SECONDS = 10
MOST_MEMORY = 250 * MEGABYTE


@pytest.fixture(autouse=True)
def rationed(site):
    [worker] = workers(site)
    rations = {
        resource.RLIMIT_CPU: round(sum(worker.cpu_times()[:2])) + MOST_CPU_SECONDS,
        resource.RLIMIT_DATA: worker.memory_info().data + MOST_MEMORY,
    }
    before = {kind: worker.rlimit(kind) for kind in rations}
    for kind, ration in rations.items():
        worker.rlimit(kind, (ration, before[kind][1]))
    yield
    for kind, limits in before.items():
        worker.rlimit(kind, limits)
    assert workers(site) == [worker]


def words(count):
    """All different and unknown, so that each is looked up and has its spelling checked."""
    return ["medit" + "".join(letters) for letters in islice(product(ascii_lowercase, repeat=3), count)]


def text(length):
    return " ".join(words(length // 8))[: length - 1] + "x"


def messages(count):
    return [{"role": "user", "content": f"Jazz in Leeds on day {number}?"} for number in range(count)]


def functions(count):
    return [{"name": name} for name in words(count)]


def completion(**fields):
    return {"model": "events", "messages": messages(1)} | fields


def padded(size, body):
    """`body` as JSON of `size` bytes, with its asterisk replaced by a long question."""
    encoded = json.dumps(body)
    length = size - len(encoded) + 1
    return encoded.replace("*", ("jazz in Leeds on 5 May or " * length)[:length])


def status_of(site, path, headers):
    """Sends no body, whatever the headers promise."""
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.request("GET", path, headers=headers)
    return connection.getresponse().status


@pytest.mark.parametrize(
    ("path", "parameter", "value", "limit"),
    [
        ("search", "search", text, 500),
        ("search", "locality", text, 300),
        ("search", "venue", text, 300),
        ("search", "any_tags", lambda count: ",".join(words(count)), 20),
        ("search", "limit", str, 200),
        ("search", "offset", str, 100_000),
        ("enrich", "ids", lambda count: ",".join(map(str, range(1, count + 1))), 200),
    ],
)
def test_rest_parameters(site, path, parameter, value, limit):
    at, past = (requests.get(f"{site.url}/api/events/{path}", {parameter: value(size)}) for size in (limit, limit + 1))

    assert at.status_code == 200, at.text
    assert (past.status_code, past.json()["error"]["param"]) == (400, parameter)


def test_the_query_string(site):
    assert status_of(site, "/api/events/search?" + "&" * 16_000, {}) == 200
    assert status_of(site, "/api/events/search?" + "&" * 16_001, {}) == 400


def test_a_requests_line_and_headers(site):
    assert status_of(site, "/robots.txt", {"A": "x" * 8000, "B": "x" * 8000}) == 200
    assert status_of(site, "/robots.txt", {"A": "x" * 8200, "B": "x" * 8200}) == 400
    assert status_of(site, "/robots.txt?" + "x" * 16_400, {}) == 400


def test_too_large_a_body_from_staff(site):
    session = session_of(site, "admin")
    session.get(f"{site.url}/admin/")
    headers = {"Cookie": f"may_upload={session.cookies['may_upload']}", "Content-Length": str(256 * MEGABYTE + 1)}

    assert status_of(site, "/admin/", headers) == 413


@pytest.mark.parametrize(
    ("path", "body", "limit", "refusal"),
    [
        ("/v1/chat/completions", lambda count: json.dumps(completion(messages=messages(count))), 2000, 400),
        (
            "/v1/chat/completions",
            lambda count: json.dumps(completion(tools=[{"function": each} for each in functions(count)])),
            128,
            400,
        ),
        (
            "/v1/chat/completions",
            lambda size: padded(size, completion(messages=[{"role": "user", "content": "*"}])),
            2_000_000,
            413,
        ),
        ("/api/inquire", lambda count: json.dumps({"payload": "Hi", "pastMessages": messages(count)}), 2000, 400),
        ("/api/inquire", lambda count: json.dumps({"payload": "Hi", "functions": functions(count)}), 128, 400),
        ("/api/inquire", lambda size: padded(size, {"payload": "*"}), 2_000_000, 413),
    ],
)
def test_bodies_from_a_key(site, path, body, limit, refusal):
    at, past = (session_of(site, "key").post(site.url + path, body(size)) for size in (limit, limit + 1))

    assert (at.status_code, past.status_code) == (200, refusal)


def test_deep_nesting(site):
    nested = "[" * 400_000 + "]" * 400_000

    assert session_of(site, "key").post(f"{site.url}/api/inquire", f'{{"payload": {nested}}}').status_code == 400
    with visit(site) as visitor:
        visitor.socket.send(nested)
        assert visitor.receive()["code"] == "bad_frame"


def test_a_message(site):
    with visit(site) as visitor:
        assert visitor.say(text(4000))[-1]["reason"] == "complete"
        assert visitor.say(text(4001))[0]["code"] == "message_too_long"
        assert visitor.say("x" * (MEGABYTE - 100))[0]["code"] == "message_too_long"


def test_messages_waiting_behind_a_turn(site, model):
    go_on = threading.Event()
    model.script(says(go_on, "At last."))

    with visit(site) as visitor:
        for _ in range(1 + 10 + 1):
            visitor.send("message", text="Hello")
        visitor.send("unknown")
        visitor.until("error")  # The site has read all that came before.
        go_on.set()
        turns = [visitor.until("done") for _ in range(12)]

    assert [turn[-1]["reason"] for turn in turns] == ["complete"] * 11 + ["error"]
    assert of_type(turns[-1], "error")[0]["code"] == "rate_limited"


def test_history(site):
    with visit(site) as visitor:
        for number in range(101):
            visitor.say(f"Hello {number}")

    with visit(site, conversation=visitor.token) as again:
        assert [entry["text"] for entry in again.ready["history"][::2]] == [f"Hello {n}" for n in range(1, 101)]
