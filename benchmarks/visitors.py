"""How often visitors get a right answer from the built-in assistant, how long a turn takes, and the head start.

    python -m benchmarks.visitors DATA SCORER [--set-aside] [--without-meaning] [--misses]

DATA holds toronto.jsonld and visitors/, with the questions and the charity's tables. SCORER is score_visitors.py.
A third of the rows, chosen by a hash of their ids, are set aside: they are scored on request but never printed, so
that nobody tunes the assistant on them.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
import zlib
from collections import Counter
from importlib import import_module
from pathlib import Path

from benchmarks.support import print_table
from tests.support.site import Site

CATALOGUES = {
    ("toronto-en", "toronto-world", "off-topic"): ("America/Toronto", {"import_events": "toronto.jsonld"}),
    ("charity",): (
        "Europe/London",
        {"import_events": "visitors/charity-events.csv", "import_answers": "visitors/charity-answers.csv"},
    ),
}
HEADER = ["Set", "Rows", "Right", "Miss", "Wrong", "Median turn, ms", "Slowest, ms", "Head start", "Right when given"]
# Prints whether the last message of each conversation gets a head start. It runs in the site's own environment.
HEAD_STARTS = "from benchmarks.conversations import print_head_starts; print_head_starts({path!r})"


def rows_of(path, set_aside):
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [row for row in rows if (zlib.crc32(row["id"].encode()) % 3 == 0) == set_aside]


def share(count, total):
    return f"{100 * count / total:.0f}% ({count})" if total else "-"


def turn_times(scorer, site, rows):
    """From sending a message to its `done` frame, on an open socket. No text has been seen before."""
    for row in rows:
        with scorer.open_chat(site.url) as chat:
            chat.recv()
            for text in row["turns"]:
                started = time.perf_counter()
                chat.send(
                    json.dumps({"type": "message", "text": text, "time_zone": row["time_zone"], "now": row["now"]})
                )
                while json.loads(chat.recv())["type"] != "done":
                    pass
                yield 1000 * (time.perf_counter() - started)


def head_starts(site, rows):
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(rows, file)
        file.flush()
        printed = site.run("shell", "--no-imports", "-c", HEAD_STARTS.format(path=file.name)).stdout
    return json.loads(printed.splitlines()[-1])


def measure(scorer, site, rows, show_misses):
    times = list(turn_times(scorer, site, rows))
    replies = [scorer.ask(site.url, row) for row in rows]
    verdicts = [scorer.judge(row, reply) for row, reply in zip(rows, replies, strict=True)]
    for row, reply, verdict in zip(rows, replies, verdicts, strict=True):
        if show_misses and verdict != "right":
            print(verdict, row["turns"], "->", [card["title"] for card in reply.cards], reply.text[:120])
    tally = Counter(verdicts)
    early = [verdict for verdict, is_sure in zip(verdicts, head_starts(site, rows), strict=True) if is_sure]
    return [
        len(rows),
        *(share(tally[verdict], len(rows)) for verdict in ("right", "miss", "wrong")),
        *(f"{summary(times):.0f}" for summary in (statistics.median, max)),
        share(len(early), len(rows)),
        share(early.count("right"), len(early)),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--without-meaning", action="store_true", help="switch the embedding model off")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--set-aside", action="store_true", help="score the rows that are set aside, and no others")
    part.add_argument("--misses", action="store_true", help="print each row to tune on that is not right")
    arguments = parser.parse_args()
    sys.path.append(str(arguments.scorer.parent))
    scorer = import_module(arguments.scorer.stem)

    table = []
    for names, (zone, imports) in CATALOGUES.items():
        with tempfile.TemporaryDirectory() as folder:
            model = "off" if arguments.without_meaning else "on"
            site = Site(folder, EVENTSITE_TIME_ZONE=zone, EVENTSITE_MEANING_MODEL=model, EVENTSITE_RATE_LIMITS="off")
            for command, file in imports.items():
                site.run(command, (arguments.data / file).resolve())
            with site:
                site.wait_for_index()
                site.wait_for_meaning()
                for name in names:
                    rows = rows_of(arguments.data / "visitors" / f"{name}.jsonl", arguments.set_aside)
                    table.append([name, *measure(scorer, site, rows, arguments.misses)])
    print_table(HEADER, table)


if __name__ == "__main__":
    main()
