from playwright.sync_api import expect

from tests.support.site import PATIENCE_SECONDS

PROGRAMME = """Spring programme

Headline;Kick-off;Spot;Town;Budget
Clay Morning;04/09/2030 10:00;Kiln Room;Leeds;400
Night Walk;05/10/2030 21:30;;Leeds;0
Kite Day;some day;;Leeds;50
"""
PATIENTLY = {"timeout": PATIENCE_SECONDS * 1000}


def upload(page, site):
    page.goto(f"{site.url}/admin/events/event/")
    page.get_by_role("link", name="Import", exact=True).click()
    page.get_by_label("File").set_input_files(
        {"name": "spring.csv", "mimeType": "text/csv", "buffer": PROGRAMME.encode()}
    )
    page.get_by_role("button", name="Upload and preview").click()


def test_a_coordinator_maps_columns_settles_the_dates_and_skips_a_bad_row(live_site, page):
    page.goto(f"{live_site.url}/admin/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live_site.admin_password)
    page.get_by_role("button", name="Log in").click()
    upload(page, live_site)

    expect(page.get_by_text("Say what each column holds")).to_be_visible(**PATIENTLY)
    expect(page.get_by_label("Town")).to_have_value("city")
    for column, field in {"Headline": "title", "Kick-off": "start", "Spot": "venue"}.items():
        page.get_by_label(column).select_option(field)
    page.get_by_role("button", name="Preview").click()

    page.get_by_label("Day first").check(**PATIENTLY)
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_text("2 will be added")).to_be_visible(**PATIENTLY)
    expect(page.get_by_role("row", name="Clay Morning Wed 4 Sep 2030, 10:00 Europe/London")).to_be_visible()
    expect(page.get_by_role("row", name="Row 6 Kite Day 'some day' is not a date")).to_be_visible()
    assert live_site.sql("SELECT count(*) FROM events_event") == [(0,)]
    page.get_by_role("button", name="Skip the bad rows and import the rest").click()

    expect(page.get_by_text("2 added; 0 changed; 0 unchanged; 1 skipped")).to_be_visible(**PATIENTLY)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the list").click()
    assert "Bad row,Row 6,Kite Day," in download.value.path().read_text()
    stored = "SELECT e.title, start_date::text FROM events_event e JOIN events_occurrence ON event_id = e.id ORDER BY 2"
    assert live_site.sql(stored) == [("Clay Morning", "2030-09-04"), ("Night Walk", "2030-10-05")]
    assert live_site.sql("SELECT count(*) FROM events_uploadpart") == [(0,)]
