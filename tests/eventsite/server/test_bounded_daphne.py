"""What one client can make a worker hold."""

import json
import resource
import socket
from contextlib import suppress

import psutil
import pytest
import requests
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.chat import visit
from tests.support.processes import workers
from tests.support.site import Site
from tests.support.web import admin_session, submit

MEGABYTE = 2**20
HANDSHAKE = (
    b"GET /ws/chat/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, hard))
    with Site(tmp_path_factory.mktemp("bounded")) as site:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        yield site


def deaf_client(site):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(60)
    client.connect(("127.0.0.1", site.port))
    return client


def settled_memory(worker):
    while worker.cpu_percent(interval=0.2) > 10:
        pass
    return worker.memory_info().rss


@pytest.mark.parametrize("body", [lambda: bytes(5 * MEGABYTE), lambda: iter([bytes(MEGABYTE)] * 5)])
def test_a_large_body_is_refused_whether_or_not_it_states_its_length(site, body):
    response = requests.post(f"{site.url}/admin/login/", body(), cookies={"may_upload": "true:forged"})

    assert response.status_code == 413
    assert response.json()["error"]["message"] == "A request can be at most 4 MB."


def test_staff_may_upload_more(site):
    form = f"{site.url}/admin/eventsite/sitesettings/1/change/"

    response = submit(admin_session(site), form, {}, files={"logo": ("logo.png", bytes(5 * MEGABYTE))})

    assert "This is not a whole JPEG" in response.text


def test_a_large_socket_message_closes_the_socket(site):
    with visit(site) as visitor, pytest.raises(ConnectionClosed):
        visitor.say("x" * (MEGABYTE + 1))


def test_replies_wait_for_a_client_that_does_not_read(site):
    (site.data_dir / "uploads").mkdir(exist_ok=True)
    (site.data_dir / "uploads/large.png").write_bytes(bytes(MEGABYTE))
    [worker] = workers(site)
    requests.get(f"{site.url}/media/large.png")
    before = settled_memory(worker)

    with deaf_client(site) as client:
        client.sendall(b"GET /media/large.png HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100)
        assert settled_memory(worker) - before < 20 * MEGABYTE

        assert len(client.makefile("rb").read(12 * MEGABYTE)) == 12 * MEGABYTE


def test_a_socket_that_sends_and_never_reads_is_no_longer_read(site):
    bad_frame = Frame(Opcode.TEXT, json.dumps({"type": "unknown"}).encode()).serialize(mask=True)
    [worker] = workers(site)
    before = settled_memory(worker)

    with deaf_client(site) as client:
        client.sendall(HANDSHAKE)
        client.recv(1)
        client.settimeout(1)
        with suppress(TimeoutError, ConnectionError):
            client.sendall(bad_frame * 2_000_000)

        assert settled_memory(worker) - before < 20 * MEGABYTE


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux tells the limits of another process.")
def test_the_usual_open_file_limit_is_raised(site):
    assert workers(site)[0].rlimit(resource.RLIMIT_NOFILE)[0] > 5000
