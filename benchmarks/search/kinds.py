"""Each kind of request, in process and over HTTP."""

import random
import re
from collections import Counter
from urllib.parse import urlencode

from benchmarks.search.clients import Client, search_path, serving
from benchmarks.search.engines import milliseconds_each, our_search
from benchmarks.support import megabytes, percentile, print_table, web_worker
from events.domain.enrichment import enrich
from events.search import suggest

SAMPLE = 200


def measure(site, corpus):
    chance = random.Random(1)
    ids = [id for (id,) in site.sql("SELECT id FROM events_event")]
    kinds = {name: (our_search, search_path, queries) for name, queries in _searches(corpus, chance).items()}
    kinds["Suggestions"] = (
        suggest,
        lambda prefix: f"/api/events/suggest?{urlencode({'prefix': prefix})}",
        [query["search"][: chance.randint(1, 8)] for query in corpus.queries[:SAMPLE]],
    )
    kinds["Enrichment of ten events"] = (
        lambda some: enrich(some, site.url),
        lambda some: f"/api/events/enrich?ids={','.join(map(str, some))}",
        [chance.sample(ids, 10) for _ in range(SAMPLE)],
    )
    with serving(site):
        client, rows = Client(site.port), []
        for name, (run, path_for, inputs) in kinds.items():
            times = milliseconds_each(run, inputs), [client.milliseconds_for(path_for(each)) for each in inputs]
            rows.append([name, *(f"{percentile(taken, rank):.2f}" for taken in times for rank in (50, 95))])
        print_table(
            ["Request, in ms", "In process, median", "95th percentile", "HTTP, median", "95th percentile"], rows
        )
        print(f"\nThe web worker then held {megabytes(web_worker(site)):.0f} MB.")


def _searches(corpus, chance):
    queries, events = corpus.queries[:SAMPLE], chance.choices(corpus.events, k=SAMPLE)
    texts = [re.findall(r"\w+", f"{event['description']} {event['title']}".lower()) for event in events]
    common = [word for word, _ in Counter(word for words in texts for word in words).most_common(20)]
    periods = [{"date_from": query["date_from"]} for query in queries]
    near = [{"near": event["city"], "radius_km": 500} for event in events]

    def searching(searches):
        return [period | {"search": text} for period, text in zip(periods, searches, strict=True)]

    return {
        "One or two words, with filters": queries,
        "A phrase": searching('"{}"'.format(" ".join(words[: chance.randint(2, 4)])) for words in texts),
        "Two of the twenty commonest words": searching(" ".join(chance.sample(common, 2)) for _ in queries),
        "Those as a phrase": searching('"{} {}"'.format(*chance.sample(common, 2)) for _ in queries),
        "A pasted title": searching(event["title"] for event in events),
        "A title with a typo": [{"search": typed} | periods[0] for typed, _ in corpus.titles_with_a_typo(SAMPLE)],
        "No words": periods,
        "No words, with filters": [query | {"search": ""} for query in queries],
        "Facets, with words": [query | {"facets": "true"} for query in queries],
        "Facets, no words": [period | {"facets": "true"} for period in periods],
        "Radius, with words": [each | place for each, place in zip(queries, near, strict=True)],
        "By distance, no words": [{"near": place["near"], "sort": "distance"} | periods[0] for place in near],
        "A deep page": [
            {"date_from": "1000-01-01", "offset": chance.randrange(100_000) % len(corpus.events)} for _ in queries
        ],
        "200 rows": [period | {"limit": 200} for period in periods],
        "The longest query allowed": searching(map(_alternatives, texts)),
    }


def _alternatives(words):
    """Of words that count as one each; a word of Japanese, or with an underscore, counts as several."""
    plain = [word for word in dict.fromkeys(words) if word.isascii() and word.isalpha()]
    return " OR ".join(plain[:32])[:500]
