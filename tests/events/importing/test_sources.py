"""Which source a file is a version of, and what becomes of the rows that changed or left."""

import re

import pytest

from events.domain.sources import event_id_in, give_id, source_named
from events.importing.errors import ImportRefused, SourceUnclear
from events.models import Event, Organiser
from events.models.imports import Source
from tests.events.importing.helpers import calendar, counts, problems, public_dates, starts, titles
from tests.support.factories import make_event

WEEK = """id,title,start,venue,city
1,Storytime,2030-08-05 10:00,Central Library,Leeds
2,Chess Club,2030-08-06 16:00,Central Library,Leeds
3,Poetry Slam,2030-08-07 19:00,Central Library,Leeds
"""
NEXT_WEEK = WEEK.replace("08-05", "08-12").replace("08-06", "08-13").replace("08-07", "08-14")
EXHIBITION = "9,Old Maps,2030-08-01,Central Library,Leeds\n"


def without_ids(text):
    return "".join(line.partition(",")[2] for line in text.splitlines(keepends=True))


either_way = pytest.mark.parametrize("form", [str, without_ids], ids=["ids", "no ids"])


@either_way
def test_next_weeks_file_of_the_same_name_is_another_source(load, form):
    load(form(WEEK))
    report = load(form(NEXT_WEEK))
    assert (counts(report), report.source) == ({"added": 3}, "events.csv (2)")
    assert "on other days" in problems(report.warnings)[0]


@pytest.mark.parametrize(
    ("head", "row", "old", "new"),
    [
        ("title,start", "Talk,2030-03-01", "Leeds Libary", "Leeds Library"),
        ("id,title,start", "5120,Talk,2030-03-01", "A", "B"),
    ],
)
def test_a_mended_organiser_is_asked_about(load, head, row, old, new):
    load(f"{head},organiser\n{row},{old}\n")
    with pytest.raises(SourceUnclear):
        load(f"{head},organiser\n{row},{new}\n")


def test_named_as_a_new_version_it_moves_the_events(load):
    load(WEEK, source="Library")
    assert counts(load(NEXT_WEEK, source=" library")) == {"changed": 3}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (WEEK + EXHIBITION, NEXT_WEEK + EXHIBITION),
        (WEEK, WEEK.replace("Central Library", "Town Hall")),
        (without_ids(WEEK), without_ids(WEEK).replace("Central Library", "Town Hall")),
        (without_ids(WEEK), without_ids(WEEK).replace(":00,", ":30,")),
        (WEEK, WEEK.replace("08-07", "08-08").replace("08-06", "08-07").replace("08-05", "08-06")),
        (WEEK[: WEEK.index("2,")], NEXT_WEEK[: WEEK.index("2,")]),
        (WEEK.replace("2030", "2031"), WEEK),
        (re.sub(r"-08-(0\d)", r"-\1-08", WEEK), WEEK),
        (WEEK.replace("Central", "Armley"), WEEK.replace("Central", "Bramley")),
        ("title,start,url\nStory,2030-03-04,library.example\n", "title,start,url\nStory,2030-03-04,shop.example\n"),
    ],
    ids=[
        "one row runs on",
        "another venue",
        "another venue, no ids",
        "other times",
        "a day later",
        "one row moved",
        "the year mended",
        "day and month swapped",
        "a like branch",
        "another site",
    ],
)
def test_a_file_that_may_be_a_new_version_is_asked_about(load, first, second):
    load(first)
    before = public_dates()
    with pytest.raises(SourceUnclear, match=r"“events\.csv”"):
        load(second)
    assert public_dates() == before
    assert "added" not in counts(load(second, source="events.csv"))


@either_way
def test_mending_the_spelling_of_a_venue_doubles_nothing(load, form):
    load(form(WEEK).replace("Library", "Libary"))
    assert counts(load(form(WEEK))) == {"changed": 3}
    assert set(Event.objects.values_list("venue__name", flat=True)) == {"Central Library"}


@either_way
def test_the_same_programme_in_another_town_is_another_source(load, form):
    load(form(WEEK))
    assert counts(load(form(WEEK).replace("Central Library,Leeds", "Explore,York"))) == {"added": 3}


@either_way
def test_so_it_is_where_both_towns_have_a_central_library(load, form):
    load(form(WEEK))
    assert counts(load(form(WEEK).replace("Leeds", "York"))) == {"added": 3}


@either_way
def test_a_branch_that_shares_some_outings_does_not_take_the_others_programme(load, form):
    outings = "".join(f"1{day},Outing {day},2030-09-0{day} 10:00,Park,Leeds\n" for day in range(1, 5))
    load(form(WEEK + outings))
    report = load(form(WEEK.replace("Central", "Bramley") + outings))
    assert (report.is_written, report.unanswered) == (False, 3)


LATER = "4,Quiz,2030-08-09 19:00,Inn,Leeds\n5,Art,2030-08-10 19:00,Inn,Leeds\n6,Run,2030-08-11 19:00,Inn,Leeds\n"


def test_a_programme_that_has_mostly_rolled_on_is_known_by_its_ids(load):
    load(WEEK)
    head, *_over, last = WEEK.splitlines(keepends=True)
    assert counts(load(head + last.replace("19:00", "19:30") + LATER)) == {"added": 3, "changed": 1, "left": 2}


@pytest.mark.parametrize("status", ["cancelled", "private"])
def test_a_file_that_calls_off_an_event_of_another_is_asked_about(load, status):
    load(without_ids(WEEK))
    head, *_over, last = without_ids(WEEK).splitlines()
    with pytest.raises(SourceUnclear):
        load(f"{head},status\n{last},{status}\n{without_ids(LATER)}")


@pytest.mark.parametrize(("first", "outcome"), [(48213, "changed"), (10001, "added")])
def test_a_serial_number_follows_its_event_to_a_later_period(load, first, outcome):
    for month in (3, 4):
        report = load(f"id,title,start\n{first},Yoga,2030-0{month}-04\n{first + 1},Chess,2030-0{month}-05\n")
    assert counts(report) == {outcome: 2}


def test_ids_that_are_row_numbers_do_not_shift_the_events(load):
    load(WEEK)
    before = dict(Event.objects.values_list("title", "id"))
    head, *rows = without_ids(WEEK).splitlines(keepends=True)
    rows.insert(0, "Film,2030-08-04 10:00,Central Library,Leeds\n")
    assert counts(load(f"id,{head}" + "".join(f"{n},{row}" for n, row in enumerate(rows, 1)))) == {
        "added": 1,
        "unchanged": 3,
    }
    assert dict(Event.objects.exclude(title="Film").values_list("title", "id")) == before


@pytest.mark.parametrize(("is_same", "expected"), [(True, 2), (False, 3)])
def test_an_id_that_now_names_something_else_is_asked_about(load, is_same, expected):
    load(WEEK)
    second = WEEK.replace("Poetry Slam,2030-08-07", "Film Night,2030-08-21")
    report = load(second)
    [question] = report.questions
    assert (report.is_written, question.old.title, question.new.title) == (False, "Poetry Slam", "Film Night")
    assert load(second, same_events={question.key: is_same}).is_written
    assert Event.objects.exclude(title="Film Night").count() == expected


def test_ids_that_look_like_dates_are_not_global(load):
    load("id,title,start,city\nev-20300805-0001,Storytime,2030-08-05,Leeds\n")
    assert counts(load("id,title,start,city\nev-20300805-0001,Viking Day,2030-08-05,York\n")) == {"added": 1}


@pytest.mark.parametrize(
    ("uid", "now"),
    [("board", "SUMMARY:Board"), ("e77@leeds.example", "SUMMARY:Board Meeting"), ("e77@leeds.example", "SUMMARY:AGM")],
)
def test_a_calendars_uid_follows_its_event_to_another_day_in_another_file(load, uid, now):
    load(calendar(f"UID:{uid} | SUMMARY:Board | LOCATION:Hall | DTSTART:20300301T100000"), "a.ics")
    assert counts(load(calendar(f"UID:{uid} | {now} | LOCATION:Hall | DTSTART:20300308T110000"), "b.ics")) == {
        "changed": 1
    }


def test_a_lone_row_that_turns_private_and_moves_is_withdrawn_without_a_question(load):
    load("title,start,private\nBoard,2030-03-01 19:00,no\n")
    load("title,start,private\nBoard,2030-03-01 20:00,yes\n")
    assert titles() == []


@pytest.mark.parametrize(
    "mend", [("Chess Club,2030-08-06 16", "Games,2030-08-06 17"), ("16:00,Central Library,Leeds", "16:00,Explore,York")]
)
def test_a_row_that_changed_much_is_asked_about(load, mend):
    load(text := without_ids(WEEK))
    assert load(text.replace(*mend)).unanswered == 1


def test_a_uid_that_many_programs_give_out_is_not_taken_on_trust(load):
    load(calendar("UID:1@localhost | SUMMARY:Yoga | LOCATION:Gym\\, Leeds | DTSTART:20300301T100000"), "a.ics")
    other = calendar("UID:1@localhost | SUMMARY:Yoga | LOCATION:Barn\\, York | DTSTART:20300402T180000")
    assert counts(load(other, "a.ics")) == {"added": 1}


@pytest.mark.parametrize(
    ("column", "one", "other"),
    [
        ("time_zone", "Europe/London", "Europe/Paris"),
        ("region", "Oregon", "Maine"),
        ("room", "Studio 1", "Studio 2"),
        ("Branch", "Armley", "Bramley"),
        ("Saal", "Blau", "Rot"),
        ("organiser", "Library", "Bookshop"),
        ("end", "2030-03-05 20:00", "2030-03-05 22:00"),
        ("cancelled", "no", "yes"),
    ],
)
@pytest.mark.parametrize("files", [1, 2])
def test_rows_that_disagree_in_a_fact_are_two_events(load, column, one, other, files):
    head, row = f"title,start,city,{column}\n", "Yoga,2030-03-05 19:00,Portland,{}\n".format
    texts = [head + row(one) + row(other)] if files == 1 else [head + row(one), head + row(other)]
    for _again in range(2):
        for number, text in enumerate(texts):
            load(text, source=str(number))
        assert Event.objects.count() == 2


def test_each_room_keeps_its_event_when_rows_change_places(load):
    head, row = "title,start,room,description\n", "Yoga,2030-03-05 19:00,{},{}\n".format
    load(head + row("A", "One") + row("B", "Two"))
    ids = dict(Event.objects.values_list("place_note", "id"))
    load(head + row("C", "New") + row("B", "Second") + row("A", "First"))
    assert [Event.objects.get(pk=ids[room]).description for room in "AB"] == ["First", "Second"]


def test_a_repeated_rows_other_value_is_listed(load):
    report = load("title,start,description\nYoga,2030-03-05,One\nYoga,2030-03-05,Two\n")
    assert problems(report.warnings) == [
        "Row 3 (Yoga): It repeats an earlier row, whose values are kept where they differ: description."
    ]


def test_rows_that_left_are_listed_and_withdrawn_only_if_asked(load):
    load(WEEK + EXHIBITION)
    assert [example.title for example in load(WEEK).examples["left"]] == ["Old Maps"]
    assert "Old Maps" in titles()
    assert counts(load(WEEK, withdraw_missing=True)) == {"withdrawn": 1, "unchanged": 3}
    assert "Old Maps" not in titles()
    load(WEEK + EXHIBITION)
    assert (len(titles()), Event.objects.count()) == (4, 4)


def test_a_programme_that_rolls_on_is_not_asked_about(load):
    def weeks(*days):
        return "title,start\n" + "".join(f"Yoga,2030-03-{day:02}\n" for day in days)

    load(weeks(1, 8, 15))
    assert counts(load(weeks(8, 15, 22))) == {"added": 1, "unchanged": 2, "left": 1}


@either_way
@pytest.mark.parametrize(
    "now", ["Chess Club,2030-08-06 17:00", "Chess,2030-08-09 17:00", "Chess Club,some time", "Busy,2030-08-06 17:00"]
)
def test_a_row_that_turns_private_is_withdrawn_whatever_else_changed(load, form, now):
    text = form(WEEK).replace("city\n", "city,private\n")
    load(text)
    private = text.replace("Chess Club,2030-08-06 16:00,Central Library,Leeds", f"{now},Central Library,Leeds,yes")
    for _again in range(2):
        load(private)
        assert titles() == ["Poetry Slam", "Storytime"]


@pytest.mark.parametrize("start", ["2030-03-05 19:00", "2030-03-05T19:00Z"])
def test_a_zoneless_file_is_read_in_its_first_zone_whatever_the_sites_is_now(load, settings, start):
    text = f"title,start,city,description\nYoga,{start},,Old\nChess,{start},Cambridge,Old\n"
    settings.TIME_ZONE = "Europe/London"
    load(text)
    before = starts()
    settings.TIME_ZONE = "America/New_York"
    assert counts(load(text)) == {"unchanged": 2}
    assert counts(load(text.replace("Old", "New"))) == {"changed": 2}
    assert starts() == before


def test_a_title_that_no_longer_says_cancelled_goes_ahead(load):
    text = without_ids(WEEK)
    for version, cancelled in [(text, 0), (text.replace("Chess", "Cancelled: Chess"), 1), (text, 0)]:
        load(version)
        assert (Event.objects.count(), Event.objects.filter(status="cancelled").count()) == (3, cancelled)


def test_a_long_file_whose_first_rows_are_new_is_asked_about(load, monkeypatch):
    monkeypatch.setattr("events.importing.run._SAMPLE", 1)
    load(WEEK)
    with pytest.raises(SourceUnclear):
        load(WEEK.replace("city\n", "city\n" + EXHIBITION))


def test_each_organiser_has_names_of_its_own_and_none_reaches_a_subscriptions(load):
    choir = Organiser.objects.create(name="Choir")
    load(WEEK, source="Website", organiser="Library")
    assert counts(load(WEEK, source="Website", organiser="Choir", only_organisers=frozenset([choir.pk]))) == {
        "added": 3
    }
    with pytest.raises(ImportRefused, match="Several organisers"):
        load(WEEK, source="Website")
    library = Source.objects.get(organiser__name="Library")
    with pytest.raises(ImportRefused, match="no longer there"):
        load(WEEK, source_id=library.pk, organiser="Choir", only_organisers=frozenset([choir.pk]))
    Source.objects.create(name="Studio", kind="feed")
    with pytest.raises(ImportRefused, match="belongs to a subscription"):
        load(WEEK, source="Studio")


def test_a_program_and_a_file_share_the_ids_of_a_source(load):
    load(WEEK, source="CRM")
    source = source_named("crm", Source.Kind.API, None, None)
    assert Event.objects.get(pk=event_id_in(source, "2")).title == "Chess Club"
    give_id(event := make_event("Maps", start="2030-01-01", source="CRM", source_id="9"), source, "9")
    assert counts(load(WEEK + EXHIBITION, source="CRM")) == {"changed": 1, "unchanged": 3}
    event.refresh_from_db()
    assert (event.title, str(event.occurrences.get())) == ("Old Maps", "2030-08-01")


def test_step_free_access_is_written_and_fills_in_a_known_venue(load):
    load(WEEK)
    load("title,start,venue,city,step_free,venue_step_free\nDance,2030-09-01,Central Library,Leeds,no,yes\n")
    assert Event.objects.values_list("step_free", "venue__step_free").get(title="Dance") == (False, True)
