"""A source's value that is not taken is listed until someone chooses."""

from datetime import date, time

import pytest

from events.models import Event, Occurrence, Venue
from events.models.imports import Source
from tests.events.importing.helpers import counts, problems, public_dates

CLAY = "id,title,start,end,venue,city,description\n1,Clay,2030-03-01 10:00,11:00,Kiln,Leeds,Bring an apron.\n"


@pytest.fixture
def page(admin_client):
    """The source's clashes, and a way to press a button beside one."""

    def page(button=None, key=None):
        url = f"/admin/events/source/{Source.objects.get().pk}"
        if button:
            admin_client.post(f"{url}/clashes/", {button: key})
        return admin_client.get(f"{url}/change/").context["clashes"]

    return page


def test_it_is_listed_beside_other_changes_and_outlives_later_imports(load, page):
    load(CLAY)
    Event.objects.update(title="Clay for All")
    second = CLAY.replace("Clay", "Clay Class").replace("an apron", "a smock")
    report = load(second)
    assert (counts(report), report.clashes[0].difference) == ({"changed": 1}, ("title", "Clay for All", "Clay Class"))
    assert counts(load(second)) == {"kept": 1}
    load(second.replace("a smock", "gloves"))

    [clash] = page()
    assert page("take", clash.key) == []
    assert Event.objects.values_list("title", "description").get() == ("Clay Class", "Bring gloves.")


def test_keeping_ours_ends_the_listing(load, page):
    load(CLAY)
    Event.objects.update(description="Ours.")
    load(second := CLAY.replace("an apron", "a smock"))
    assert page("keep", page()[0].key) == []
    assert (counts(load(second)), Event.objects.get().description) == ({"unchanged": 1}, "Ours.")


def test_a_value_that_came_after_the_page_was_shown_is_not_taken(load, page):
    load(CLAY)
    Event.objects.update(description="Ours.")
    load(CLAY.replace("an apron", "a smock"))
    [seen] = page()
    load(CLAY.replace("an apron", "gloves"))
    assert len(page("take", seen.key)) == 1
    assert Event.objects.get().description == "Ours."


def test_a_move_to_another_day_is_taken_although_the_end_was_edited(load):
    load(CLAY, source="Spring")
    Occurrence.objects.update(end_time=time(12))
    report = load(CLAY.replace("03-01", "03-08"), source="Spring")
    assert (counts(report), report.clashes) == ({"changed": 1}, [])
    assert [(row["start"][:16], row["end"][:16]) for row in public_dates()] == [
        ("2030-03-08T10:00", "2030-03-08T12:00")
    ]


def test_a_date_that_both_moved_is_not_reported_as_moved(load, page):
    load(CLAY, source="Spring")
    Occurrence.objects.update(start_date=date(2030, 3, 2), end_date=date(2030, 3, 2))
    assert counts(load(CLAY.replace("03-01", "03-08"), source="Spring")) == {"kept": 1}
    [clash] = page()
    assert clash.difference == ("dates", "Sat 2 Mar 2030, 10:00–11:00", "Fri 8 Mar 2030, 10:00–11:00")
    page("take", clash.key)
    assert str(Occurrence.objects.get()) == "2030-03-08 10:00"


def test_a_venue_is_added_only_when_it_is_taken(load, page):
    load(CLAY, source="Spring")
    Event.objects.update(venue=None, city="Hull")
    load(CLAY.replace("Kiln", "Shed"), source="Spring")
    assert not Venue.objects.filter(name="Shed").exists()
    page("take", page()[0].key)
    assert str(Event.objects.get().venue) == "Shed, Leeds"


def test_a_shared_venues_new_details_are_listed(load):
    text = "title,start,venue,city,access_notes\nClay,2030-03-01,Kiln,Leeds,Three steps\n"
    load(text)
    assert problems(load(text.replace("Three steps", "A ramp")).warnings)[0].endswith("Enter this there: A ramp")
