import asyncio
import subprocess
import sys
import uuid

import pytest

from eventsite.lib.limits import Limit, Slots, local, redis
from eventsite.lib.limits.local import LocalStore
from eventsite.lib.limits.redis import RedisStore
from tests.support.processes import Redis

ANOTHER_WORKER = """
import asyncio, pathlib, sys
from eventsite.lib.limits.local import LocalStore

async def work(store):
    for _ in range(2000):
        await store.hit(7, 600, 1)
    print(await store.acquire(7, 2), flush=True)

asyncio.run(work(LocalStore(pathlib.Path(sys.argv[1]), "secret")))
input()
"""


@pytest.fixture
def name(settings):
    settings.RATE_LIMITS = True
    return str(uuid.uuid4())


async def test_a_limit_counts_each_key_alone_until_its_window_ends(name, monkeypatch):
    limit = Limit(name, 2, 60)

    assert [await limit.allow(key) for key in "aaab"] == [True, True, False, True]

    later = local.time.time() + 61
    monkeypatch.setattr(local.time, "time", lambda: later)
    assert await limit.allow("a")


async def test_slots_come_back_when_released(name):
    slots = Slots(name, 2)

    assert [await slots.acquire(key) for key in "aaab"] == [True, True, False, True]

    await slots.release("a")
    assert [await slots.acquire(key) for key in "aa"] == [True, False]


async def test_everything_is_allowed_when_limits_are_off():
    assert await Limit("none", 0, 60).allow("a")
    assert await Slots("none", 0).acquire("a")


async def test_a_crowd_of_short_windows_does_not_push_out_a_long_one(tmp_path):
    store = LocalStore(tmp_path, "secret")
    await store.hit(0, 86_400, 1)

    for subject in range(1, 70_000):
        await store.hit(subject, 60, 1)

    assert await store.hit(0, 86_400, 1) == 2


@pytest.fixture
def other_workers(tmp_path):
    command = [sys.executable, "-c", ANOTHER_WORKER, tmp_path]
    others = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [other.stdout.readline() for other in others] == ["True\n", "True\n"]
    yield others
    for other in others:
        other.kill()
        other.communicate()


async def test_workers_share_limits_and_the_slots_of_a_dead_one_come_free(tmp_path, other_workers):
    store = LocalStore(tmp_path, "secret")
    assert await store.hit(7, 600, 1) == 4001
    assert not await store.acquire(7, 2)

    other_workers[0].kill()
    other_workers[0].wait()

    assert [await store.acquire(7, 2) for _ in range(2)] == [True, False]


def hosts(server, folder):
    return [RedisStore(server.url, LocalStore(folder / name, "secret")) for name in "ab"]


async def test_hosts_share_limits_through_redis_and_get_over_its_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(redis, "REST_SECONDS", 0)
    server = Redis()
    one, other = hosts(server, tmp_path)

    with server:
        assert [await host.hit(1, 600, 1) for host in (one, other, one)] == [1, 2, 3]
    assert [await one.hit(2, 600, 1) for _ in range(2)] == [1, 2]
    assert [await one.acquire(2, 1) for _ in range(2)] == [True, False]
    await one.release(2)
    with server:
        assert [await host.hit(3, 600, 1) for host in (one, other, one)] == [1, 2, 3]


async def test_a_slot_in_redis_lasts_as_long_as_its_holder(tmp_path, monkeypatch):
    monkeypatch.setattr(redis, "LEASE_SECONDS", 2)
    with Redis() as server:
        one, other = hosts(server, tmp_path)
        assert await one.acquire(1, 1)
        await asyncio.sleep(2.1)
        assert not await other.acquire(1, 1)

        one._renewal.cancel()  # As if it had died.

        async with asyncio.timeout(60):
            while not await other.acquire(1, 1):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        await other.release(1)
        assert await other.acquire(1, 1)
