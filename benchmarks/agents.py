"""Time REST tools and the import of a large OpenAPI document, on a running site.

npm pack @octokit/openapi && tar xzf octokit-openapi-*.tgz
python -m benchmarks.agents package/generated/api.github.com.json
"""

import argparse
import html
import json
import re
import time
from pathlib import Path
from urllib.request import urlopen

import yaml

from benchmarks.support import cpu_seconds, megabytes, percentile, print_table, seconds_for, site_with, web_worker
from tests.support.chat import of_type, visit
from tests.support.rest_api import RestServer, reply
from tests.support.scripted_model import ScriptedModel, calls, says
from tests.support.web import admin_session, submit

TURNS = 60
TICKED = 100
ROW_COUNTS = [10, 1000, 10_000]
DEFINE_AGENT = """
from chat.models.agents import StoredAgent
from chat.models.rest import RestApi
api = RestApi.objects.create(name="Library", base_url={url!r})
api.credentials.create(secret="opensesame")
links = api.tools.create(name="links", path="/links")
links.parameters.create(name="ids", type="array")
for count in {counts}:
    api.tools.create(name=f"books_{{count}}", path=f"/{{count}}", rows="books", fields="{{title: title}}")
api.tools.create(name="enriched", path="/10", rows="books", enrich_with=links)
StoredAgent.objects.create(name="librarian", public=True).rest_tools.set(api.tools.all())
"""


def time_tools(site, model, server):
    for count in ROW_COUNTS:
        books = [{"id": id, "title": f"Book {id}", "summary": "Much happens in it. " * 20} for id in range(count)]
        server.routes[f"/{count}"] = reply({"books": books})
    server.routes["/links"] = reply([{"id": id, "url": f"https://books.test/{id}"} for id in range(10)])
    site.run("shell", "-c", DEFINE_AGENT.format(url=server.url, counts=ROW_COUNTS))

    cases = [(f"{count:,} rows", f"books_{count}", [f"/{count}"]) for count in ROW_COUNTS]
    rows = []
    for label, tool, paths in [*cases, ("10 rows and a second call", "enriched", ["/10", "/links"])]:
        model.script(
            otherwise=lambda request, tool=tool: says("Here.") if len(request["messages"]) > 2 else calls((tool, {}))
        )
        direct = [sum(fetch_directly(server.url + path) for path in paths) for _turn in range(TURNS)]
        through = [time_a_call(site) for _turn in range(TURNS)]
        size = sum(len(server.routes[path].body) for path in paths)
        times = [percentile(direct, 50), percentile(through, 50), percentile(through, 95)]
        rows.append([label, f"{size / 1000:,.0f} KB", *(f"{seconds * 1000:.1f}" for seconds in times)])
    print_table(["Reply", "Size", "Fetch and parse directly, ms", "Tool call to cards, ms", "p95"], rows)


def fetch_directly(url):
    def fetch():
        with urlopen(url) as response:
            json.load(response)

    return seconds_for(fetch)


def time_a_call(site):
    with visit(site, agent="librarian") as visitor:
        visitor.send("message", text="Any books?")
        visitor.until("tool_call")
        started = time.perf_counter()
        visitor.until("cards")
        seconds = time.perf_counter() - started
        assert not of_type(visitor.until("done"), "error")
    return seconds


def time_documents(site, file):
    content = json.loads(file.read_bytes())
    forms = {"JSON": file.read_bytes(), "YAML": yaml.dump(content, Dumper=yaml.CSafeDumper).encode()}
    session, worker = admin_session(site), web_worker(site)
    rows = []
    for form, data in forms.items():
        cpu = cpu_seconds(worker)
        fields = {"name": form, "credentials-TOTAL_FORMS": 0, "credentials-INITIAL_FORMS": 0}
        upload, added = timed_post(session, f"{site.url}/admin/chat/restapi/add/", fields, files={"file": data})
        address = site.url + added.headers["Location"]
        page = session.get(address)
        operations = re.findall(r'name="operations" value="([^"]+)"', page.text)
        ticked = [html.unescape(each) for each in operations if each.startswith("GET")][:TICKED]
        making, _made = timed_post(session, address, {"operations": ticked, "agent": form})
        times = [upload, page.elapsed.total_seconds(), making, cpu_seconds(worker) - cpu]
        size = f"{len(data) / 2**20:.1f} MB"
        rows.append([form, size, len(operations), *(f"{seconds:.2f}" for seconds in times), f"{megabytes(worker):.0f}"])
    header = [
        "Document",
        "Size",
        "Operations",
        "Upload, s",
        "List, s",
        f"Make {TICKED} tools, s",
        "CPU, s",
        "Worker, MB",
    ]
    print_table(header, rows)


def timed_post(session, url, form, **options):
    response = submit(session, url, form, **options)
    assert response.status_code == 302, re.findall(r'class="error\w+[^>]*>(.*)', response.text)
    return response.elapsed.total_seconds(), response


def time_connecting(site):
    site.sql("UPDATE chat_storedagent SET public = true")

    def connect(agent):
        started = time.perf_counter()
        with visit(site, agent=agent) as visitor:
            assert visitor.ready["type"] == "ready"
            return (time.perf_counter() - started) * 1000

    rows = [["Stored, first after a change in the admin", f"{connect('JSON'):.1f}"]]
    for label, agent in [(f"Stored, with {TICKED} tools", "JSON"), ("events", "events")]:
        rows.append([label, f"{percentile([connect(agent) for _turn in range(TURNS)], 50):.1f}"])
    print_table(["Agent", "Socket opened to ready, ms"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("document", type=Path, help="a large OpenAPI 3 document, as JSON; its API is never called")
    document = parser.parse_args().document
    with (
        ScriptedModel() as model,
        RestServer() as server,
        site_with(OPENAI_BASE_URL=model.url, EVENTSITE_ALLOW_PRIVATE_HOSTS="127.0.0.1") as site,
    ):
        time_tools(site, model, server)
        time_documents(site, document)
        time_connecting(site)


if __name__ == "__main__":
    main()
