"""The search that a message leads to."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chat import builtin
from chat.core.context import Context
from events.search import SearchQuery
from tests.chat.builtin.catalogue import NOW, decide, search_for

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("index")]

JAZZ_IN_LONDON = {"tags": ["Jazz"], "locality": "London"}
FRIDAY = {"date_from": "2030-03-08", "date_to": "2030-03-08"}
NEAREST = {"radius_km": 50, "sort": "distance"}


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("today", "03-06", "03-06"),
        ("tomorow", "03-07", "03-07"),
        ("this week", "03-06", "03-10"),
        ("this weekend", "03-09", "03-10"),
        ("next weekend", "03-16", "03-17"),
        ("on Friday", "03-08", "03-08"),
        ("next Friday", "03-15", "03-15"),
        ("on Tuesday next week", "03-12", "03-12"),
        ("in March", "03-06", "03-31"),
        ("in may", "05-01", "05-31"),
        ("on the 21st", "03-21", "03-21"),
        ("on the twenty-second of June", "06-22", "06-22"),
        ("on 4/5", "05-04", "05-04"),
        ("from 9 to 14 April", "04-09", "04-14"),
        ("in the next ten days", "03-07", "03-16"),
        ("in the next 24 hours", "03-06", "03-07"),
        ("in the next 3 working days", "03-07", "03-11"),
        ("from Thursday to Friday next week", "03-14", "03-15"),
        ("a week on Friday", "03-15", "03-15"),
        ("two Sundays from now", "03-17", "03-17"),
        ("the following week", "03-11", "03-17"),
        ("in week 12", "03-18", "03-24"),
        ("on 15Apr", "04-15", "04-15"),
        ("on 15-Apr-2030", "04-15", "04-15"),
        ("Apr-May", "04-01", "05-31"),
        ("in 2030-04", "04-01", "04-30"),
        ("Sat/Sun", "03-09", "03-10"),
        ("before April", "03-06", "03-31"),
        ("on the last Sunday of August", "08-25", "08-25"),
        ("over Easter weekend", "04-19", "04-22"),
        ("over Easter", "04-19", "04-22"),
        ("this summer", "06-01", "08-31"),
        ("on New Year’s Eve", "12-31", "12-31"),
    ],
)
def test_dates(phrase, first, last):
    assert search_for(f"What’s on {phrase}?") == {"date_from": f"2030-{first}", "date_to": f"2030-{last}"}


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("May I see some jazz in London?", JAZZ_IN_LONDON),
        ("ANY JAZZ IN LONDON ON FRIDAY", JAZZ_IN_LONDON | FRIDAY),
        ("My boss retires soon. I'm free on Friday and we love jazz.", {"tags": ["Jazz"]} | FRIDAY),
        ("any gigs?", {"tags": ["Music"]}),
        ("a jazz concert", {"tags": ["Jazz"]}),
        ("I fancy a drama", {"tags": ["Theatre"]}),
        ("theater", {"tags": ["Theatre"]}),
        ("a baseball game in NYC", {"tags": ["Baseball"], "locality": "New York"}),
        ("something for the children", {"tags": ["Kids"]}),
        ("for my 6 year old", {"tags": ["Kids"], "age": 6}),
        ("jazz or rock", {"any_tags": ["Jazz", "Rock"]}),
        ("music but not jazz", {"tags": ["Music"], "search": "-Jazz"}),
        ("folk gigs", {"tags": ["Music"], "search": "folk"}),
        ("rock climbing", {"search": "rock climbing"}),
        ("pottery classes", {"tags": ["Workshops"], "search": "pottery"}),
        ("movies", {"search": "movies OR cinema"}),
        ("Twelfth Night", {"search": '"Twelfth Night"'}),
        ("events in Cambridge, MA", {"locality": "Cambridge, Massachusetts"}),
        ("Lisboa events", {"locality": "Lisbon"}),
        ("anything in the UK", {"country": "United Kingdom"}),
        ("events in scotland", {"country": "Scotland"}),
        ("a nice reading", {"search": "reading"}),
        ("events in Reading", {"locality": "Reading"}),
        ("pet friendly events", {"search": "pet"}),
        ("events in Quuxville", {"locality": "Quuxville"}),
        ("I'm interested in origami", {"search": "origami"}),
        ("near Leeds", {"near": "Leeds"} | NEAREST),
        ("within 20 miles of Leeds", {"near": "Leeds"} | NEAREST | {"radius_km": 32}),
        ("what's on at the copper cellar", {"venue": "Copper Cellar"}),
        ("events by Still Point", {"organiser": "Still Point"}),
        ("free online events in French", {"free": True, "online": True, "language": "fr"}),
        ("gluten-free baking", {"search": "gluten-free baking"}),
        ("jazz / rock", {"any_tags": ["Jazz", "Rock"]}),
        ("something for foodies", {"tags": ["Food/Culinary"]}),
        ("the biggest chess events", {"tags": ["Chess"]}),
        ("past chess events", {"tags": ["Chess"], "date_to": "2030-03-05"}),
        ("events in the Big Apple", {"locality": "New York"}),
        ("in the windy city", {"locality": "Chicago"}),
        ("events in the bay area", {"near": "San Francisco"} | NEAREST),
        ("20 km from Leeds", {"near": "Leeds"} | NEAREST | {"radius_km": 20}),
        ("jazz at the ROM", {"tags": ["Jazz"], "venue": "ROM"}),
        ("tours of the White House", {"search": "tours White House"}),
        ("Friday at 8ish", FRIDAY | {"time_from": "19:00:00", "time_to": "21:00:00"}),
        ("next two weekends", {"date_from": "2030-03-09", "date_to": "2030-03-17", "weekdays": ["sat", "sun"]}),
        ("Friday night", FRIDAY | {"time_from": "17:00:00"}),
        ("Friday or Sunday", {"date_from": "2030-03-08", "date_to": "2030-03-10", "weekdays": ["fri", "sun"]}),
        ("fri evening", FRIDAY | {"time_from": "17:00:00"}),
        ("2 adults and two kids, 5 and 8", {"tags": ["Kids"], "ages": [5, 8]}),
        ("quiz night", {"search": "quiz"}),
        ("on Friday between 6 and 9pm", FRIDAY | {"time_from": "18:00:00", "time_to": "21:00:00"}),
        ("on Mondays before 10am", {"weekdays": ["mon"], "time_to": "10:00:00"}),
        ("my son is 3 and I want something to do in London", {"tags": ["Kids"], "age": 3, "locality": "London"}),
        ("the kids are 4 and 9", {"tags": ["Kids"], "ages": [4, 9]}),
        ("anything for seniors", {"search": "seniors"}),
        ("I'm feeling anxious, any events?", {"about": "anxious"}),
        ("jazz under £10", {"tags": ["Jazz"], "max_price": 10, "currency": "GBP"}),
        ("cheap theatre", {"tags": ["Theatre"], "sort": "price"}),
        ("music, any day but Sunday", {"tags": ["Music"], "weekdays": ["mon", "tue", "wed", "thu", "fri", "sat"]}),
        ("music but not tomorrow", {"tags": ["Music"], "not_dates": ["2030-03-07"]}),
        ("events at the NRM", {"venue": "National Rail Museum"}),
        ("near Union Station", {"near": "Union Station", "radius_km": 2, "sort": "distance"}),
        ("copper cellar tomorrow", {"venue": "Copper Cellar", "date_from": "2030-03-07", "date_to": "2030-03-07"}),
        ("I'm from Chicago and want to hear jazz", {"tags": ["Jazz"]}),
        ("Find me something to do", {}),
    ],
)
def test_a_first_question(text, arguments):
    assert search_for(text) == arguments


@pytest.mark.parametrize(
    "text",
    [
        "I graduated in July and want to hear jazz",
        "my viva is in October, so I need some jazz",
        "I was promoted last week. Any jazz?",
        "I pace the kitchen at night and love jazz",
    ],
)
def test_a_date_or_an_hour_in_a_story_is_no_condition(text):
    assert not search_for(text).keys() & {"date_from", "date_to", "time_from"}


@pytest.mark.parametrize("text", ["my aunt lands on Friday, any jazz?", "I want jazz on Friday"])
def test_a_day_close_at_hand_is_one(text):
    assert search_for(text).items() >= FRIDAY.items()


def test_a_tag_is_sought_as_a_word_where_that_finds_untagged_events():
    assert search_for("meditation in the UK")["search"] == "Meditation"
    assert search_for("meditation in Germany")["tags"] == ["Meditation"]


def test_a_synonym_is_not_used_for_its_stem():
    assert search_for("meditation in Oslo") == {"tags": ["Meditation"], "locality": "Oslo"}


def test_an_occasion_gives_its_season_and_its_name():
    season = {"date_from": "2030-11-15", "date_to": "2030-12-31"}

    assert search_for("Christmas markets") == {"search": "Christmas", "tags": ["Markets"]} | season


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("what about Germany?", {"tags": ["Jazz"], "country": "Germany"} | FRIDAY),
        ("and theatre?", {"tags": ["Theatre"], "locality": "London"} | FRIDAY),
        ("tomorrow", JAZZ_IN_LONDON | {"date_from": "2030-03-07", "date_to": "2030-03-07"}),
        ("the week after?", JAZZ_IN_LONDON | {"date_from": "2030-03-15", "date_to": "2030-03-15"}),
        ("only free ones", JAZZ_IN_LONDON | FRIDAY | {"free": True}),
        ("I don't mind the date", JAZZ_IN_LONDON),
        ("anywhere", {"tags": ["Jazz"]} | FRIDAY),
        ("online", {"tags": ["Jazz"], "online": True} | FRIDAY),
        ("any topic", {"locality": "London"} | FRIDAY),
        ("any genre", {"tags": ["Music"], "locality": "London"} | FRIDAY),
        ("It has to be a concert", JAZZ_IN_LONDON | FRIDAY),
        ("how about any concert?", {"tags": ["Music"], "locality": "London"} | FRIDAY),
        ("within 10 km", {"tags": ["Jazz"], "near": "London", "radius_km": 10, "sort": "distance"} | FRIDAY),
        ("further away", {"tags": ["Jazz"], "near": "London", "radius_km": 150, "sort": "distance"} | FRIDAY),
        ("That clashes with my dentist. Try Leeds.", {"tags": ["Jazz"], "locality": "Leeds"} | FRIDAY),
        ("What's on in Leeds?", {"locality": "Leeds"} | FRIDAY),
        ("start over", {}),
    ],
)
def test_a_follow_up_changes_one_condition(text, arguments):
    assert search_for(text, after=JAZZ_IN_LONDON | FRIDAY) == arguments


def test_near_me_uses_a_location_only_if_it_was_shared():
    assert search_for("jazz near me", after=JAZZ_IN_LONDON) == {"tags": ["Jazz"]}
    assert search_for("jazz near me", location="51.5,-0.1") == {"tags": ["Jazz"], "near": "51.5,-0.1"} | NEAREST


@pytest.mark.parametrize(
    "text",
    ["Jazz in London", "Can you find events about pottery in the UK?", "gigs tonight", "Gibt es Jazz in London?"],
)
def test_it_is_sure_of_a_plain_request(text):
    assert decide(text).sure


@pytest.mark.parametrize(
    "text",
    [
        "Hello",
        "Why is London so quiet?",
        "events about origami",
        "jazz near me",
        "jazz in London or Leeds",
        "music but not jazz",
        "Czy będzie jakiś jazz w London?",
        "jazz in London " + "and so on " * 100,
    ],
    ids=lambda text: text[:30],
)
def test_it_leaves_the_rest_to_a_model(text):
    assert not decide(text).sure


def test_it_is_not_sure_when_a_model_was_told_something_that_no_search_holds():
    def sure_after(earlier):
        said = [("user", earlier), ("assistant", "Which city?"), ("user", "London")]
        messages = [{"role": role, "content": text} for role, text in said]
        return builtin.decide(messages, Context(NOW, "http://testserver")).sure

    assert (sure_after("Hello"), sure_after("I like jazz")) == (True, False)


PIECES = """in on at near by from to and or not no the of next last this every between after before within only any
London UK LA Quuxville me jazz rock music kids free online more it when first one 0 3 31 2030 9999 5th 99th 7pm 25:00
13/13 2030-02-30 0001-01-01 9999-12-31 km years old day week weekend month may March Friday Fridays Christmas tonight
Twelfth Night under € aged is cheaper 周末 的 岁 samedi prochain le uhr @title _
Old Theatre , . ? - : " “ £ OR 京都 ß İ ² ٣ ½ \u0301 \x00 _ '""".split()  # noqa: SIM905
MESSAGES = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.text(max_size=40)
EARLIER = [None, {}, JAZZ_IN_LONDON | FRIDAY, {"search": "a OR b -c " * 49, "near": "1,2", "date_to": "9999-12-31"}]


@settings(max_examples=500)
@given(
    MESSAGES, st.sampled_from(EARLIER), st.datetimes(datetime(1971, 1, 1), datetime(2200, 1, 1), timezones=st.just(UTC))
)
def test_any_message_gets_a_reply_or_a_valid_search(text, earlier, now):
    decision = decide(text, earlier, now=now)

    assert bool(decision.text) != bool(decision.call)
    if decision.call:
        arguments = decision.call.parsed_arguments()
        assert SearchQuery.model_validate(arguments).arguments() == arguments
