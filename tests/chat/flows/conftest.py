import pytest

from tests.chat.flows import trial_flow
from tests.chat.socket.conftest import EVENTS
from tests.support.flows import worker
from tests.support.site import Site

TRIAL = trial_flow.__file__


@pytest.fixture(scope="package")
def site(tmp_path_factory, model_server):
    """Two web processes, so that most turns cross from one to the other. It serves the flows `local` and `remote`."""
    environment = {"OPENAI_BASE_URL": model_server.url, "EVENTSITE_AGENT_MODULES": TRIAL, "EVENTSITE_FLOW_TIMEOUT": 5}
    with Site(tmp_path_factory.mktemp("site"), "--workers", 2, **environment) as site:
        site.import_csv(EVENTS)
        site.key = site.run("create_api_key", "flows", "--rpc").stdout.strip()
        with worker(site, site.key, TRIAL, "remote"):
            yield site
