"""A large catalogue with vectors, in a minute or two where encoding every event would take half an hour.

Each event has the place and time of one of the corpus's, and a random title and description from small pools of the
corpus's. The pools are really encoded. An event's vector of "title. description" is a blend of the two, stored where
the embedder will find it, and from there on everything happens as on any site.
"""

import csv
import random

import numpy as np
from django.db import connection

from events.search import changelog, indexer
from events.search.meaning import embedder, texts
from eventsite.domain.embeddings import pack
from eventsite.lib import encoder

EVENTS_PER_TITLE, EVENTS_PER_DESCRIPTION = 25, 60
TITLE_WEIGHT = 0.5


def fill(site, corpus, count):
    """Does nothing if the site has its events already."""
    if changelog.published_ids():
        indexer.catch_up()
        return
    chance, events = random.Random(1), corpus.events[:count]
    titles = _distinct(corpus, "title")[: count // EVENTS_PER_TITLE]
    descriptions = _distinct(corpus, "description")[: count // EVENTS_PER_DESCRIPTION]
    with (site.folder / "events.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["title", "description", "start", "city", "country"])
        for event in events:
            place_and_time = event["start"], event["city"], event["country"]
            table.writerow([chance.choice(titles), chance.choice(descriptions), *place_and_time])
    site.run("import_events", site.folder / "events.csv")
    _store_vectors(set(texts.event_sources(changelog.published_ids()).values()))
    site.sql("VACUUM ANALYZE")
    indexer.catch_up()
    embedder.catch_up()


def questions(corpus, count):
    """The titles of other talks as `about`, each once, with the corpus's ranges of 7, 30 and 365 days."""
    titles = [title[:200] for title in _distinct(corpus, "title")[::-1][:count]]
    ranges = [{name: query[name] for name in ("date_from", "date_to")} for query in corpus.queries]
    return [{"about": title, **dates} for title, dates in zip(titles, ranges, strict=False)]


def _distinct(corpus, column):
    return list(dict.fromkeys(event[column] for event in corpus.events if event[column]))


def _store_vectors(sources):
    pool = list({text for source in sources for text in (source.title, source.description)})
    vectors, key_of = dict(zip(pool, encoder.encode(pool), strict=True)), encoder.status().key_of
    made = {}
    for source in sources:
        with_description, title = source.texts
        made[title] = pack(vectors[source.title])
        made[with_description] = pack(np.float32(TITLE_WEIGHT) * vectors[source.title] + vectors[source.description])
    with connection.cursor() as cursor, cursor.copy("COPY eventsite_embedding (kind, key, vector) FROM STDIN") as copy:
        for text, vector in made.items():
            copy.write_row([embedder.KIND, key_of(text), vector])
