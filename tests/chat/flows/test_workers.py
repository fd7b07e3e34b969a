import pytest
from websockets.sync.client import connect

from chat.sdk import ChatSDK, Refused
from tests.chat.flows import trial_flow
from tests.chat.flows.conftest import TRIAL
from tests.support.chat import of_type, reply_of, visit
from tests.support.flows import worker
from tests.support.site import Site, wait_until
from tests.support.web import admin_session, submit


def code_of(frames):
    return of_type(frames, "error")[0]["code"]


@pytest.fixture(scope="module")
def keys(site):
    return {
        "owner": site.key,
        "plain": site.run("create_api_key", "plain").stdout.strip(),
        "other": site.run("create_api_key", "other", "--rpc").stdout.strip(),
        "made up": "evk_nothing",
    }


@pytest.mark.parametrize(
    ("key", "name", "defines", "reason"),
    [
        ("made up", "new", True, "not a valid API key"),
        ("plain", "new", True, "may not run flows"),
        ("other", "remote", True, "belongs to another key"),
        ("other", "remote", False, "belongs to another key"),
        ("owner", "events", True, "the site's own agents"),
        ("owner", "local", True, "the site's own agents"),
        ("owner", "two words", True, "cannot name a flow"),
        ("owner", "unheard-of", False, "No definition is stored"),
        ("owner", "remote", False, "needs these handlers: is_nonsense, obey"),
    ],
)
def test_a_worker_is_refused_with_the_reason(site, keys, key, name, defines, reason):
    sdk = ChatSDK(site.url, keys[key], name, trial_flow.define() if defines else None, [trial_flow.hello])

    with pytest.raises(Refused, match=reason):
        sdk.connect()


def test_a_socket_that_says_nonsense_is_refused(site):
    with connect(f"{site.ws_url}/ws/flows/", proxy=None) as socket:
        socket.send("[]")

        assert '"refused"' in socket.recv()


def test_workers_share_the_load_and_one_may_attach_without_a_definition(site):
    with (
        worker(site, site.key, TRIAL, "shared") as first,
        worker(site, site.key, TRIAL, "shared", "attach") as second,
        visit(site, agent="shared") as visitor,
    ):
        visitor.until("done")
        replies = [reply_of(visitor.say("pid")).split() for _turn in range(4)]

    assert [reply[1] for reply in replies] == ["1.", "2.", "3.", "4."]
    assert {int(reply[2]) for reply in replies} == {first.pid, second.pid}


def test_a_conversation_outlives_its_worker(site):
    with worker(site, site.key, TRIAL, "mortal"), visit(site, agent="mortal") as visitor:
        visitor.until("done")
        visitor.say("one")

        assert code_of(visitor.say("die")) == "worker_lost"
        assert code_of(visitor.say("two")) == "no_worker"
        with worker(site, site.key, TRIAL, "mortal"):
            assert reply_of(visitor.say("two")) == "Turn 2."


def test_a_conversation_in_a_state_that_is_gone_starts_again_with_its_data(site):
    with worker(site, site.key, TRIAL, "changing"), visit(site, agent="changing") as visitor:
        visitor.until("done")
        visitor.say("one")
        with worker(site, site.key, TRIAL, "changing", "renamed"):
            restarted, after = visitor.say("two"), visitor.say("two")

    assert (restarted[0]["code"], reply_of(restarted)) == ("flow_changed", "Hello.")
    assert reply_of(after) == "Turn 2."


def test_revoking_a_key_sends_its_workers_away(site, keys):
    with worker(site, keys["other"], TRIAL, "revoked") as process:
        site.sql("UPDATE eventsite_apikey SET revoked = true WHERE name = 'other'")

        assert process.wait(60) == 1


def test_a_deleted_flow_sends_its_workers_away_and_never_returns_public(site):
    admin = admin_session(site)

    def delete(name):
        [(flow_id,)] = site.sql("SELECT id FROM chat_flow WHERE name = %s", [name])
        return submit(admin, f"{site.url}/admin/chat/flow/{flow_id}/delete/", {"post": "yes"}).status_code

    with worker(site, site.key, TRIAL, "deleted") as process:
        assert delete("deleted") == 302
        assert process.wait(60) == 1
    assert not site.sql("SELECT FROM chat_flow WHERE name = 'deleted'")

    with worker(site, site.key, TRIAL, "deleted"), visit(site, agent="deleted") as visitor:
        assert visitor.ready["code"] == "unknown_agent"

    admin.get(f"{site.url}/admin/chat/flow/")
    assert delete("local") == 403


def test_a_worker_comes_back_after_a_restart_of_the_site_and_no_state_is_lost(tmp_path):
    with Site(tmp_path) as site:
        key = site.run("create_api_key", "flows", "--rpc").stdout.strip()
        with worker(site, key, TRIAL, "lasting") as process:
            with visit(site, agent="lasting") as visitor:
                visitor.until("done")
                visitor.say("one")
            site.stop()
            site.start()
            wait_until(lambda: process.times_connected() == 2)
            with visit(site, conversation=visitor.token) as again:
                assert reply_of(again.say("two")) == "Turn 2."

                site.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE 'relay%'")
                wait_until(lambda: process.times_connected() == 3)
                assert reply_of(again.say("three")) == "Turn 3."
