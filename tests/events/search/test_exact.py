"""Hits, totals, order and facets equal the oracle's, whatever has been edited, deleted and merged."""

import random
from contextlib import closing

import pytest
from whoosh.index import open_dir
from whoosh.query import Term

from events.search import indexer, search
from events.search.index import writer
from events.search.index.writable import WritableIndex
from events.search.indexer import follower
from events.search.snapshots import source
from tests.events.search.catalogue import Catalogue
from tests.events.search.helpers import settle
from tests.events.search.oracle import Oracle, facets_of


def compare(catalogue, queries):
    oracle, found = Oracle(), 0
    for _ in range(queries):
        query, now = catalogue.query(), catalogue.now()
        result = search(query, now=now, correct_spelling=False)
        rows = oracle.search(query, now)

        page = [(date.id, date.title, date.status, more) for date, more in rows[query.offset :][: query.limit]]
        given = [(row["occurrence_id"], row["title"], row["status"], row["more_dates"]) for row in result["events"]]
        assert (result["total"], given) == (len(rows), page), (query.arguments(), now)
        if query.facets:
            counts = {kind: {each["value"]: each["count"] for each in f} for kind, f in result["facets"].items()}
            assert counts == facets_of(rows, query), (query.arguments(), now)
        found += bool(page)
    assert found > queries / 5


@pytest.mark.parametrize("seed", range(2))
def test_a_fresh_index(seed, reindex):
    catalogue = Catalogue(random.Random(seed))
    catalogue.add_events(150)
    reindex()

    compare(catalogue, 500)


@pytest.mark.parametrize("seed", range(2))
def test_an_index_that_has_followed_edits(seed, transactional_db, reindex, settings, monkeypatch):
    # Small enough that a few events go through jobs, merges and full segments.
    monkeypatch.setattr(follower, "AT_ONCE", 8)
    monkeypatch.setattr(follower, "MERGE_AT_ONCE", 3)
    monkeypatch.setattr(writer, "SEGMENT_DOCUMENTS", 30)
    catalogue, segment_counts = Catalogue(random.Random(seed)), set()
    catalogue.add_events(50)
    indexer.catch_up()

    for _ in range(6):
        # Closed in the middle of its work, as if the indexer had died; the next starts from the last commit.
        with closing(follower.Follower(WritableIndex.open(settings.INDEX_DIR))) as following:
            for _ in range(6):
                catalogue.edit()
                following.step()
            if catalogue.pick([True, False]):
                settle(following)
        indexer.catch_up()

        compare(catalogue, 60)
        segment_counts.add(len(source.current().readers))
    assert 1 < max(segment_counts) < 15


def test_whooshs_own_searcher_finds_the_same_documents(reindex, settings):
    Catalogue(random.Random(0)).add_events(40)
    reindex()

    with open_dir(settings.INDEX_DIR).searcher() as searcher:
        theirs = {
            stem: sorted(searcher.docs_for_query(Term("text", stem))) for stem in searcher.reader().field_terms("text")
        }

    assert len(theirs) > 10
    assert theirs == {stem: source.current().term(stem).docs.tolist() for stem in theirs}
