"""The site that release 0.1.0 stored, opened by today's code: as it stood, and from its backup."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from eventsite.server.postgres.cluster import Cluster
from tests.support.processes import free_port
from tests.support.rest_api import RestServer
from tests.support.site import Site
from tests.upgrade.rows import lost_rows
from tests.upgrade.sights import sights

SOURCES = Path(__file__).with_name("sources")
STORED = Path(__file__).with_name("v0_1_0")
NOTES = json.loads((STORED / "notes.json").read_text())
ENVIRONMENT = {
    "EVENTSITE_PUBLIC_URL": "http://events.example",
    "EVENTSITE_ALLOW_PRIVATE_HOSTS": "127.0.0.1",
    "EVENTSITE_CONVERSATION_DAYS": 36_500,
}


@pytest.fixture(scope="package")
def other_server():
    """Stands in for the subscribed calendar and the REST API."""
    with RestServer() as server:
        yield server


@pytest.fixture(scope="package")
def upgraded(tmp_path_factory, model_server, other_server):
    site = Site(tmp_path_factory.mktemp("upgraded"), port=free_port(), migrated=False, **ENVIRONMENT)
    shutil.copytree(STORED / "data", site.data_dir)
    with Cluster(site.data_dir / "postgres").in_use():
        site.sql((STORED / "database.sql").read_text())
        site.run("clearsessions")  # Any command migrates first.
        with _serving(site, model_server, other_server):
            yield site


@pytest.fixture(scope="package")
def restored(tmp_path_factory, model_server, other_server):
    site = Site(tmp_path_factory.mktemp("restored"), port=free_port(), **ENVIRONMENT)
    with Cluster(site.data_dir / "postgres").in_use():
        site.run("restore", STORED / "backup.zip")
        with _serving(site, model_server, other_server):
            yield site


@pytest.fixture(params=["upgraded", "restored"])
def site(request):
    return request.getfixturevalue(request.param)


@contextmanager
def _serving(site, model_server, other_server):
    """Notes what the site holds before any test changes it, and keeps the passing of time from doing so."""
    site.lost_rows = lost_rows(STORED / "backup.zip", site.database_url)
    site.sql("UPDATE chat_connection SET base_url = %s", [model_server.url])
    site.sql("UPDATE chat_restapi SET base_url = %s", [other_server.url])
    site.sql("UPDATE events_subscription SET url = %s, due_at = now() + '1 day'", [f"{other_server.url}/studio.ics"])
    site.sql("UPDATE events_importjob SET uploaded_at = now()")
    with site:
        site.sights = sights(site, NOTES["conversations"])
        yield
