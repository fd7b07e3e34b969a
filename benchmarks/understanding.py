"""How well the built-in assistant understands real people's questions, and how often it is sure.

    python -m benchmarks.understanding FOLDER [--misses] [--without-meaning]

FOLDER holds events.csv, dialogues.jsonl, questions.jsonl and dates.jsonl. A third of the rows, chosen by a hash of
their ids, are set aside: they are scored but never printed, so that nobody tunes the assistant on them.
"""

import argparse
import asyncio
import hashlib
import json
import os
import re
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import django

from benchmarks.support import print_table
from tests.support.site import Site

EMPTY_WORDS = {"a", "an", "the", "any", "some", "event", "events", "things", "thing", "to", "do", "of", "for", "and"}
EMPTY_WORDS |= {"or", "in", "on", "at", "s"}


class Verdict(NamedTuple):
    right: bool
    sure: bool
    detail: str


class Chat:
    """Keeps a conversation's latest cards, and the first search of its latest turn."""

    def __init__(self, today):
        from benchmarks.conversations import Conversation

        self.conversation = Conversation(datetime.fromisoformat(today).replace(tzinfo=UTC))
        self.cards, self.search, self.sure = [], None, False

    async def say(self, text):
        self.search = None
        for frame in await self.conversation.say(text):
            if frame["type"] == "events":
                self.cards = frame["events"]
            elif frame["type"] == "tool_call" and frame["name"] == "event_search":
                self.search = self.search or frame["arguments"]
        self.sure = self.conversation.sure


def stems(text):
    return {word.rstrip("s")[:4] for word in re.findall(r"\w+", (text or "").lower()) if word not in EMPTY_WORDS}


async def dialogues(row):
    """At each labelled turn there are cards, and all have the city, date and category that were asked for."""
    chat, said = Chat(row["today"]), []
    for turn in row["turns"]:
        await chat.say(turn["user"])
        said.append(turn["user"])
        if wanted := turn["expect"]:
            tags = {wanted[key].lower() for key in ("category", "subcategory") if key in wanted}
            right = bool(chat.cards) and all(
                stems(wanted["city"]) - {"d", "c"} <= stems(card["locality"])
                and card["start"].startswith(wanted.get("date", ""))
                and tags <= {tag.lower() for tag in card["tags"]}
                for card in chat.cards
            )
            yield Verdict(right, chat.sure, f"{said} gave {chat.search}, not {wanted}")


async def questions(row):
    """The search has a place and a date just when the question does, keeps its topic and adds no other words."""
    chat = Chat("2030-03-01")
    await chat.say(row["text"])
    search = chat.search or {}
    place_is_open = row["near_me"] or row["place_kind"] in ("venue", "generic")
    subject = [row["topic"], row["name"], *row["attributes"], place_is_open and row["place"]]
    words = stems(search.get("search"))
    right = (
        chat.search is not None
        and (place_is_open or bool(search.keys() & {"locality", "country", "near"}) == bool(row["place"]))
        and bool(search.keys() & {"date_from", "date_to"}) == bool(row["when"])
        and bool(words or search.get("tags") or search.get("about") or not stems(row["topic"]))
        and words <= stems(" ".join(filter(None, subject)))
    )
    yield Verdict(right, chat.sure, f"{row['text']!r} gave {chat.search}")


async def dates(row):
    """The search covers exactly the labelled days."""
    chat, today = Chat(row["today"]), row["today"]
    await chat.say(f"events {row['text']}")
    search = chat.search or {}
    found = max(search.get("date_from", today), today), search.get("date_to")
    yield Verdict(found == (max(row["from"], today), row["to"]), chat.sure, f"{row['text']!r} on {today} gave {found}")


def is_set_aside(row):
    return int(hashlib.sha256(str(row["id"]).encode()).hexdigest(), 16) % 3 == 0


def share(flags):
    return f"{100 * sum(flags) / len(flags):.1f}% ({sum(flags)}/{len(flags)})" if flags else "-"


def summary(verdicts):
    right, sure = [each.right for each in verdicts], [each.sure for each in verdicts]
    return share(right), share(sure), share([each.right for each in verdicts if each.sure])


async def score(folder, set_aside, show_misses):
    table, everything = [], []
    for judge in (dialogues, questions, dates):
        rows = map(json.loads, (folder / f"{judge.__name__}.jsonl").read_text(encoding="utf-8").splitlines())
        verdicts = [verdict for row in rows if is_set_aside(row) == set_aside async for verdict in judge(row)]
        for miss in (verdict for verdict in verdicts if show_misses and not verdict.right):
            print("sure:" if miss.sure else "unsure:", miss.detail)
        table.append([judge.__name__, *summary(verdicts)])
        everything += verdicts
    header = ["Rows set aside" if set_aside else "Rows tuned on", "Right", "Sure", "Right when sure"]
    print_table(header, [*table, ["all", *summary(everything)]])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="score only the rows to tune on, and print each miss")
    parser.add_argument("--without-meaning", action="store_true", help="switch the embedding model off")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, EVENTSITE_MEANING_MODEL="off" if arguments.without_meaning else "on")
        site.run("import_events", (arguments.folder / "events.csv").resolve())
        site.run("rebuild_index")
        os.environ.clear()
        os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="eventsite.settings")
        django.setup()
        from django.conf import settings

        from events.search.meaning import embedder

        with settings.PRIVATE_CLUSTER.in_use():
            if not arguments.without_meaning:
                embedder.catch_up()
            for set_aside in (False,) if arguments.misses else (False, True):
                asyncio.run(score(arguments.folder, set_aside, arguments.misses))


if __name__ == "__main__":
    main()
