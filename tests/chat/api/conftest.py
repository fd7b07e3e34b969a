import pytest

from tests.chat.socket.conftest import EVENTS
from tests.support.site import Site

AGENTS = """
from chat.agents import register_agent

register_agent("poet", prompt="You write verse.", public=True, max_tokens=50)
register_agent("secret", prompt="You know things.")
"""


@pytest.fixture(scope="package")
def site(tmp_path_factory, model_server):
    folder = tmp_path_factory.mktemp("site")
    (folder / "trial_agents.py").write_text(AGENTS)
    environment = {"OPENAI_BASE_URL": model_server.url, "OPENAI_API_KEY": "sk-site", "EVENTSITE_HEAD_START": "off"}
    with Site(folder, EVENTSITE_AGENT_MODULES=folder / "trial_agents.py", **environment) as site:
        site.import_csv(EVENTS)
        site.key = site.run("create_api_key", "main").stdout.strip()
        site.narrow_key = site.run("create_api_key", "narrow").stdout.strip()
        site.sql("UPDATE eventsite_apikey SET agents = '{secret}' WHERE name = 'narrow'")
        yield site
