"""Time the chat through its socket, against a scripted model on loopback.

    python -m benchmarks.chat CORPUS [--chainlit PATH/TO/chainlit] [--only SECTION]...

CORPUS holds events.csv and queries.json. Chainlit needs an environment of its own, with `chainlit`, `openai`,
`aiohttp`, `sqlalchemy[asyncio]` and `asyncpg`. Every reply is compared with what the model sent, so a lost or
misordered frame stops the run.
"""

import argparse
import asyncio
import json
import resource
import time
from contextlib import AsyncExitStack, ExitStack, suppress
from itertools import cycle
from pathlib import Path
from statistics import mean, median

import aiohttp

from benchmarks.chat.clients import chainlit_visitor, our_visitor
from benchmarks.chat.model import QUESTION, expected_reply, remote_model
from benchmarks.chat.peer import running_chainlit
from benchmarks.support import (
    cpu_seconds,
    database_processes,
    megabytes,
    percentile,
    print_table,
    site_with,
    web_worker,
)

CPU_ROUNDS = 3


class Bench:
    def __init__(self, site, model, queries, chainlit):
        self.site, self.model, self.queries, self.chainlit = site, model, queries, chainlit
        self.questions = cycle(QUESTION.format(topic=query["search"]) for query in queries)

    def restart(self, *, model=True, head_start="off"):
        self.site.stop()
        self.site.environment |= {
            "OPENAI_BASE_URL": self.model.url if model else "",
            "EVENTSITE_HEAD_START": head_start,
        }
        self.site.start()

    async def turns(self, count, clients=1, *, tokens=None, visitor=our_visitor, port=None, ramp=0):
        """`clients` at once, each holding `count` conversations of one turn."""

        async def client(number):
            await asyncio.sleep(ramp * number / clients)
            timings = []
            for _ in range(count):
                async with visitor(port or self.site.port) as ask:
                    timings.append(await ask(next(self.questions)))
                assert tokens is None or timings[-1].reply == expected_reply(tokens)
            return timings

        return [timing for timings in await asyncio.gather(*map(client, range(clients))) for timing in timings]

    async def keyless(self):
        self.restart(model=False)
        times = [1000 * timing.done for timing in await self.turns(500)]
        print_table(
            ["Keyless turn", "Median", "95th percentile"], [["ms", *(f"{percentile(times, p):.1f}" for p in (50, 95))]]
        )

    async def head_start(self):
        figures = {}
        for setting in ("off", "on"):
            self.restart(head_start=setting)
            self.model.pace(delay=0.4, tokens=1)
            timings = await self.turns(40, tokens=1)
            figures[setting] = [
                1000 * median(timing.cards for timing in timings),
                1000 * median(timing.first_word for timing in timings),
                self.model.pace() / len(timings),
            ]
        names = ["Cards (median ms)", "First word (median ms)", "Requests a turn"]
        rows = zip(names, figures["off"], figures["on"], strict=True)
        print_table(
            ["Head start", "Off", "On", "Ratio"],
            [[name, f"{off:.1f}", f"{on:.1f}", f"{off / on:.1f}x"] for name, off, on in rows],
        )

    async def cpu(self):
        rows = []
        for setting in ("off", "on"):
            self.restart(head_start=setting)
            with ExitStack() as stack:
                ours, *theirs = await self.cpu_per_turn(self.servers(stack))
            rows.append([setting, f"{ours:.1f}", *(f"{each:.1f} | {each / ours:.2f}x" for each in theirs)])
        beside = ["Chainlit, no search or storage", "Ratio", "Chainlit with both", "Ratio"] if self.chainlit else []
        print_table(["Head start", "CPU for a turn, with PostgreSQL (ms)", *beside], rows)

    def servers(self, stack):
        """Each with the processes that work for it, and how to visit it."""
        worker = web_worker(self.site)

        def site():
            return [worker, *database_processes(self.site)]

        if not self.chainlit:
            return [(site, {})]
        bare, bare_port = stack.enter_context(running_chainlit(self.chainlit, self.site, self.model, whole=False))
        whole, whole_port = stack.enter_context(running_chainlit(self.chainlit, self.site, self.model, whole=True))
        return [
            (site, {}),
            (lambda: [bare], {"visitor": chainlit_visitor, "port": bare_port}),
            (lambda: [whole, *site()], {"visitor": chainlit_visitor, "port": whole_port}),
        ]

    async def cpu_per_turn(self, servers):
        """The servers take turns, so that a change in the machine's speed falls on both. Round 0 warms them up."""
        self.model.pace(tokens=100, gap=0.01)
        samples = [[] for _ in servers]
        for _round in range(CPU_ROUNDS + 1):
            for (processes, visitor), sample in zip(servers, samples, strict=True):
                before = cpu_seconds(*processes())
                turns = len(await self.turns(4, 20, tokens=100, **visitor))
                await asyncio.sleep(0.5)  # Chainlit stores a turn after it has answered.
                sample.append(1000 * (cpu_seconds(*processes()) - before) / turns)
        return [mean(sample[1:]) for sample in samples]

    async def load(self):
        self.restart(head_start="on")
        worker = web_worker(self.site)
        self.model.pace(delay=0.4, tokens=250, gap=0.02)
        await self.turns(1, 20)
        async with AsyncExitStack() as idle, aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            before = megabytes(worker)
            for _ in range(100):
                await asyncio.gather(*(idle.enter_async_context(our_visitor(self.site.port)) for _ in range(50)))
            per_socket = 1024 * (megabytes(worker) - before) / 5000

            direct = await self.model_alone(http)
            searches = []
            searching = asyncio.create_task(self.keep_searching(http, searches))
            turns = [timing.done for timing in await self.turns(4, 300, tokens=250, ramp=5.4)]
            searching.cancel()
        slowest, alone = percentile(turns, 95), percentile(direct, 95)
        print_table(
            ["5,000 idle sockets and 300 streaming at 50 tokens a second", ""],
            [
                ["Memory for an idle socket", f"{per_socket:.0f} KB"],
                ["A turn, 95th percentile", f"{slowest:.2f} s"],
                ["The model alone", f"{alone:.2f} s"],
                ["Added by the site", f"{100 * (slowest / alone - 1):.1f}%"],
                ["A search meanwhile, 95th percentile", f"{1000 * percentile(searches, 95):.1f} ms"],
            ],
        )

    async def model_alone(self, http):
        async def request(number):
            await asyncio.sleep(5.4 * number / 300)
            started = time.perf_counter()
            async with http.post(
                f"{self.model.url}/chat/completions", json={"messages": [{"content": '"total"'}]}
            ) as r:
                await r.read()
            return time.perf_counter() - started

        return await asyncio.gather(*map(request, range(300)))

    async def keep_searching(self, http, seconds):
        for query in cycle(self.queries):
            started = time.perf_counter()
            async with http.get(f"{self.site.url}/api/events/search", params=query, raise_for_status=True) as response:
                await response.read()
            seconds.append(time.perf_counter() - started)
            await asyncio.sleep(0.05)

    async def memory(self):
        self.restart(head_start="on")
        worker = web_worker(self.site)
        self.model.pace(tokens=10, gap=0)
        sizes = []
        for _ in range(5):
            await self.turns(200, 20, tokens=10)
            sizes.append(f"{megabytes(worker):.0f}")
        print_table(["After turns", *(f"{4000 * n:,}" for n in range(1, 6))], [["Worker's memory (MB)", *sizes]])


SECTIONS = ["keyless", "head_start", "cpu", "load", "memory"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--chainlit", type=Path)
    parser.add_argument("--only", choices=SECTIONS, action="append")
    arguments = parser.parse_args()
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (20_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    queries = json.loads((arguments.corpus / "queries.json").read_text())
    with remote_model() as model, site_with(arguments.corpus / "events.csv") as site:
        bench = Bench(site, model, queries, arguments.chainlit)
        for section in arguments.only or SECTIONS:
            asyncio.run(getattr(bench, section)())


if __name__ == "__main__":
    main()
