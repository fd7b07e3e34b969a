"""Schemathesis holds the REST API to its own OpenAPI description."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.eventsite.doors.conftest import session_of

# Whether a request should be accepted is left out: no schema can say which places exist, or that dates are in order.
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def description(filled_site):
    return schemathesis.openapi.from_url(f"{filled_site.url}/api/openapi.json")


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_every_reply_is_as_described(site, description, mode):
    @settings(max_examples=20, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.data())
    def holds_for(operation, data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        case.call_and_validate(checks=CHECKS)

    for path in description:
        if "get" in list(description[path]) and not path.startswith("/api/sources/"):
            holds_for(description[path]["GET"])


@pytest.mark.parametrize("person", ["visitor", "key", "organiser's key", "writer's key"])
def test_every_reply_to_a_write_is_as_described(site, description, person):
    """Made-up ids give way to those of a new event, so that bodies get past the door and other tests' events stay."""
    owner, session = session_of(site, "organiser's key"), session_of(site, person)
    may_write = "'s" in person

    @settings(max_examples=8 if may_write else 1, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.data())
    def holds_for(operation, own_ids, data):
        mode = data.draw(st.sampled_from(schemathesis.GenerationMode))
        case = data.draw(operation.as_strategy(generation_mode=mode))
        case.path_parameters |= {name: id for name, id in own_ids.items() if f"{{{name}}}" in operation.path}
        case.headers.pop("Authorization", None)
        case.call_and_validate(checks=CHECKS, headers={"Authorization": session.headers.get("Authorization", "")})

    for path in description:
        for method, operation in description[path].items():
            if method.upper() != "GET" or path.startswith("/api/sources/") or path == "/api/events/{id}":
                series = {"title": "Fuzzed", "start": "2090-03-05T19:30", "rule": "FREQ=DAILY;COUNT=2"}
                id = owner.post(f"{site.url}/api/events", json=series).json()["id"]
                date = owner.get(f"{site.url}/api/events/{id}").json()["occurrence_id"]
                holds_for(operation, {"id": id, "occurrence_id": date})


def test_the_replies_about_real_events_are_as_described(site, description):
    """Made-up parameters seldom match anything."""

    def fetch(path, **parts):
        response = description[path]["GET"].Case(**parts).call_and_validate(checks=CHECKS)
        assert response.status_code == 200
        return response.json()

    everything = {"limit": 200, "facets": "true", "include_cancelled": "true"}
    ids = [row["id"] for row in fetch("/api/events/search", query=everything)["events"]]
    assert len(ids) > 50
    assert fetch("/api/events/search", query={"search": "meditaton", "near": "Leeds", "radius_km": 500})["events"]
    assert fetch("/api/events/suggest", query={"prefix": "medi"})["suggestions"]
    assert fetch("/api/events/enrich", query={"ids": ",".join(map(str, ids))})["events"]
    for id in ids[::3]:
        fetch("/api/events/{id}", path_parameters={"id": id})


@pytest.mark.parametrize("person", ["visitor", "key", "organiser's key", "writer's key"])
def test_the_changes_feed_is_as_described_and_the_same_for_every_caller(site, description, person):
    key = {"Authorization": session_of(site, person).headers.get("Authorization", "")}

    def fetch(**query):
        return description["/api/events/changes"]["GET"].Case(query=query).call_and_validate(checks=CHECKS, headers=key)

    first = fetch(limit=3).json()
    changes = first["changes"] + fetch(since=first["cursor"]).json()["changes"]

    assert sorted((change["id"],) for change in changes) == site.sql(
        "SELECT id FROM events_event WHERE published ORDER BY id"
    )
    assert not any({"source_id", "extra", "record"} & change["event"].keys() for change in changes)
    assert fetch(since="A" * len(first["cursor"])).status_code == 410
