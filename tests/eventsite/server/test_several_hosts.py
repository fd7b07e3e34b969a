"""Two sites, one of them with two workers, on one PostgreSQL and one Redis."""

import re
import threading
from contextlib import ExitStack

import pytest
import requests

from eventsite.lib.database import Lock
from eventsite.server.postgres.cluster import Cluster
from tests.support import processes
from tests.support.chat import of_type, reply_of, visit
from tests.support.processes import Redis
from tests.support.scripted_model import says
from tests.support.site import Site, wait_until
from tests.support.web import admin_session, events_csv, search

DAILY_TOKENS = 100_000


@pytest.fixture(scope="module")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def hosts(tmp_path_factory, model_server, redis):
    shared = {
        "REDIS_URL": redis.url,
        "OPENAI_BASE_URL": model_server.url,
        "EVENTSITE_SECRET_KEY": "the same on both hosts",
        "EVENTSITE_RATE_LIMITS": "on",
        "EVENTSITE_HEAD_START": "off",
        "EVENTSITE_DAILY_TOKENS": DAILY_TOKENS,
    }
    with (
        Site(tmp_path_factory.mktemp("one"), "--workers", 2, EVENTSITE_METRICS_TOKEN="scraper", **shared) as one,
        Cluster(one.data_dir / "postgres").in_use(),
        Site(tmp_path_factory.mktemp("other"), DATABASE_URL=one.database_url, **shared) as other,
    ):
        yield one, other


def test_each_host_indexes_what_the_other_stores(hosts):
    one, other = hosts

    other.import_csv(events_csv(20))
    one.sql("UPDATE events_event SET published = false WHERE title = 'Concert 7'")

    for host in hosts:
        wait_until(lambda host=host: search(host)["total"] == 19)
    assert search(one, limit=20) == search(other, limit=20)


def test_a_turn_on_one_host_can_be_stopped_from_the_other(hosts, model):
    one, other = hosts
    model.script(says("Once upon", threading.Event()))
    with visit(one) as visitor:
        visitor.send("message", text="A story")
        visitor.until("token")

    with visit(other, conversation=visitor.token) as again:
        again.send("stop")
        frames = again.until("done")

    assert (reply_of(frames), frames[-1]["reason"]) == ("Once upon", "stopped")
    assert model.hung_up.wait(30)


def test_there_is_one_admin_whose_login_works_on_both(hosts):
    one, other = hosts

    assert other.admin_password is None
    assert admin_session(one).get(f"{other.url}/admin/", allow_redirects=False).status_code == 200


def test_a_conversation_moves_to_the_other_host_in_the_middle_of_a_reply(hosts, model):
    one, other = hosts
    go_on = threading.Event()
    model.script(says("Half", go_on, " done."))
    with visit(one) as visitor:
        visitor.send("message", text="Remember the number 42.")
        visitor.until("token")

    with visit(other, conversation=visitor.token) as moved:
        assert moved.ready["busy"]
        go_on.set()
        assert reply_of(moved.until("done")) == "Half done."
        moved.say("Which number?")

    said = [message["content"] for message in model.requests[-1]["messages"][1:]]
    assert said == ["Remember the number 42.", "Half done.", "Which number?"]


def test_the_sockets_of_one_conversation_are_counted_across_hosts(hosts, model):
    with visit(hosts[0]) as first, ExitStack() as stack:
        first.say("Hello")

        others = [stack.enter_context(visit(hosts[n % 2], conversation=first.token)) for n in range(10)]

        assert [other.ready.get("code") for other in others] == [None] * 9 + ["too_many_sockets"]


def test_the_token_budget_is_the_whole_sites(hosts, model):
    one, other = hosts

    def notices(host):
        with visit(host) as visitor:
            return of_type(visitor.say("Any concerts?"), "notice")

    assert not notices(one)
    wait_until(lambda: one.sql("UPDATE chat_dailyusage SET tokens = %s RETURNING day", [DAILY_TOKENS - 1]))

    notices(one)

    wait_until(lambda: one.sql("SELECT FROM chat_dailyusage WHERE tokens >= %s", [DAILY_TOKENS]))
    assert "budget" in wait_until(lambda: notices(other))[0]["code"]
    one.sql("DELETE FROM chat_dailyusage")


def test_metrics_are_summed_over_workers_and_need_their_token(hosts):
    one, _ = hosts

    def metric(name):
        text = requests.get(f"{one.url}/metrics", headers={"Authorization": "Bearer scraper"}).text
        return sum(map(float, re.findall(rf"^eventsite_{name}.* (\S+)$", text, re.MULTILINE)))

    assert requests.get(f"{one.url}/metrics", headers={"Authorization": "Bearer guess"}).status_code == 401
    before = metric('http_response_seconds_count{area="api"')
    for _ in range(20):
        search(one)
    assert metric('http_response_seconds_count{area="api"') == before + 20

    with visit(one), visit(one), visit(one):
        wait_until(lambda: metric("open_sockets") == 3)
        for worker in processes.workers(one):
            worker.kill()
        wait_until(lambda: one.health() and metric("process_restarts_total") == 2)
        assert metric("open_sockets") == 0


def test_chats_and_searches_carry_on_while_redis_restarts(hosts, redis, model):
    with visit(hosts[1]) as visitor:
        redis.process.kill()
        redis.process.wait()
        assert visitor.say("Any concerts?")[-1]["reason"] == "complete"
        assert "total" in search(hosts[0])

        redis.__enter__()

        assert visitor.say("And now?")[-1]["reason"] == "complete"


def test_one_host_runs_the_jobs_and_the_other_takes_over(hosts):
    one, other = hosts

    def holders():
        return other.sql("SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = %s", [Lock.JOBS.value])

    [first] = wait_until(holders)
    one.sql("INSERT INTO django_session VALUES ('expired', '', now() - interval '1 day')")

    one.stop()

    wait_until(lambda: not other.sql("SELECT FROM django_session WHERE session_key = 'expired'"))
    assert len(holders()) == 1
    assert holders() != [first]
