import json
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.support.docs import code_blocks, run_example
from tests.support.web import search


def test_the_guides_example_and_requests_that_arrive_together(live_site):
    event = json.loads(run_example(code_blocks("api-writing.md", "sh")[0], live_site))
    live_site.wait_for_index()
    assert [row["id"] for row in search(live_site, search="quartet", date_from="2030-03-05")["events"]] == [event["id"]]

    key = {"Authorization": f"Bearer {live_site.run('create_api_key', 'racer', '--write').stdout.strip()}"}

    def together(method, path, venue=None, **headers):
        def send(_number):
            body = {"title": "Race", "start": "2030-03-05", "venue": venue}
            return requests.request(method, f"{live_site.url}/api/{path}", json=body, headers=key | headers).status_code

        with ThreadPoolExecutor(4) as threads:
            return sorted(threads.map(send, range(4)))

    etag = requests.get(f"{live_site.url}/api/events/{event['id']}", headers=key).headers["ETag"]
    assert together("POST", "events", **{"Idempotency-Key": "1"}) == [201] * 4
    assert together("PUT", "sources/new/events/1") == [200, 200, 200, 201]
    assert together("PATCH", f"events/{event['id']}", **{"If-Match": etag}) == [200, 412, 412, 412]
    assert live_site.sql("SELECT count(*) FROM events_event WHERE title = 'Race'") == [(3,)]
    assert together("POST", "events", venue="New Barn") == [201] * 4
    assert live_site.sql("SELECT count(*) FROM events_venue WHERE name = 'New Barn'") == [(1,)]
