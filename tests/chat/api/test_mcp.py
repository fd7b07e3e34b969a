"""The official client, and plain HTTP, against a site with two workers."""

import subprocess
import sys

import pytest
import requests
from mcp import Client, MCPError

from chat.agents.registration import python_tools
from tests.support.docs import code_blocks, run_example
from tests.support.site import Site
from tests.support.web import search

ACCEPT = {"Accept": "application/json, text/event-stream"}
LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
SET_UP = """
Answer.objects.create(question="Where can I park?", text="Behind the mill.")
SiteSettings(embedding_sites="https://friend.example").save()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("mcp"), "--workers", 2, EVENTSITE_RATE_LIMITS="on") as site:
        site.import_csv("title,start,published\nJazz Trio,2090-03-05,yes\nSecret Jazz,2090-03-06,no\n")
        site.run("shell", "-c", SET_UP)
        yield site
        assert "Traceback" not in site.log


def post(site, body=LISTING, **headers):
    return requests.post(f"{site.url}/mcp", json=body, headers=ACCEPT | headers, timeout=60)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_official_client_gets_the_chats_tools(site, mode):
    [(draft,)] = site.sql("SELECT id FROM events_event WHERE NOT published")
    async with Client(f"{site.url}/mcp", mode=mode) as client:
        listed = (await client.list_tools()).tools
        [found] = (await client.call_tool("event_search", {"search": "jazz"})).structured_content["events"]
        details = await client.call_tool("event_details", {"id": found["id"]})
        answers = await client.call_tool("staff_answers", {"question": "Where can I park?"})
        hidden = await client.call_tool("event_details", {"id": draft})
        wrong = await client.call_tool("event_search", {"date_from": "soon"})
        with pytest.raises(MCPError, match="no such tool"):
            await client.call_tool("delete_everything")

    assert [tool.name for tool in listed] == ["event_search", "event_details", "staff_answers"]
    assert all(tool.input_schema == python_tools[tool.name].parameters for tool in listed)
    assert found.items() >= search(site, search="jazz")["events"][0].items()
    assert details.structured_content["page_url"] == f"{site.url}/events/{found['id']}/"
    assert "Behind the mill." in answers.content[0].text
    assert (hidden.is_error, hidden.content[0].text) == (True, "There is no such event.")
    assert (wrong.is_error, wrong.content[0].text.partition(":")[0]) == (True, "date_from")


def test_the_guides_example(site):
    printed = run_example(code_blocks("mcp.md", "python")[0], site, sys.executable, "-c")

    assert printed.startswith(f"Jazz Trio {site.url}/events/")


def test_a_request_needs_no_session_or_greeting(site):
    responses = [post(site) for _ in range(6)]

    assert {(len(each.json()["result"]["tools"]), "Mcp-Session-Id" in each.headers) for each in responses} == {
        (3, False)
    }
    assert requests.get(f"{site.url}/mcp", headers=ACCEPT).status_code == 405


def test_a_client_that_would_listen_is_told_that_there_is_no_such_method(site):
    about = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    body = LISTING | {"method": "subscriptions/listen", "params": {"_meta": about, "notifications": {}}}

    response = post(site, body, **{"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "subscriptions/listen"})

    assert (response.status_code, response.json()["error"]["code"]) == (404, -32601)


def test_no_header_is_sent_twice(site):
    """The TypeScript client refuses a second Content-Length."""
    names = [name.lower() for name, _value in post(site).raw.headers.iteritems()]

    assert len(names) == len(set(names))


def test_only_the_sites_own_hosts_and_welcome_pages_get_through(site):
    origins = [site.url, "https://friend.example", "https://stranger.example", "null"]

    assert [post(site, Origin=origin).status_code for origin in origins] == [200, 200, 403, 403]
    assert post(site, Host="stranger.example").status_code == 400


def test_a_large_body_and_a_batch_are_refused(site):
    assert post(site, LISTING | {"params": {"cursor": "x" * 70_000}}).status_code == 413
    assert post(site, [LISTING] * 2).status_code == 400


def test_it_shares_the_limit_of_the_rest_api(site):
    with requests.Session() as session:
        assert 429 in (session.get(f"{site.url}/api/events/suggest").status_code for _ in range(2401))

    assert post(site).status_code == 429


def test_a_worker_starts_without_the_sdk(site):
    check = "import sys, eventsite.asgi, eventsite.urls; sys.exit('mcp' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check], env=site.environment).returncode == 0
