"""What `/v1` adds to a model's first token, and what a remote worker adds to a flow's turn.

python -m benchmarks.overhead
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from openai import OpenAI

from benchmarks.chat.model import remote_model
from benchmarks.support import percentile, print_table, seconds_for, site_with
from tests.support.chat import reply_of, visit
from tests.support.flows import worker
from tests.support.site import CHECKOUT

REQUESTS = 300
STAGES = [(1, 100), (901, 1000)]
LONG_MESSAGE = "Tell me about the programme. " * 7
IN_PROCESS = """
import runpy
from chat.flows import register_flow
register_flow("local", runpy.run_path({path!r})["definition"])
"""


def summary(*samples):
    """Of two lists of seconds: the median and the 95th percentile of each, and the difference, in milliseconds."""
    figures = [[1000 * percentile(sample, rank) for rank in (50, 95)] for sample in samples]
    figures.append([second - first for first, second in zip(*figures, strict=True)])
    return [f"{median:.1f} ({slow:.1f})" for median, slow in figures]


def first_token(client, messages):
    started = time.perf_counter()
    stream = client.chat.completions.create(model="events", messages=messages, stream=True)
    moments = [time.perf_counter() for chunk in stream if chunk.choices and chunk.choices[0].delta.content]
    return moments[0] - started


def time_v1(site, key, model):
    model.pace(delay=0.02, tokens=3, gap=0.01)
    clients = [OpenAI(base_url=url, api_key=key) for url in (model.url, f"{site.url}/v1")]
    question = {"role": "user", "content": 'What does "total" mean?'}
    exchange = [{"role": "user", "content": LONG_MESSAGE}, {"role": "assistant", "content": LONG_MESSAGE}]
    rows = []
    for messages in ([question], [*exchange * 50, question]):
        pairs = [[first_token(client, messages) for client in clients] for _ in range(REQUESTS)]
        rows.append([len(messages), *summary(*zip(*pairs, strict=True))])
    print_table(["Messages sent", "First token, direct", "Through `/v1`", "Added"], rows)


def time_flows(site):
    def turn(visitor):
        return seconds_for(lambda: replies.add(reply_of(visitor.say(LONG_MESSAGE))))

    replies = set()
    with visit(site, agent="local") as local, visit(site, agent="greeter") as remote:
        for visitor in (local, remote):
            visitor.until("done")
        pairs = [(turn(local), turn(remote)) for _ in range(STAGES[-1][1])]
    assert replies == {f"You said: {LONG_MESSAGE.strip()}"}
    rows = [[f"{first} to {last:,}", *summary(*zip(*pairs[first - 1 : last], strict=True))] for first, last in STAGES]
    print_table(["A flow's turns", "In process", "In a worker", "Added"], rows)


def main():
    greeter = str(CHECKOUT / "examples/greeter.py")
    with TemporaryDirectory() as folder, remote_model() as model:
        module = Path(folder, "local_flow.py")
        module.write_text(IN_PROCESS.format(path=greeter))
        with site_with(
            None, "--demo", "--workers", 2, OPENAI_BASE_URL=model.url, EVENTSITE_AGENT_MODULES=module
        ) as site:
            key = site.run("create_api_key", "benchmark", "--rpc").stdout.strip()
            print("Milliseconds: the median, and in brackets the 95th percentile.")
            time_v1(site, key, model)
            with worker(site, key, greeter):
                time_flows(site)


if __name__ == "__main__":
    main()
