import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import pytest
import requests
from django.core.management import get_commands

from eventsite.server.listener import answer_to
from eventsite.server.postgres import programs
from eventsite.server.postgres.cluster import Cluster
from tests.support.processes import children, free_port, is_alive
from tests.support.site import Site
from tests.support.web import log_in, search


def refusal(site, *arguments):
    result = site.run(*arguments, check=False)
    assert result.returncode != 0
    [sentence] = result.stderr.splitlines()
    return sentence


def test_the_first_start_sets_everything_up_and_the_second_repeats_nothing(tmp_path):
    # Too long for a socket's address, and with what a shell or a list of hosts would trip on.
    site = Site(tmp_path / f"Ann's café, {'x' * 100}", "--demo", migrated=False)

    with site:
        assert f"{site.url}/admin/" in site.log
        assert log_in(site.url, site.admin_password).status_code == 302
        assert requests.get(f"{site.url}/static/admin/css/base.css").ok
        assert requests.get(f"{site.url}/events/", headers={"Host": "other.example"}).status_code == 400
        assert "add 'other.example' to EVENTSITE_ALLOWED_HOSTS" in site.log
        assert "DEBUG" not in requests.get(f"{site.url}/nowhere").text
        demo = search(site)
        [links] = requests.get(f"{site.url}/api/events/enrich?ids={demo['events'][0]['id']}").json()["events"]
        assert requests.get(links["images"][0]["url"]).headers["Content-Type"].startswith("image/")
        started = children(site)
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(60) == 0
        assert "Traceback" not in site.log
        assert not any(map(is_alive, started))
        assert not (site.data_dir / "postgres/data/postmaster.pid").exists()

    with site:
        assert "Password" not in site.log
        assert search(site)["total"] == demo["total"] > 50


def test_commands_can_race_to_a_new_folder(tmp_path):
    site = Site(tmp_path, migrated=False)

    with ThreadPoolExecutor() as pool:
        tokens = set(pool.map(lambda name: site.run("create_api_key", name).stdout, "abc"))

    assert len(tokens) == 3
    assert not (site.data_dir / "postgres/data/postmaster.pid").exists()


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sentence = refusal(Site(tmp_path, migrated=False), "serve", "--port", port)

    assert sentence == f"Port {port} is already in use; choose another with --port."


def test_an_unreachable_database_gets_one_sentence(tmp_path):
    site = Site(tmp_path, DATABASE_URL=f"postgresql://me:hunter2@127.0.0.1:{free_port()}/events")

    sentence = refusal(site, "serve", "--port", 0)

    assert sentence.startswith("Cannot reach the database of DATABASE_URL: ")
    assert "hunter2" not in sentence


def test_a_bad_setting_gets_one_sentence(tmp_path):
    site = Site(tmp_path, migrated=False, EVENTSITE_HEAD_START="perhaps")

    assert refusal(site, "serve") == "EVENTSITE_HEAD_START must be on or off, not 'perhaps'."


def test_a_broken_agent_module_gets_one_sentence_and_does_not_use_up_the_first_password(tmp_path):
    site = Site(tmp_path, EVENTSITE_AGENT_MODULES="no_such_agents")

    assert refusal(site, "serve", "--port", 0).startswith("EVENTSITE_AGENT_MODULES: no_such_agents could not be loaded")

    with Cluster(site.data_dir / "postgres").in_use():
        assert site.sql("SELECT FROM auth_user") == []


def test_help_lists_our_commands_and_needs_no_database(tmp_path):
    site = Site(tmp_path, migrated=False)
    ours = {name for name, app in get_commands().items() if app in ("eventsite", "events", "chat")}

    assert ours < set(site.run("--help").stdout.split())
    assert "dbshell" in site.run("help").stdout
    assert "--workers" in site.run("serve", "--help").stdout
    assert site.run("--version").stdout == f"{version('event-chat')}\n"
    assert not (site.data_dir / "postgres").exists()


def test_dbshell_needs_no_psql_on_the_path(tmp_path):
    assert Site(tmp_path, PATH=tmp_path).run("dbshell", "--", "-Atc", "SELECT current_user").stdout == "eventsite\n"


def test_postgresql_comes_from_conda_forge_when_the_machine_has_none(tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    cluster = Cluster(tmp_path / "postgres")

    with monkeypatch.context() as bare_machine:
        bare_machine.setattr(programs, "_candidates", list)
        with cluster.in_use():
            assert (cluster.data / "PG_VERSION").read_text() == "17\n"

    with cluster.in_use():  # It keeps to that version, whatever the machine has.
        assert cluster.data.stat().st_uid != 0
    assert tmp_path.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(
    ("host", "configured", "added"),
    [
        ("192.0.2.1", [], ["192.0.2.1"]),
        ("2001:db8::1", [], ["[2001:db8::1]"]),
        ("0.0.0.0", [], ["*"]),
        ("0.0.0.0", ["events.example.org"], []),
    ],
)
def test_the_site_answers_to_the_host_it_listens_on(settings, monkeypatch, host, configured, added):
    monkeypatch.setattr(os, "environ", {})
    settings.ALLOWED_HOSTS = [*settings.LOOPBACK_HOSTS, *configured]

    answer_to(host)

    assert [*settings.LOOPBACK_HOSTS, *configured, *added] == settings.ALLOWED_HOSTS
