"""The files in docs/deploy, run as they are but for names, ports and paths."""

import re
import socket
import ssl
import threading

import psutil
import pytest
import requests
import trustme
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.chat import Visitor, reply_of
from tests.support.processes import Service, free_port, program
from tests.support.scripted_model import says
from tests.support.site import CHECKOUT, Site
from tests.support.web import log_in

RECIPE = CHECKOUT / "docs/deploy"
AROUND_THE_RECIPE = """
daemon off; master_process off; user {user} {group}; pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder};
    fastcgi_temp_path {folder}; scgi_temp_path {folder}; uwsgi_temp_path {folder};
    {recipe}
}}
"""


def adapted(name, replacements):
    text = (RECIPE / name).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def site(tmp_path_factory, model_server):
    folder = tmp_path_factory.mktemp("deployment")
    port, plain_port, tls_port = free_port(), free_port(), free_port()
    unit = adapted(
        "eventsite.service",
        {"events.example.org": f"localhost:{tls_port}", "DATA_DIR=/var/lib/eventsite": f"DATA_DIR={folder}/data"},
    )
    environment = dict(re.findall(r"^Environment=(EVENTSITE_\w+)=(.*)", unit, re.MULTILINE))
    recipe = adapted(
        "nginx.conf",
        {
            "/etc/letsencrypt/live/events.example.org": str(folder),
            "/var/log/nginx": str(folder),
            "events.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{port}",
            "listen 80": f"listen 127.0.0.1:{plain_port}",
            "listen 443": f"listen 127.0.0.1:{tls_port}",
        },
    )
    account = {"user": folder.owner(), "group": folder.group()}  # conda-forge's default group is not on Debian.
    (folder / "nginx.conf").write_text(AROUND_THE_RECIPE.format(folder=folder, recipe=recipe, **account))
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    certificate = authority.issue_cert("localhost")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")

    site = Site(folder, port=port, OPENAI_BASE_URL=model_server.url, EVENTSITE_RATE_LIMITS="on", **environment)
    site.plain_port, site.tls_port, site.public_url = plain_port, tls_port, environment["EVENTSITE_PUBLIC_URL"]
    with site, Service(tls_port, program("nginx", "1"), "-e", "stderr", "-c", folder / "nginx.conf"):
        yield site


@pytest.fixture
def https(site):
    with requests.Session() as session:
        session.verify, session.trust_env = site.folder / "authority.pem", False
        yield session


def secure_socket(site, query="", source="127.0.0.1", **options):
    context = ssl.create_default_context(cafile=site.folder / "authority.pem")
    # This client reads and writes in two threads, and now and then hangs on the tickets that TLS 1.3 sends unasked.
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return connect(
        f"wss://localhost:{site.tls_port}/ws/chat/{query}",
        sock=socket.create_connection(("127.0.0.1", site.tls_port), source_address=(source, 0)),
        ssl=context,
        origin=site.public_url,
        **options,
    )


def test_django_finds_nothing_to_warn_of(site):
    assert "no issues (0 silenced)" in site.run("check", "--deploy").stdout


def test_plain_http_leads_to_https(site):
    for port in (site.plain_port, site.port):
        response = requests.get(f"http://localhost:{port}/events/?search=jazz", allow_redirects=False)

        assert response.status_code == 301
        assert re.fullmatch(r"https://localhost(:\d+)?/events/\?search=jazz", response.headers["Location"])


def test_the_admin_logs_in_with_secure_cookies(site, https):
    assert log_in(site.public_url, site.admin_password, session=https).status_code == 302

    page = https.get(f"{site.public_url}/admin/")
    assert page.url == f"{site.public_url}/admin/"
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert {cookie.name: cookie.secure for cookie in https.cookies} == dict.fromkeys(https.cookies.keys(), True)


def test_links_use_the_public_address(site, https):
    site.import_csv("title,start\nXylophones,2035-03-05\n")
    [event] = https.get(f"{site.public_url}/api/events/search").json()["events"]

    [links] = https.get(f"{site.public_url}/api/events/enrich?ids={event['id']}").json()["events"]

    assert links["url"].startswith(f"{site.public_url}/events/")
    assert "Xylophones" in https.get(links["url"]).text


def test_a_reply_streams_over_a_secure_socket_and_no_log_tells_of_it(site, model):
    go_on = threading.Event()
    model.script(says("Confidential", go_on, " reply."))

    with secure_socket(site) as first:
        visitor = Visitor(first)
        visitor.send("message", text="Confidential question.")
        frames = visitor.until("token")
        go_on.set()
        assert reply_of(frames + visitor.until("done")) == "Confidential reply."
    with secure_socket(site, f"?conversation={visitor.token}") as second:
        assert len(Visitor(second).ready["history"]) == 2

    logs = "".join(path.read_text() for path in site.folder.rglob("*.log"))
    assert "GET /ws/chat/" in logs
    assert "Confidential" not in logs
    assert visitor.token not in logs


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux has several loopback addresses.")
def test_each_client_is_limited_by_its_own_address(site):
    def is_answered(source, frames, claim):
        with secure_socket(site, source=source, additional_headers={"X-Forwarded-For": claim}) as opened:
            visitor = Visitor(opened)
            try:
                for _ in range(frames):
                    visitor.send("stop")
                return visitor.say("Hello")[-1]["reason"] == "complete"
            except ConnectionClosed:
                return False

    assert not is_answered("127.0.0.2", 600, claim="127.0.0.3")
    assert not is_answered("127.0.0.2", 0, claim="127.0.0.4")
    assert is_answered("127.0.0.3", 0, claim="127.0.0.2")
