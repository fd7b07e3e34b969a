import json
import re
from urllib.request import urlopen

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def test_a_series_with_one_cancelled_date(live_site, page):
    page.context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
    page.goto(f"{live_site.url}/admin/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live_site.admin_password)
    page.get_by_role("button", name="Log in").click()

    page.get_by_role("link", name="Add an event").click()
    page.wait_for_load_state()
    entered = {"title": "Choir", "city": "Leeds", "start_date": "2090-03-01", "start_time": "19:30"}
    for name, value in entered.items():
        page.fill(f"#id_{name}", value)
    expect(page.get_by_label("Second")).to_be_hidden()
    page.get_by_label("Repeats").select_option("Monthly")
    page.get_by_label("Second").check()
    page.get_by_label("Tue").check()
    page.get_by_label("number of dates").fill("3")
    expect(page.locator("#date-preview li")).to_have_text(
        ["Tue 14 Mar 2090, 19:30", "Tue 11 Apr 2090, 19:30", "Tue 9 May 2090, 19:30"]
    )
    _save(page, "added")

    april = page.locator(".dates details", has_text="11 Apr")
    april.locator("summary").click()
    april.get_by_label("Status").select_option("Cancelled")
    _save(page, "changed")
    page.fill("#id_start_time", "18:00")
    _save(page, "changed")

    expect(april.locator("summary")).to_have_text("Tue 11 Apr 2090, 18:00 Cancelled")
    live_site.wait_for_index()
    with urlopen(f"{live_site.url}/api/events/search?each_date=true") as response:
        starts = [row["start"] for row in json.load(response)["events"]]
    assert starts == ["2090-03-14T18:00:00+00:00", "2090-05-09T18:00:00+01:00"]


def _save(page, outcome):
    with page.expect_navigation():
        page.get_by_role("button", name="Save and continue editing").click()
    expect(page.get_by_text(f"was {outcome} successfully")).to_be_visible()
