"""All that release 0.1.0 stored is still there."""

import pytest
import requests

from tests.support.web import log_in
from tests.upgrade.conftest import NOTES, STORED

TITLES = {event["title"] for event in NOTES["sights"]["export"].values()}


def cut_to(former, today):
    """Today's value without the members that have been added since."""
    if isinstance(former, dict) and isinstance(today, dict):
        return {name: cut_to(former[name], today[name]) for name in former if name in today}
    if isinstance(former, list) and isinstance(today, list) and len(former) == len(today):
        return list(map(cut_to, former, today))
    return today


def admin_page(site, username, path):
    session = requests.Session()
    assert log_in(site.url, NOTES["password"], username, session).status_code == 302
    return session.get(f"{site.url}/admin/{path}").text


def test_no_row_is_lost_or_changed(site):
    assert site.lost_rows == {}


@pytest.mark.parametrize("sight", NOTES["sights"])
def test_users_see_what_they_saw(site, sight):
    former, today = NOTES["sights"][sight], site.sights[sight]

    assert today.keys() == former.keys()
    assert cut_to(former, today) == former


def test_the_files_are_the_same(site):
    names = [path.relative_to(STORED / "data") for path in STORED.glob("data/uploads/*/*")]

    assert len(names) == 5
    for name in [*names, "secret_key"]:
        assert (site.data_dir / name).read_bytes() == (STORED / "data" / name).read_bytes()


def test_a_picture_is_served_at_its_old_address(site):
    [event] = [event for event in NOTES["sights"]["export"].values() if event["title"] == "Meditation"]
    name = event["image"][0].partition("/media/")[2]

    assert requests.get(f"{site.url}/media/{name}").content == (STORED / "data/uploads" / name).read_bytes()


@pytest.mark.parametrize(
    ("username", "titles"), [("unlimited", TITLES), ("limited", {"Morning Run", "Canal Walk", "Bat Walk"})]
)
def test_coordinators_manage_what_they_did(site, username, titles):
    page = admin_page(site, username, "events/event/")

    assert {title for title in TITLES if title in page} == titles


def test_the_admin_opens_everything(upgraded):
    session = requests.Session()
    log_in(upgraded.url, NOTES["password"], session=session)
    tables = ["events_event", "events_importjob", "events_subscription", "events_organiser", "eventsite_apikey"]
    tables += ["chat_conversation", "chat_connection", "chat_flow", "chat_restapi", "chat_resttool", "chat_storedagent"]

    for table in tables:
        address = f"{upgraded.url}/admin/{table.replace('_', '/')}/"
        [(first,)] = upgraded.sql(f"SELECT id FROM {table} ORDER BY id LIMIT 1")
        for page in (address, f"{address}{first}/change/"):
            assert session.get(page, allow_redirects=False).status_code == 200, page
