from urllib.parse import urlsplit

import pytest
import requests
from django.conf import settings
from django.urls import URLResolver, get_resolver, resolve

from tests.eventsite.doors.conftest import METRICS_TOKEN, session_of
from tests.eventsite.doors.table import DOORS, EVERYONE, READERS

REFUSED = "refused"


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + (str(pattern.pattern).removeprefix("^") if prefix else str(pattern.pattern))
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def outcome(door, response):
    """The admin turns people away by sending them to its login or its front page."""
    sent_to_the_front = response.history and urlsplit(response.url).path == "/admin/" and door.path != "/admin/login/"
    is_refused = response.status_code in (401, 403, 404) or response.is_redirect or sent_to_the_front
    return REFUSED if is_refused else response.status_code


def test_every_url_is_in_the_table():
    paths = [urlsplit(door.path).path for door in DOORS if not door.path.startswith(settings.STATIC_URL)]

    assert set(routes(get_resolver().url_patterns)) == {resolve(path).route for path in paths}


@pytest.mark.parametrize("person", sorted(EVERYONE))
def test_each_person_gets_through_their_doors_and_reads_what_is_theirs(site, person):
    wrong, read = [], {}
    session = session_of(site, person)
    for door in DOORS:
        method = door.method or ("GET" if door.body is None else "POST")
        response = session.request(method, site.url + door.path, json=door.body, headers=door.headers)
        if (got := outcome(door, response)) != (door.status if person in door.open_to else REFUSED):
            wrong.append((door.path, got))
        read |= {word: door.path for word in READERS if word.lower() in response.text.lower()}

    assert wrong == []
    assert read.keys() == {word for word, readers in READERS.items() if person in readers}, read


@pytest.mark.parametrize("person", ["visitor", "coordinator"])
def test_a_page_of_the_admin_that_is_shut_takes_no_form(site, person):
    shut = [door for door in DOORS if door.path.startswith("/admin/") and person not in door.open_to]
    session = session_of(site, person)
    assert session.post(f"{site.url}/admin/login/").ok  # So no refusal below is for want of a CSRF token.

    outcomes = {door.path: outcome(door, session.post(site.url + door.path, {"post": "yes"})) for door in shut}

    assert {path: got for path, got in outcomes.items() if got not in (REFUSED, 405)} == {}


def test_a_revoked_key_and_the_metrics_token_are_no_keys(site):
    for token in site.credentials["revoked key"], METRICS_TOKEN:
        assert requests.get(f"{site.url}/v1/models", headers={"Authorization": f"Bearer {token}"}).status_code == 401
