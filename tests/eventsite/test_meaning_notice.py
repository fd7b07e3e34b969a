import requests

from tests.support.site import Site, wait_until
from tests.support.web import admin_session


def test_staff_are_told_when_meaning_is_off(admin_client):
    assert "Search by meaning is switched off" in admin_client.get("/admin/").text


def test_a_site_that_cannot_reach_the_hub_serves_by_words_and_tells_staff_why(tmp_path):
    with Site(tmp_path, "--demo", EVENTSITE_MEANING_MODEL="example/absent", HF_HUB_OFFLINE=1) as site:
        staff = admin_session(site)
        wait_until(lambda: "could not be had" in staff.get(f"{site.url}/admin/").text)
        found = requests.get(f"{site.url}/api/events/search", {"about": "I would like some jazz"}).json()

        assert (found["about"]["by"], found["about"]["suits"]) == ("words", True)
        assert site.health()["meaning_is_current"] is False
        assert site.log.count("Search by meaning has no model") == 1
