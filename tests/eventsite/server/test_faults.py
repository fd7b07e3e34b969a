"""After each fault, nothing committed is lost, the index equals the database, and nobody had to step in."""

import signal
import subprocess
import threading
from contextlib import contextmanager, suppress

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import processes
from tests.support.chat import reply_of, visit
from tests.support.processes import is_alive
from tests.support.scripted_model import says
from tests.support.site import COMMAND, Site, wait_until
from tests.support.web import events_csv, search


@pytest.fixture(scope="module")
def site(tmp_path_factory, model_server):
    site = Site(tmp_path_factory.mktemp("faults"), OPENAI_BASE_URL=model_server.url, EVENTSITE_HEAD_START="off")
    with site:
        site.import_csv(events_csv(5))
        yield site


@contextmanager
def importing(site, word):
    """Run the block while an import is under way."""
    path = site.folder / f"{word}.csv"
    path.write_text(events_csv(500, word))
    with psycopg.connect(site.database_url) as blocker:
        blocker.execute("LOCK events_occurrence IN SHARE MODE")
        command = subprocess.Popen([*COMMAND, "import_events", path], env=site.environment, stderr=subprocess.PIPE)
        wait_until(lambda: site.sql("SELECT FROM pg_locks WHERE NOT granted AND mode = 'RowExclusiveLock'"))
        yield command
        blocker.close()
    command.communicate()


@contextmanager
def chatting(site, model):
    """Run the block in the middle of a conversation's second reply, then check that the first was kept."""
    go_on = threading.Event()
    model.script(says("Noted."), says("Half", go_on, " done."))
    with visit(site) as visitor:
        visitor.say("Remember the number 42.")
        visitor.send("message", text="Take your time.")
        visitor.until("token")
        yield visitor, go_on
        go_on.set()
    with visit(site, conversation=visitor.token) as returned:
        assert "Remember the number 42." in str(returned.ready["history"])


def assert_recovered(site, word, count):
    site.wait_for_index()
    stored = {id for (id,) in site.sql("SELECT id FROM events_event WHERE title LIKE %s", [f"{word} %"])}
    pages = [search(site, search=word, limit=200, offset=offset) for offset in range(0, count + 1, 200)]
    assert {event["id"] for page in pages for event in page["events"]} == stored
    assert len(stored) == count
    assert search(site)["total"] == site.sql("SELECT count(*) FROM events_event")[0][0]


def test_a_killed_worker_is_replaced(site, model):
    with chatting(site, model) as (visitor, _), importing(site, "Ballet"):
        processes.workers(site)[0].kill()
        with pytest.raises(ConnectionClosed):
            visitor.until("done")

    assert_recovered(site, "Ballet", 500)


def test_a_killed_indexer_is_replaced(site):
    with importing(site, "Circus"):
        first = processes.indexer(site)
    first.kill()

    assert_recovered(site, "Circus", 500)


def test_a_killed_import_leaves_nothing(site):
    with importing(site, "Darts") as command:
        command.kill()

    assert_recovered(site, "Darts", 0)


def test_the_children_of_a_killed_site_end_and_the_next_start_adopts_its_database(site, model):
    children, database = processes.children(site), processes.postmaster(site)

    with chatting(site, model) as (_, go_on), importing(site, "Folk"):
        site.process.kill()
        go_on.set()
        wait_until(lambda: not any(map(is_alive, children)))
        site.start()

    assert processes.postmaster(site) == database
    assert_recovered(site, "Folk", 500)


def test_everything_is_killed_at_once(site, model):
    database = processes.postmaster(site)

    with chatting(site, model), importing(site, "Gala") as command:
        for process in [site.process, command, *processes.children(site), *database.children(), database]:
            with suppress(processes.psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not processes.is_listening(site.port))
        site.start()

    assert_recovered(site, "Gala", 0)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_postgresql_comes_back_and_open_sockets_carry_on(site, model, how):
    with visit(site) as visitor:
        visitor.say("Before.")
        database = processes.postmaster(site)

        database.send_signal(how)
        wait_until(lambda: not is_alive(database) and site.health())

        assert visitor.say("After.")[-1]["reason"] == "complete"
    site.sql("UPDATE events_event SET title = %s || ' ' || id WHERE title = 'Concert ' || %s", [how.name, how % 5])
    assert_recovered(site, how.name, 1)


def test_a_damaged_index_is_rebuilt(site):
    site.stop()
    for path in (site.data_dir / "index").rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])

    site.start()

    assert_recovered(site, "Concert", len(site.sql("SELECT FROM events_event WHERE title LIKE 'Concert %'")))


def test_a_second_serve_shares_the_folder_and_carries_on_alone(site, model):
    go_on = threading.Event()
    model.script(says("Half", go_on, " done."))

    with Site(site.folder) as second:
        with visit(site) as visitor:
            visitor.send("message", text="Take your time.")
            frames = visitor.until("token")
            site.process.terminate()
            wait_until(lambda: not processes.is_listening(site.port))
            go_on.set()
            frames += visitor.until("done")
        assert (reply_of(frames), frames[-1]["reason"]) == ("Half done.", "complete")
        assert site.process.wait(60) == 0

        second.import_csv(events_csv(3, "Jazz"))
        assert_recovered(second, "Jazz", 3)
        site.start()


@pytest.fixture
def small_disk(tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", tmp_path], capture_output=True).returncode:
        pytest.skip("Only root on Linux can make a small disk.")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_disk_refuses_writes_and_loses_nothing(small_disk, tmp_path_factory):
    more = tmp_path_factory.mktemp("elsewhere") / "more.csv"
    more.write_text(events_csv(2000, "Opera"))
    filler, backup = small_disk / "filler", small_disk / "backup.zip"
    with Site(small_disk, EVENTSITE_RATE_LIMITS="on") as site:
        site.import_csv(events_csv(5))
        backup.write_text("The last good backup.")
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(200 * 2**20))

        for command in (("import_events", more), ("backup", backup)):
            result = site.run(*command, check=False)
            assert result.returncode != 0
            assert "No space left" in result.stderr
            assert "Traceback" not in result.stderr
        with pytest.raises(psycopg.OperationalError):  # With no room for its journal, PostgreSQL stops altogether.
            site.sql("SELECT pg_logical_emit_message(true, 'filler', repeat('x', 40000000))")
        wait_until(lambda: "did not start" in site.log)
        assert search(site)["total"] == 5

        filler.unlink()
        site.run("import_events", more)
        assert_recovered(site, "Opera", 2000)
        assert backup.read_text() == "The last good backup."
