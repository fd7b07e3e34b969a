"""Needs met through REST, with the whole message as `about`. A third of the rows were set aside from all tuning."""

import json
import zlib
from collections import defaultdict

from benchmarks.search.clients import Client, search_path, serving
from benchmarks.support import print_table

MEASURES = {
    "need": "Needs met: two of the first three suit",
    "wrong": "Needs answered with events that do not suit",
    "nothing": "Absent topics that find nothing",
    "unknown": "Texts that ask for no event, and find nothing",
}


def measure(site, arguments):
    site.run("import_events", arguments.catalogue.resolve())
    verdicts = defaultdict(list)
    with serving(site):
        site.wait_for_meaning()
        client = Client(site.port)
        for file in arguments.questions:
            for row in map(json.loads, file.read_text().splitlines()):
                is_set_aside = zlib.crc32(row["id"].encode()) % 3 == 0
                for name, verdict in _judge(client, row).items():
                    verdicts[name, is_set_aside].append(verdict)
    print_table(
        ["Measure", "Rows used for tuning", "Rows set aside"],
        [[text, _share(verdicts[name, False]), _share(verdicts[name, True])] for name, text in MEASURES.items()],
    )


def _judge(client, row):
    if row["group"] not in MEASURES:
        return {}
    query = {"about": row["turns"][-1], "date_from": row["now"][:10], "limit": 3}
    found = [event["title"] for event in client.get(search_path(query))["events"]]
    if row["group"] != "need":
        return {row["group"]: not found}
    wanted = row["expect"]["titles"]
    is_met = sum(title in wanted for title in found) >= min(2, len(wanted))
    return {"need": is_met, "wrong": sum(title in wanted for title in found) < len(found) * 2 / 3 and not is_met}


def _share(verdicts):
    return f"{sum(verdicts) / len(verdicts):.0%} of {len(verdicts)}" if verdicts else ""
