"""How the turns of an agent with a REST tool are counted, on a real site and against a real API."""

from tests.support.chat import visit
from tests.support.rest_api import RestServer, reply
from tests.support.scripted_model import calls, says
from tests.support.site import Site

SET_UP = """
from chat.models.agents import Connection, StoredAgent
from chat.models.rest import RestApi

connection = Connection.objects.create(name="local", model="small", base_url={model!r})
api = RestApi.objects.create(name="Library", base_url={api!r})
StoredAgent.objects.create(name="clerk", public=True, connection=connection).rest_tools.add(
    api.tools.create(name="whole", description="Finds books.", path="/books"),
    api.tools.create(name="items", description="Finds books.", path="/books", rows="items"),
)
"""
OUTCOMES = [
    ("whole", [{"title": "Emma"}], "answered"),
    ("whole", [], "nothing"),
    ("whole", {}, "nothing"),
    ("whole", reply(status=204), "nothing"),
    ("whole", reply(status=404), "nothing"),
    ("items", {"items": []}, "nothing"),
    ("items", {"items": None}, "nothing"),
    ("whole", reply(status=503), "failure"),
    ("whole", reply("<html>Back soon</html>", content_type="text/html"), "failure"),
]


def outcome_of(site, model, tool):
    model.script(calls((tool, {})), says("That is all that I know."))
    with visit(site, agent="clerk") as visitor:
        visitor.say("Any books?")
    return site.sql("SELECT outcome FROM chat_turn ORDER BY id DESC")[0][0]


def test_an_api_that_has_nothing_is_told_from_one_that_is_down(tmp_path, model):
    with Site(tmp_path, EVENTSITE_ALLOW_PRIVATE_HOSTS="127.0.0.1") as site:
        with RestServer() as server:
            site.run("shell", "-c", SET_UP.format(model=model.url, api=server.url))
            judged = []
            for tool, answer, _outcome in OUTCOMES:
                server.routes["/books"] = answer
                judged.append((tool, answer, outcome_of(site, model, tool)))

        assert judged == OUTCOMES
        assert outcome_of(site, model, "whole") == "failure"
