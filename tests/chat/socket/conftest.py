import pytest

from tests.support.site import Site

EVENTS = """\
title,start,city,country,tags,url,image,description
Dawn Meditation,2030-03-05 07:00,London,UK,Meditation,https://example.org/dawn,https://example.org/dawn.jpg,Sit quietly.
Forest Meditation,2030-03-09 10:00,Leeds,UK,Meditation,,,Walk and sit.
Stille Meditation,2030-03-07 18:00,Berlin,Germany,Meditation,,,In German.
Jazz Night,2030-03-08 20:00,London,UK,Jazz,,,A quartet.
"""


@pytest.fixture(scope="module")
def model_site(tmp_path_factory, model_server):
    """A site with a few events, whose scripted model gets no head start."""
    environment = {"OPENAI_BASE_URL": model_server.url, "OPENAI_API_KEY": "sk-test", "EVENTSITE_HEAD_START": "off"}
    with Site(tmp_path_factory.mktemp("site"), **environment) as site:
        site.import_csv(EVENTS)
        yield site
