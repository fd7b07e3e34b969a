from playwright.sync_api import expect

from tests.support.site import PATIENCE_SECONDS

PROGRAMME = """Spring programme

Headline;Kick-off;Spot;Town;Budget
Clay Morning;04/09/2030 10:00;Kiln Room;Leeds;400
Night Walk;05/10/2030 21:30;;Leeds;0
Kite Day;some day;;Leeds;50
"""
SPRING = """title,start,venue,city,description
Seed Swap,2030-02-13 10:00,Courthouse,Otley,Bring seeds.
Repair Cafe,2030-02-16 10:00,Courthouse,Otley,Bring something broken.
Film Club,2030-02-17 19:00,Courthouse,Otley,A silent film.
Tea Dance,2030-02-19 14:00,Courthouse,Otley,With a live band.
Choir,2030-02-20 19:00,Courthouse,Otley,All voices.
"""
CORRECTED = (
    SPRING.replace("02-13", "02-14")
    .replace("16 10:00", "16 10:30")
    .replace("something broken", "a toaster")
    .replace("A silent film", "A western")
    .partition("Choir")[0]
)
COORDINATOR = """
from django.contrib.auth.models import Group, User
user = User.objects.create_user("coordinator", password="a password", is_staff=True)
user.groups.add(Group.objects.get(name="Coordinators"))
user.organisers.create(name="Courthouse Trust")
"""
PATIENTLY = {"timeout": PATIENCE_SECONDS * 1000}


def log_in(page, site, name, password):
    page.goto(f"{site.url}/admin/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()


def upload(page, site, text=PROGRAMME):
    page.goto(f"{site.url}/admin/events/event/")
    page.get_by_role("link", name="Import", exact=True).click()
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "spring.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    page.get_by_role("button", name="Upload and preview").click()


def test_a_coordinator_maps_columns_settles_the_dates_and_skips_a_bad_row(live_site, page):
    log_in(page, live_site, "admin", live_site.admin_password)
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


def test_a_coordinator_corrects_a_programme_takes_a_clashing_value_and_undoes_it(live_site, page):
    def events():
        columns = "e.title, start_date::text, description"
        joined = "events_event e JOIN events_occurrence ON event_id = e.id"
        return live_site.sql(f"SELECT {columns} FROM {joined} WHERE organiser_id IS NOT NULL ORDER BY 2")

    live_site.run("shell", "-c", COORDINATOR)
    log_in(page, live_site, "coordinator", "a password")
    upload(page, live_site, SPRING)
    page.get_by_role("button", name="Import", exact=True).click(**PATIENTLY)
    expect(page.get_by_text("5 added;")).to_be_visible(**PATIENTLY)
    live_site.sql("UPDATE events_event SET description = 'Ours.' WHERE title = 'Film Club' RETURNING id")
    before = events()

    upload(page, live_site, CORRECTED)
    expect(page.get_by_text("Is this the same event?")).to_be_visible(**PATIENTLY)
    expect(page.get_by_role("button", name="Import", exact=True)).to_have_count(0)
    page.get_by_label("Yes, update it").check()
    page.get_by_role("button", name="Preview again").click()

    expect(page.get_by_role("row", name="Wed 13 Feb 2030, 10:00 Thu 14 Feb 2030, 10:00")).to_be_visible(**PATIENTLY)
    expect(page.get_by_role("row", name="Film Club Description Ours. A western.")).to_be_visible()
    expect(page.get_by_text("1 no longer in the source")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("button", name="Take the source's").click(**PATIENTLY)
    expect(page.get_by_text("Took 1 value from the source.")).to_be_visible()
    assert events()[0] == ("Seed Swap", "2030-02-14", "Bring seeds.")
    assert events()[2] == ("Film Club", "2030-02-17", "A western.")

    page.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("The import was undone.")).to_be_visible()
    assert events() == [(*row[:2], "A western.") if row[2] == "Ours." else row for row in before]
