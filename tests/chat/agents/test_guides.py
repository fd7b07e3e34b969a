"""The examples of docs/agents.md and docs/rest-tools.md, on a real site."""

import json
import re
import threading

import pytest
from playwright.sync_api import expect

from tests.support.chat import of_type, reply_of, titles_of, visit
from tests.support.docs import code_blocks
from tests.support.rest_api import RestServer
from tests.support.scripted_model import calls, says
from tests.support.site import CHECKOUT, Site, wait_until

NOW = "2030-03-05T09:30:00+00:00"
EVENTS = """\
title,start,city,country,url,image
Jazz in the Park,2030-03-09 15:00,Leeds,GB,https://example.org/park,https://example.org/park.jpg
Jazz Night,2030-03-12 20:00,London,GB,,
Forest Walk,2030-03-09 10:00,Leeds,GB,,
"""
FORECAST = {"daily": {"temperature_2m_max": [14.5], "temperature_2m_min": [6], "precipitation_probability_max": [5]}}
DATASETTE_REPLY = {
    "database": "library",
    "table": "books",
    "rows": [{"id": 1, "title": "Emma", "author": "Jane Austen", "summary": "A matchmaker meddles.", "cost": 4}],
    "filtered_table_rows_count": 1,
}


def section(guide, heading):
    return (CHECKOUT / "docs" / guide).read_text().split(f"## {heading}\n")[1].split("\n## ")[0]


@pytest.fixture(scope="module")
def server():
    with RestServer() as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, model_server, server):
    folder = tmp_path_factory.mktemp("site")
    (folder / "planner.py").write_text(code_blocks("agents.md", "python")[0])
    with Site(
        folder,
        OPENAI_BASE_URL=model_server.url,
        EVENTSITE_HEAD_START="off",
        EVENTSITE_ALLOW_PRIVATE_HOSTS="127.0.0.1",
        EVENTSITE_AGENT_MODULES=f"{folder / 'planner.py'},{CHECKOUT / 'examples/weather.py'}",
        WEATHER_URL=f"{server.url}/forecast",
    ) as site:
        site.import_csv(EVENTS)
        yield site


@pytest.fixture
def admin(page, site):
    page.route(lambda url: not url.startswith(site.url), lambda route: route.abort())
    page.goto(f"{site.url}/admin/chat/restapi/add/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(site.admin_password)
    press(page, "Log in")
    return page


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).click()


def fill_in_as_told(page, heading, site):
    for label, value in re.findall(r"\| ([^|]+) \| `(.+)` \|", section("rest-tools.md", heading)):
        page.get_by_label(f"{label}:", exact=True).fill(value.replace("http://127.0.0.1:8000", site.url))


def results_in(request):
    return [json.loads(message["content"]) for message in request["messages"] if message["role"] == "tool"]


def ask(site, agent, text="Jazz?"):
    with visit(site, agent=agent) as visitor:
        return visitor.say(text, now=NOW, time_zone="Europe/Berlin")


def test_an_agent_in_python(site, model):
    model.script(calls(("days_until", {"day": "2030-03-09"}), ("days_until", {"day": "2030-03-01"})))

    ask(site, "planner")

    first, second = model.requests
    assert first["messages"][0]["content"] == "Help visitors plan ahead. Today is Tuesday, 2030-03-05."
    assert (first["temperature"], "top_p" in first) == (0.2, False)
    assert results_in(second) == [4, {"error": "That day has passed."}]


def test_the_example_answers_from_search_and_weather(site, model, server):
    server.routes["/forecast"] = FORECAST

    def reason(request):
        match results_in(request):
            case []:
                return calls(("event_search", {"search": "jazz", "locality": "Leeds"}))
            case [{"events": [event]}]:
                return calls(("weather", {"city": f"{event['locality']}, GB", "day": event["start"][:10]}))
            case [{"events": [event]}, forecast]:
                return says(f"{event['title']}: {forecast['percent_chance_of_rain']}% chance of rain.")

    model.script(otherwise=reason)
    frames = ask(site, "outings", "Will it be dry for the jazz in Leeds?")

    assert (titles_of(frames), reply_of(frames)) == (["Jazz in the Park"], "Jazz in the Park: 5% chance of rain.")
    asked = dict(server.requests[-1].query)
    assert (asked["start_date"], round(float(asked["latitude"]))) == ("2030-03-09", 54)


def test_tools_that_block_stall_no_other_visitor(site, model, server):
    released = threading.Event()
    server.requests.clear()
    server.routes["/forecast"] = lambda request: released.wait() and FORECAST
    forecasts = [("weather", {"city": "Leeds", "day": "2030-03-09"})] * 10
    model.script(calls(*forecasts), calls(("event_search", {"search": "walk"})))

    with visit(site, agent="outings") as waiting:
        waiting.send("message", text="Ten forecasts, please.")
        wait_until(lambda: len(server.requests) == 10)
        assert titles_of(ask(site, "outings")) == ["Forest Walk"]
        released.set()
        waiting.until("done")

    assert [result["highest_celsius"] for result in results_in(model.requests[-1])] == [14.5] * 10


def test_our_own_api_as_an_agent_answers_like_events(admin, site, model):
    fill_in_as_told(admin, "From an OpenAPI document", site)
    press(admin, "Save")
    admin.get_by_label("GET /api/events/search").check()
    admin.get_by_role("searchbox", name="Filter", exact=True).fill("enrich")
    expect(admin.get_by_role("checkbox")).to_have_count(2)
    admin.get_by_label("GET /api/events/enrich").check()
    admin.get_by_label("Give them to the agent").fill("mirror")
    press(admin, "Make tools")

    follow(admin, "event_search")
    admin.get_by_role("heading", name="Second call").click()
    admin.get_by_label("Tool to call").select_option(label="Events: event_enrich")
    press(admin, "Save and try it")
    admin.get_by_label("search", exact=True).fill("park")
    press(admin, "Send")
    expect(admin.locator(".trial-request").first).to_contain_text(f"GET {site.url}/api/events/search?search=park")
    expect(admin.locator("#trial-result")).to_contain_text("https://example.org/park.jpg")

    with visit(site, agent="mirror") as too_early:
        assert too_early.ready["type"] == "error"
    admin.goto(f"{site.url}/admin/chat/storedagent/")
    follow(admin, "Try it")
    model.script(calls(("event_search", {"search": "park"})), says("Jazz in the Park."))
    admin.get_by_label("Message").fill("Anything in a park?")
    press(admin, "Send")
    expect(admin.locator(".said-by-assistant")).to_have_text("Jazz in the Park.")
    follow(admin, "Change the agent")
    admin.get_by_label("Public").check()
    press(admin, "Save")

    def shown(agent):
        model.script(calls(("event_search", {"search": "jazz", "weekdays": ["sat", "tue"], "sort": "date"})))
        [frame] = of_type(ask(site, agent), "events")
        fields = ["id", "title", "start", "end", "locality", "country", "time_zone", "price", "url"]
        return [[*map(event.get, fields), [image["url"] for image in event["images"]]] for event in frame["events"]]

    assert len(shown("events")) == 2
    assert shown("mirror") == shown("events")


def test_an_endpoint_by_hand(admin, site, model, server):
    server.routes["/library/books.json"] = DATASETTE_REPLY
    admin.get_by_label("Name:").fill("Library")
    admin.get_by_label("Address:", exact=True).fill(server.url)
    press(admin, "Save")
    admin.get_by_role("heading", name="Cards").click()
    fill_in_as_told(admin, "By hand", site)
    press(admin, "Save")
    admin.goto(f"{site.url}/admin/chat/storedagent/add/")
    admin.get_by_label("Name:").fill("librarian")
    admin.get_by_label("Public").check()
    admin.get_by_label("days_until").check()
    admin.get_by_role("option", name="Library: find_books").click()
    admin.get_by_role("button", name="Choose selected REST tools").click()
    press(admin, "Save and continue editing")

    model.script(calls(("find_books", {"author__contains": "Austen"})))
    follow(admin, "Open its chat")
    admin.get_by_role("textbox").fill("Anything by Austen?")
    admin.keyboard.press("Enter")

    expect(admin.get_by_role("link", name="Emma")).to_have_attribute(
        "href", f"{server.url}/library/books/1", timeout=60_000
    )
    assert server.requests[-1].target == "/library/books.json?author__contains=Austen&_shape=objects"
    assert [tool["function"]["name"] for tool in model.requests[0]["tools"]] == ["days_until", "find_books"]


def test_a_connection_from_a_preset(admin, site, model):
    admin.goto(f"{site.url}/admin/chat/connection/add/")
    admin.get_by_label("Provider").select_option("Mistral")
    expect(admin.get_by_label("Address")).to_have_value("https://api.mistral.ai/v1")
    for label, value in {"Name:": "french", "Address:": model.url, "Model:": "small"}.items():
        admin.get_by_label(label).fill(value)
    model.script(calls(("event_search", {"search": "jazz"})))

    press(admin, "Save and test")

    expect(admin.get_by_text("and can call tools")).to_be_visible()
    assert "stream_options" not in model.requests[0]
