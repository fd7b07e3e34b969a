"""Which rows are which events."""

import pytest

from events.models import Event, Occurrence, Organiser
from events.models.imports import Origin
from tests.events.importing.helpers import calendar, counts, problems, starts, titles
from tests.support.factories import make_event

SPRING = """id,title,start,city
1,Clay Morning,2030-03-01 10:00,Leeds
2,Night Walk,2030-03-02 21:00,Leeds
3,Kite Day,2030-03-03,York
"""
WITHOUT_IDS = "".join(line.partition(",")[2] for line in SPRING.splitlines(keepends=True))


def row_versions():
    tables = (Event, Occurrence, Origin)
    return [list(model.objects.extra(select={"at": "ctid::text"}).values_list("at")) for model in tables]


@pytest.mark.parametrize("text", [SPRING, WITHOUT_IDS, WITHOUT_IDS + "Kite Day,2030-03-03,York\n"])
def test_an_unchanged_file_touches_no_row_even_under_another_name(load, text):
    load(text)
    before = row_versions()
    assert counts(load(text, "events (2).csv"))["unchanged"] == 3
    assert row_versions() == before


def test_a_renamed_file_updates_a_row_that_changed_in_all_but_its_id(load):
    load(SPRING)
    report = load(SPRING.replace("Kite Day,2030-03-03,York", "Kite Night,2030-04-04,Hull"), "final.csv")
    assert counts(report) == {"changed": 1, "unchanged": 2}
    assert titles() == ["Clay Morning", "Kite Night", "Night Walk"]


@pytest.mark.parametrize("name", ["events.csv", "other.csv"])
def test_unrelated_files_may_use_the_same_ids(load, name):
    other = "id,title,start,city\n1,Chess,2030-05-01,Leeds\n2,Choir,2030-05-02,Leeds\n3,Film,2030-05-03,Leeds\n"
    load(SPRING)
    assert counts(load(other, name)) == {"added": 3}
    assert counts(load(SPRING.replace("Kite Day", "Kites"))) == {"changed": 1, "unchanged": 2}
    assert titles() == ["Chess", "Choir", "Clay Morning", "Film", "Kites", "Night Walk"]


def test_next_months_programme_does_not_replace_this_months(load):
    load(SPRING, "march.csv")
    assert counts(load(SPRING.replace("-03-", "-04-"), "april.csv")) == {"added": 3}


def test_a_random_uid_is_the_same_event_in_any_file(load):
    uid = "UID:0ab03762-6e6d-40d7-9ceb-b49844ba61a4"
    load(calendar(f"{uid} | SUMMARY:Talk | DTSTART:20300301T100000"), "a.ics")
    load(calendar(f"{uid} | SUMMARY:Lecture | DTSTART:20300402T110000"), "b.ics")
    assert (titles(), starts()) == (["Lecture"], ["2030-04-02T11:00:00+00:00"])


def test_rows_that_share_an_id_but_not_a_date_are_all_kept(load):
    text = "id,title,start\n7,Yoga,2030-03-01\n7,Yoga,2030-03-08\n"
    assert counts(load(text)) == {"added": 2}
    assert counts(load("id,title,start\n7,Yoga,2030-03-08\n7,Yoga,2030-03-15\n"))["unchanged"] == 1
    assert starts() == ["2030-03-01", "2030-03-08", "2030-03-15"]


@pytest.mark.parametrize("batch_size", [1, 100])
def test_rows_of_the_same_title_start_and_place_are_one_event_with_all_their_tags(load, monkeypatch, batch_size):
    monkeypatch.setattr("events.importing.run.BATCH_SIZE", batch_size)
    text = "name,date,city,topic,url\nConf,2030-03-01,Oslo,ruby,\n"
    text += "Conf,2030-03-01,Bergen,go,\nCONF,2030-03-01,Oslo,go,a.no\n"
    assert counts(load(text)) == {"added": 2, "repeated": 1}
    assert counts(load(text)) == {"unchanged": 2, "repeated": 1}
    assert counts(load(text + "Conf,2030-03-01,Bergen,css,\n")) == {"changed": 1, "unchanged": 1, "repeated": 2}
    events = Event.objects.order_by("city")
    assert [(sorted(map(str, event.tags.all())), event.url) for event in events] == [
        (["css", "go"], ""),
        (["go", "ruby"], "https://a.no"),
    ]


@pytest.mark.parametrize("mend", [("10:00", "11:00"), ("Clay Morning", "Clay Class"), ("10:00,Leeds", "10:00,Hull")])
def test_a_corrected_row_without_an_id_updates_its_event(load, mend):
    load(WITHOUT_IDS)
    assert counts(load(WITHOUT_IDS.replace(*mend))) == {"changed": 1, "unchanged": 2}


def test_a_second_session_on_the_same_day_is_another_event(load):
    load(WITHOUT_IDS)
    assert counts(load(WITHOUT_IDS + "Clay Morning,2030-03-01 12:00,Leeds\n")) == {"added": 1, "unchanged": 3}
    assert counts(load("title,start,city\nClay Morning,2030-03-01 14:00,Leeds\n")) == {"added": 1}


def test_a_deleted_event_stays_deleted_until_it_is_asked_for(load):
    load(SPRING)
    Event.objects.filter(title="Kite Day").delete()
    assert counts(load(SPRING.replace("York", "Hull"), "renamed.csv")) == {"unchanged": 2, "deleted": 1}
    assert counts(load(SPRING, restore_deleted=True)) == {"added": 1, "unchanged": 2}
    assert counts(load(SPRING)) == {"unchanged": 3}


def test_an_event_that_was_typed_in_is_not_added_again_and_keeps_its_words(load):
    event = make_event(
        "Clay Morning",
        start="2030-03-01 10:00",
        city="Leeds",
        country="GB",
        description="Ours",
        time_zone="Europe/London",
    )
    report = load("title,start,city,description,url\nClay Morning,2030-03-01 10:00,Leeds,Theirs,clay.example\n")
    assert list(Event.objects.values_list("id", "description", "url")) == [(event.pk, "Ours", "")]
    assert [clash.difference for clash in report.clashes] == [
        ("description", "Ours", "Theirs"),
        ("link", "", "https://clay.example"),
    ]


class TestALimitedCoordinator:
    @pytest.fixture
    def as_choir(self, load):
        choir = Organiser.objects.create(name="Choir")
        return lambda text: load(text, organiser="Choir", only_organisers=frozenset([choir.pk]))

    def test_cannot_change_the_events_of_others_with_their_file(self, load, as_choir):
        load(SPRING, organiser="Museum")
        assert counts(as_choir(SPRING.replace("Kite Day", "Spoilt"))) == {"added": 3}
        museums = Event.objects.filter(organiser__name="Museum").values_list("title", flat=True)
        assert sorted(museums) == ["Clay Morning", "Kite Day", "Night Walk"]

    def test_cannot_change_them_with_an_export(self, as_choir):
        event = make_event("Theirs")
        report = as_choir(f"uid,updated,title,start\n{event.uid},{event.updated_at.isoformat()},Spoilt,2030-01-01\n")
        assert problems(report.bad_rows) == ["Row 2 (Spoilt): It is another organiser's event."]
        assert titles() == ["Theirs"]

    def test_adds_events_for_no_one_else(self, as_choir):
        Organiser.objects.create(name="Museum")
        report = as_choir("title,start,organiser\nA,2030-01-01,museum\n")
        assert problems(report.bad_rows) == ["Row 2 (A): You do not manage the events of 'museum'."]
        as_choir("title,start,organiser\nB,2030-01-01,Someone New\n")
        assert list(Event.objects.values_list("title", "organiser__name")) == [("B", "Choir")]
