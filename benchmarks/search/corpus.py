"""A folder with events.csv (title, description, start, city, country) and queries.json (search parameters)."""

import csv
import json
import random
import re
import string
from datetime import date
from functools import cached_property


class Corpus:
    def __init__(self, folder):
        self.events_file = folder / "events.csv"
        queries = json.loads((folder / "queries.json").read_text())
        self.queries = list({json.dumps(query): query for query in queries}.values())

    @cached_property
    def events(self):
        """As the other engines are given them."""
        with self.events_file.open(encoding="utf-8", newline="") as file:
            return [
                row | {"id": number, "day": day_number(row["start"]), "summary": row["description"][:200]}
                for number, row in enumerate(csv.DictReader(file))
            ]

    def titles_with_a_typo(self, count):
        """Pairs of a title with one letter added, dropped, changed or swapped, and the true title."""
        chance = random.Random(1)
        titles = sorted({event["title"] for event in self.events if re.search("[A-Za-z]{4}", event["title"])})
        return [(_mistype(title, chance), title) for title in chance.sample(titles, min(count, len(titles)))]


def day_number(text):
    return date.fromisoformat(text[:10]).toordinal()


def _mistype(title, chance):
    word = chance.choice(list(re.finditer("[A-Za-z]{4,}", title)))
    at, letter = chance.randrange(word.start(), word.end() - 1), chance.choice(string.ascii_lowercase)
    pair = title[at : at + 2]
    typed = title[:at] + chance.choice([letter + pair, pair[1], letter + pair[1], pair[::-1]]) + title[at + 2 :]
    return typed if typed.lower() != title.lower() else _mistype(title, chance)
