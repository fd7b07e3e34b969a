import json

import pytest
import requests

from tests.support.site import Site

METRICS_TOKEN = "Confidential-metrics-token"
MODEL_KEY = "Confidential-key-of-the-environment"
CSRF_TOKEN = "x" * 32


class Session(requests.Session):
    def get_redirect_target(self, response):
        """Stops short of the login page, which would otherwise be most of the work."""
        target = super().get_redirect_target(response)
        return None if target and target.startswith("/admin/login/") else target


def session_of(site, person):
    session = Session()
    session.trust_env = False
    session.cookies["csrftoken"] = session.headers["X-CSRFToken"] = CSRF_TOKEN
    if person.endswith("key"):
        session.headers["Authorization"] = f"Bearer {site.credentials[person]}"
    elif person != "visitor":
        session.cookies["sessionid"] = site.credentials[person]
    return session


@pytest.fixture(scope="package")
def filled_site(tmp_path_factory, model_server):
    site = Site(
        tmp_path_factory.mktemp("doors"),
        "--demo",
        OPENAI_BASE_URL=model_server.url,
        OPENAI_API_KEY=MODEL_KEY,
        EVENTSITE_METRICS_TOKEN=METRICS_TOKEN,
    )
    with site:
        filling = site.run("shell", "-v0", "-c", "from tests.eventsite.doors.contents import fill; fill()")
        site.credentials = json.loads(filling.stdout)
        site.wait_for_index()
        yield site


@pytest.fixture
def site(filled_site, model):
    """Whatever a test sends, the site must have nothing to complain of."""
    logged = len(filled_site.log)
    yield filled_site
    assert "Traceback" not in filled_site.log[logged:]
