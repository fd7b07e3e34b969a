"""`about` with a range of dates: in process beside pgvector, both given the text's vector; and over HTTP."""

import time
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from benchmarks.meaning import catalogue
from benchmarks.meaning.pgvector import Pgvector, literal
from benchmarks.search.clients import Client, search_path, serving
from benchmarks.search.corpus import Corpus, day_number
from benchmarks.support import cpu_seconds, percentile, print_table
from events.search import SearchQuery, search
from events.search.meaning import vectors, wish
from events.search.snapshots import source
from eventsite.lib import database

QUESTIONS = 600
RECALL = 0.98
EXACT_SAMPLE_ABOVE_DAYS, EXACT_SAMPLE = 100, 30


class Question(NamedTuple):
    parameters: dict
    first: int
    last: int
    vector: np.ndarray


def measure(site, arguments):
    corpus = Corpus(arguments.corpus)
    asked = catalogue.questions(corpus, 2 * QUESTIONS)
    with database.ready():
        catalogue.fill(site, corpus, arguments.events)
    _beside_pgvector(site, asked[:QUESTIONS])
    with serving(site):
        site.wait_for_meaning()
        client = Client(site.port)
        times = [client.milliseconds_for(search_path(each)) for each in asked[QUESTIONS:]]
    print_table(
        ["Over HTTP, each text new", "Median, ms", "95th percentile, ms"],
        [[f"{len(times)} requests", f"{percentile(times, 50):.1f}", f"{percentile(times, 95):.1f}"]],
    )


def _beside_pgvector(site, asked):
    snapshot, stored = source.current(), vectors.current()
    days, matrix = snapshot.columns["first_day"], stored.at(stored.places(snapshot.columns["event"]))
    by_length = defaultdict(list)
    for each in asked:  # Reading a text encodes it, and its vector is remembered.
        first, last = day_number(each["date_from"]), day_number(each["date_to"])
        by_length[last - first].append(Question(each, first, last, wish.read(each["about"]).sense.own))

    def our_nearest(question):
        docs = ((days >= question.first) & (days <= question.last)).nonzero()[0]
        return docs[stored.products(snapshot, docs, question.vector)[0].argsort()[-10:]]

    rows, totals = [], np.zeros(3)
    with Pgvector.running(site.folder / "pgvector") as peer:
        peer.fill(days, matrix)
        for length, questions in sorted(by_length.items()):
            recall_of = _judge(days, matrix, questions)
            started = time.process_time()
            for question in questions:
                search(SearchQuery.model_validate(question.parameters))
            ours = (time.process_time() - started) / len(questions)
            plans = _plans(peer, questions, recall_of)
            hnsw, best = plans[-1], min(plan for plan in plans if plan[2] >= RECALL)
            totals += np.array([ours, hnsw[0], best[0]]) * len(questions)
            ours_described = _described(ours, "exact", recall_of(map(our_nearest, questions)))
            rows.append([f"{length} days", ours_described, _described(*hnsw), _described(*best)])
    rates = [f"{len(asked) / total:,.0f}" for total in totals]
    rows += [["All", *rates], ["`search()` is faster by", "", *(f"{each / totals[0]:.1f}x" for each in totals[1:])]]
    header = [f"Queries per CPU second, {len(days):,} events", "`search()`", "pgvector's HNSW", "Its best plan"]
    print_table(header, rows)


def _plans(peer, questions, recall_of):
    """The server's CPU seconds for a query, the plan's name and its recall, until HNSW has recall enough."""
    plans, asked = [], [(each.first, each.last, literal(each.vector)) for each in questions]
    for name, sql in peer.plans():
        is_slow = name == "exact" and questions[0].last - questions[0].first > EXACT_SAMPLE_ABOVE_DAYS
        sample = asked[:EXACT_SAMPLE] if is_slow else asked
        for each in sample[:EXACT_SAMPLE]:  # Warms its buffers.
            peer.nearest(sql, *each)
        before = cpu_seconds(peer.process)
        found = [peer.nearest(sql, *each) for each in sample]
        plans.append(((cpu_seconds(peer.process) - before) / len(sample), name, recall_of(found)))
        if name != "exact" and plans[-1][2] >= RECALL:
            break
    return plans


def _judge(days, matrix, questions):
    """Recall of the ten nearest vectors, by float32 arithmetic. One that ties with the tenth counts."""
    tenths = []
    for each, cosines in zip(questions, np.array([each.vector for each in questions]) @ matrix.T, strict=True):
        tenths.append(np.sort(cosines[(days >= each.first) & (days <= each.last)])[-10] - 1e-5)

    def recall_of(found):
        answers = zip(found, questions, tenths, strict=False)
        return np.mean([(matrix[ids] @ each.vector >= tenth).sum() / 10 for ids, each, tenth in answers])

    return recall_of


def _described(seconds, plan, recall):
    return f"{1 / max(seconds, 1e-9):,.0f} ({plan}, recall {recall:.3f})"
