"""What users see of a running site. The release records it, and today's code is asked for it again."""

import json

import requests

from tests.support.chat import visit

# The events lie in 2060, but for one endless series, whose coming dates depend on the day.
ENDLESS = "Morning Run"
EVERY_DATE = {"date_from": "2060-01-01", "each_date": "true", "include_cancelled": "true", "sort": "date", "limit": 200}


def exported(site):
    site.run("export_events", site.folder / "export.json")
    return {event["uid"]: event for event in json.loads((site.folder / "export.json").read_text())}


def sights(site, conversations):
    site.wait_for_index()
    found = _get(site, "/api/events/search", **EVERY_DATE)["events"]
    dates = {str(row["occurrence_id"]): row for row in found if row["title"] != ENDLESS}
    return {
        "export": exported(site),
        "dates": dates,
        "details": {str(row["id"]): _get(site, f"/api/events/{row['id']}") for row in dates.values()},
        "histories": {agent: _history(site, agent, token) for agent, token in conversations.items()},
    }


def _get(site, path, **parameters):
    response = requests.get(site.url + path, parameters)
    response.raise_for_status()
    return response.json()


def _history(site, agent, token):
    with visit(site, agent=agent, conversation=token) as visitor:
        return visitor.ready["history"]
