"""Importing again takes what the source changed, and keeps what people did."""

from datetime import date, time

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events.models import Event, Occurrence, Picture, Recurrence, Tag, Venue
from events.models.imports import Origin
from events.schedule import apply_recurrence
from tests.events.importing.helpers import calendar, counts, public_dates, starts, titles

CLAY = """id,title,start,venue,city,description,tags,price,image
1,Clay Morning,2030-03-01 10:00,Kiln Room,Leeds,Bring an apron.,"Craft, Family",£5,https://a.example/1.jpg
"""
WEEKLY = "UID:w | SUMMARY:Choir | DTSTART;TZID=Europe/London:20300305T190000 | RRULE:FREQ=WEEKLY;COUNT=3"


def tags():
    return sorted(map(str, Event.objects.get().tags.all()))


def test_every_changed_field_is_taken_and_the_date_keeps_its_id(load):
    load(CLAY)
    date_id = Occurrence.objects.get().pk
    report = load(
        CLAY.split("\n")[0] + "\n1,Clay Morning,2030-04-02,Shed,York,,Art,Free,https://a.example/2.jpg\n",
        source="events.csv",
    )
    event = Event.objects.get()
    assert (str(event.venue), event.description, event.price, event.price_min) == ("Shed, York", "", "free", None)
    assert (tags(), Picture.objects.get().url, starts()) == (["Art"], "https://a.example/2.jpg", ["2030-04-02"])
    assert Occurrence.objects.get().pk == date_id
    assert report.examples["changed"][0].differences == (
        ("price", "£5", "Free"),
        ("description", "Bring an apron.", ""),
        ("place", "Kiln Room, Leeds", "Shed, York"),
        ("tags", "Craft, Family", "Art"),
        ("pictures", "https://a.example/1.jpg", "https://a.example/2.jpg"),
        ("dates", "Fri 1 Mar 2030, 10:00", "Tue 2 Apr 2030"),
    )


def test_an_edited_field_stays_while_the_others_follow_the_file(load):
    load(CLAY)
    Event.objects.update(title="Clay for All", published=False)
    assert counts(load(CLAY.replace("Clay Morning", "Clay Class"))) == {"kept": 1}
    assert counts(load(CLAY.replace("an apron", "a smock"))) == {"changed": 1}
    assert Event.objects.values_list("title", "description", "published").get() == (
        "Clay for All",
        "Bring a smock.",
        False,
    )


def test_tags_and_pictures_added_or_removed_by_hand_stay_so(load):
    load(CLAY)
    event = Event.objects.get()
    event.tags.set([Tag.objects.get(name="Craft"), Tag.objects.create(name="Ours")])
    event.pictures.update(remote_url="https://ours.example/1.jpg")
    load(CLAY.replace("Craft, Family", "Family, Art"))
    assert (tags(), Picture.objects.get().url) == (["Art", "Ours"], "https://ours.example/1.jpg")


def test_a_file_with_fewer_columns_leaves_the_other_fields_alone(load):
    load(CLAY)
    load("id,title,start,status\n1,Clay Morning,2030-03-01 10:00,cancelled\n")
    event = Event.objects.get()
    assert (event.status, event.description, str(event.venue)) == ("cancelled", "Bring an apron.", "Kiln Room, Leeds")
    assert (tags(), event.time_zone, event.price) == (["Craft", "Family"], "Europe/London", "paid")


def test_merged_venues_and_tags_stay_merged(load):
    venue = Venue.objects.create(name="The Pottery", city="Leeds", aliases=[["Kiln Room", "Leeds"]])
    Tag.objects.create(name="Making", aliases=["craft"])
    load(CLAY)
    load(CLAY.replace("an apron", "a smock"))
    assert (Event.objects.get().venue, Venue.objects.count(), tags()) == (venue, 1, ["Family", "Making"])


def test_venues_of_one_name_are_told_apart_by_city_and_house_number(load):
    rows = [
        "Library,1 High St,Leeds",
        "LIBRARY,1 High Street,Leeds",
        "Library,9 Low Rd,Leeds",
        "Library,1 High St,York",
    ]
    load("title,start,venue,street,city\n" + "".join(f"E{n},2030-01-01,{row}\n" for n, row in enumerate(rows)))
    assert Venue.objects.count() == 3


def test_a_date_moved_by_hand_stays(load):
    load(CLAY)
    Occurrence.objects.update(start_time=time(11))
    assert counts(load(CLAY.replace("10:00", "12:00"))) == {"kept": 1}
    assert starts() == ["2030-03-01T11:00:00+00:00"]


def test_changes_to_single_dates_outlive_a_new_time_for_the_series(load):
    load(calendar(WEEKLY))
    Occurrence.objects.filter(start_date=date(2030, 3, 12)).update(status="cancelled")
    Occurrence.objects.filter(start_date=date(2030, 3, 19)).delete()
    load(calendar(WEEKLY.replace("T19", "T20").replace("COUNT=3", "COUNT=4")))
    assert [(row["start"][5:16], row["cancelled"]) for row in public_dates()] == [
        ("03-05T20:00", False),
        ("03-12T20:00", True),
        ("03-26T20:00", False),
    ]


def test_a_rule_edited_by_hand_stays(load):
    load(calendar(WEEKLY))
    Recurrence.objects.update(rule="FREQ=WEEKLY;COUNT=2")
    apply_recurrence(Event.objects.get())
    assert counts(load(calendar(WEEKLY.replace("COUNT=3", "COUNT=5")))) == {"kept": 1}
    assert len(starts()) == 2


def test_an_event_that_turns_private_is_withdrawn_and_can_come_back(load):
    load(calendar(WEEKLY))
    assert counts(load(calendar(WEEKLY + " | CLASS:CONFIDENTIAL"))) == {"withdrawn": 1, "private": 1}
    assert titles() == []
    load(calendar(WEEKLY))
    assert titles() == ["Choir"]


def test_an_export_can_be_edited_and_copied_from_but_an_old_one_undoes_nothing(load):
    load(CLAY)
    event = Event.objects.get()
    head, ours = "uid,updated,title,start\n", f"{event.uid},{event.updated_at.isoformat()}"
    load(f"{head}{ours},Clay Class,2030-03-01 10:00\n{ours},Copy,2030-03-08 10:00\n")
    assert titles() == ["Clay Class", "Copy"]
    event.title = "Clay for All"
    event.save()
    assert counts(load(f"{head}{ours},Clay Morning,2030-03-01 10:00\n")) == {"kept": 1, "left": 1}


@st.composite
def versions(draw):
    hour = draw(st.sampled_from(["09", "19"]))
    event = f"UID:w@example.org | SUMMARY:Choir | DTSTART:203003{draw(st.sampled_from(['05', '06']))}T{hour}0000"
    event += draw(st.sampled_from(["", " | RRULE:FREQ=WEEKLY;COUNT=4", " | RRULE:FREQ=DAILY;COUNT=9"]))
    event += draw(st.sampled_from(["", f" | EXDATE:20300312T{hour}0000", " | RDATE:20300312T150000"]))
    moved = f"UID:w@example.org | SUMMARY:Gala | RECURRENCE-ID:20300313T{hour}0000 | DTSTART:20300401T120000"
    return calendar(event, *draw(st.sampled_from([[], [moved]])))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(versions(), min_size=2, max_size=3))
def test_without_hand_edits_any_history_ends_as_its_last_version_alone_would(load, history):
    def after(texts):
        Event.objects.all().delete()
        Origin.objects.all().delete()
        for text in texts:
            load(text)
        return public_dates(), list(Recurrence.objects.values_list("rule"))

    assert after(history) == after(history[-1:])
