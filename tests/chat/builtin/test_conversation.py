"""What a visitor reads, from a running site."""

import re

import pytest

from tests.chat.builtin.catalogue import EVENTS, NOW
from tests.support.chat import of_type, reply_of, titles_of, visit


@pytest.fixture(scope="module")
def site(live_site):
    live_site.import_csv(EVENTS)
    return live_site


@pytest.fixture
def say(site):
    with visit(site) as visitor:
        yield lambda text, **fields: visitor.say(text, now=NOW.isoformat(), time_zone="Europe/London", **fields)


def words_of(frames):
    return re.sub(r"\(http\S+?\)", "", reply_of(frames))


def test_a_reply_states_the_conditions_and_the_facts(say):
    assert words_of(say("Any jazz in London on Friday?")) == (
        "I found 1 Jazz event in London on Friday 8 March:\n\n"
        "[Blue Hour Quartet]: Fri 8 Mar 2030, 20:00 · Copper Cellar, London · £14"
    )


def test_questions_about_a_card(say):
    assert titles_of(say("meditation in the UK")) == ["Forest Meditation", "Meditation at Noon"]

    assert words_of(say("how much?")) == "**[Forest Meditation]**\n\nIt costs £8."
    assert "Still Point" in reply_of(say("who organises it?"))
    assert titles_of(say("the second one")) == ["Meditation at Noon"]
    assert "Tue 12 Mar 2030, 12:00" in reply_of(say("when is it?"))
    assert reply_of(say("is it free?")).endswith("No price is listed.")
    assert "Leeds" in reply_of(say("where is the forest one?"))
    assert titles_of(say("the one after that")) == ["Meditation at Noon"]
    assert reply_of(say("is it wheelchair accessible?")).endswith("doesn’t say how accessible it is.")
    assert titles_of(say("the first and second")) == ["Forest Meditation"]
    assert reply_of(say("the fifth one")) == "There are only 2 events in that list."


def test_more_goes_on_until_there_is_none(say):
    assert len(titles_of(say("chess"))) == 10
    assert titles_of(say("more")) == ["Chess Round 11", "Chess Round 12"]

    last = say("anything else?")
    assert reply_of(last).startswith("That’s all")
    assert not of_type(last, "events")


def test_a_near_miss_is_called_one(say):
    frames = say("jazz in London tomorrow")

    [call] = of_type(frames, "tool_call")
    assert call["arguments"]["date_to"] == "2030-03-07"
    assert of_type(frames, "events")[0]["relaxed"]["widened"] == ["dates"]
    assert reply_of(frames).startswith("I couldn’t find any Jazz events in London tomorrow. I widened the search to")


def test_a_suggestion_drops_the_condition_that_found_nothing(say):
    [offer] = of_type(say("jazz that costs nothing"), "quick_replies")

    assert "Any price" in offer["replies"]
    assert titles_of(say("Any price")) == ["Blue Hour Quartet"]


def test_near_me_says_that_it_looked_everywhere_and_asks(say):
    frames = say("gigs near me")

    assert of_type(frames, "ask_location")
    assert reply_of(frames).startswith("I don’t know where you are")
    assert titles_of(say("gigs near me", location="53.48,-2.24")) == ["Loud Saturday"]


def test_it_carries_on_from_a_search_that_the_page_made(say):
    say("Search without “London”", search={"tags": ["Music"]})

    assert titles_of(say("in Manchester")) == ["Loud Saturday"]


def test_an_event_that_ended_earlier_today_is_marked(say):
    assert reply_of(say("what's on today?")).endswith("**already over**")


def test_an_event_of_several_days_is_listed_with_its_last(say):
    assert "Fri 20 Sep – Sun 22 Sep" in reply_of(say("Dublin from 12 June to 30 September"))


def test_alternatives_are_told_apart_from_the_other_words(say):
    assert "about “late” and “movies” or “cinema”" in reply_of(say("…", search={"search": "late movies OR cinema"}))


def test_too_many_words_for_a_search_get_a_reply(say):
    say("Jazz")
    assert "fewer words" in reply_of(say("long " * 300))


def test_a_title_stays_text(say):
    assert r"[Mind the \*Gap\* \[live\]]" in reply_of(say("events in Oslo"))


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Hi there!", "Hello!"),
        ("great, thanks", "You’re welcome!"),
        ("I want a refund", "I can only help you find events."),
        ("what categories do you have?", "These have the most events coming up: Chess, "),
        ("which cities?", "These have the most events coming up: Dublin, "),
    ],
)
def test_pleasantries_make_no_search(say, text, reply):
    frames = say(text)

    assert reply_of(frames).startswith(reply)
    assert not of_type(frames, "tool_call")
