import json
from pathlib import Path

import pytest

from events import places
from events.search import SearchQuery, search
from tests.support.factories import make_event

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_faults_reported_of_other_search_engines(case, reindex):
    for event in case["events"]:
        make_event(**event | {"country": places.find_country(event["country"])})
    reindex()
    assert sorted(row["title"] for row in search(SearchQuery(search=case["query"]))["events"]) == case["expect_titles"]
