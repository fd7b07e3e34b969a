import sys

import pytest
from django.db import connection

from chat.agents import find_model, load_modules, register_agent
from chat.agents.prompt import prompt_from
from chat.engine.registry import all_agents, find_agent
from chat.models.agents import Connection, StoredAgent
from chat.models.rest import RestApi
from eventsite.lib.errors import StartupError
from tests.support.tools import CONTEXT, make_tool


def test_a_prompt_knows_the_time_and_keeps_other_braces():
    prompt = prompt_from('{weekday} {date} {time} {time_zone} {now} {"a": 1} {other} {now.year}')
    assert prompt(CONTEXT) == 'Tuesday 2030-03-05 09:30 UTC 2030-03-05T09:30+00:00 {"a": 1} {other} {now.year}'


def test_the_environment_has_the_default_model_or_else_a_connection(db, settings):
    assert find_model() is None
    Connection.objects.create(name="local", model="small", is_default=True)
    assert find_agent("events").model.name == "small"

    settings.OPENAI_API_KEY, settings.OPENAI_MODEL = "sk-test", "large"
    assert (find_model().name, find_model("local").name, find_model("unknown")) == ("large", "small", None)


def test_a_stored_agent_costs_one_query_and_follows_any_change(db, django_assert_num_queries):
    local = Connection.objects.create(name="local", model="small")
    agent = StoredAgent.objects.create(name="clerk", connection=local, top_p=0.5, max_tokens=9)
    tool = make_tool(RestApi.objects.create(name="Library", base_url="https://books.test"), "/books?q={q}")
    model = find_agent("clerk").model
    assert (model.name, model.temperature, model.top_p, model.max_tokens) == ("small", None, 0.5, 9)

    agent.rest_tools.add(tool)
    assert list(find_agent("clerk").tools[0].parameters["properties"]) == ["q"]
    connection.cursor().execute("UPDATE chat_parameter SET name = 'words'")
    assert list(find_agent("clerk").tools[0].parameters["properties"]) == ["words"]
    with django_assert_num_queries(1):
        find_agent("clerk")

    assert "clerk" in [agent.name for agent in all_agents()]
    agent.delete()
    assert find_agent("clerk") is None


def test_tools_get_distinct_names_and_a_forbidden_one_is_not_offered(db):
    api = RestApi.objects.create(name="Other site", base_url="https://events.test")
    agent = StoredAgent.objects.create(name="clerk", python_tools=["event_search", "removed"])
    agent.rest_tools.add(api.tools.create(name="event_search", path="/"), make_tool(api, method="DELETE"))
    assert [tool.name for tool in find_agent("clerk").tools] == ["event_search", "event_search_2"]


@pytest.mark.parametrize(("name", "fault"), [("events", "already an agent"), ("my agent", "cannot name an agent")])
def test_a_bad_name_is_refused(name, fault):
    with pytest.raises(ValueError, match=fault):
        register_agent(name)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("no_such_agents", "there is no such module"),
        ("{folder}/faulty.py", r"ZeroDivisionError: division by zero \(faulty.py, line 2\)"),
        ("{folder}/json.py", "ImportError: another module is called json"),
    ],
)
def test_a_module_that_cannot_be_loaded_is_named(settings, tmp_path, monkeypatch, entry, fault):
    monkeypatch.setattr("sys.path", sys.path.copy())
    for name in ("faulty.py", "json.py"):
        (tmp_path / name).write_text("\n1 / 0\n")
    settings.AGENT_MODULES = [entry.format(folder=tmp_path)]
    with pytest.raises(StartupError, match=f"EVENTSITE_AGENT_MODULES: .* could not be loaded: {fault}"):
        load_modules()
