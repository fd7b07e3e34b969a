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
        "I found 1 event (Jazz, London, Fri 8 Mar 2030):\n\n"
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
    assert reply_of(frames).startswith(
        "I couldn’t find any events (Jazz, London, Thu 7 Mar 2030). I widened the search to"
    )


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
    assert "Fri 20 Sep 2030, 19:00 – Sun 22 Sep 2030, 22:00" in reply_of(say("Dublin from 12 June to 30 September"))


def test_alternatives_are_told_apart_from_the_other_words(say):
    assert "(“late”, “movies” or “cinema”)" in reply_of(say("…", search={"search": "late movies OR cinema"}))


def test_a_long_message_is_read_in_part(say):
    assert "only the beginning" in reply_of(say("jazz events " + "please " * 300))


def test_facts_of_a_named_event(say):
    assert words_of(say("is the Winter Village free?")) == "**[Winter Village]**\n\nIt costs £15."
    assert reply_of(say("when does it start?")).endswith("Sun 1 Dec 2030, 10:00–21:00.")
    assert reply_of(say("and finish?")).endswith("It ends on Sun 1 Dec 2030, 21:00.")
    assert reply_of(say("can my 12 year old come to the Winter Village?")).endswith("It’s for ages 16 and over.")
    assert "It is **cancelled**." in reply_of(say("is the Brass Concert still on?"))


def test_what_a_listing_cannot_hold_is_not_known(say):
    frames = say("can I take photos at the Winter Village?")

    assert reply_of(frames).startswith("Sorry, I don’t know that about Winter Village")
    assert not of_type(frames, "events")


def test_the_description_answers_what_no_field_does(say):
    for text in ("do we get a bowl at the Pottery Taster?", "can you throw bowls at the pottery taster"):
        assert words_of(say(text)) == "**[Pottery Taster]**\n\n> Throw a bowl."


def test_a_follow_up_goes_by_the_event_in_view(say):
    say("where is Twelfth Night?")
    assert titles_of(say("what else is on there?")) == ["Loud Saturday", "Twelfth Night"]

    assert titles_of(say("anything earlier?")) == ["Twelfth Night"]


def test_the_cheapest_and_then_cheaper(say):
    say("events in the UK")

    assert titles_of(say("which is the cheapest?"))[:2] == ["Forest Meditation", "Blue Hour Quartet"]
    say("the second one")
    assert titles_of(say("anything cheaper?")) == ["Forest Meditation"]


def test_what_was_not_honoured_is_named(say):
    frames = say("I'm feeling anxious. Any jazz in Europe?")

    assert of_type(frames, "events")[0]["ignored"] == ["in Europe", "anxious"]
    assert "anxious" not in reply_of(frames)  # The page says it, above the cards.


def test_access_is_ignored_where_no_venue_states_it(say):
    assert of_type(say("wheelchair accessible jazz"), "events")[0]["ignored"] == ["wheelchair accessible"]


def test_an_online_event_is_on_the_visitors_clock(site):
    with visit(site) as visitor:
        frames = visitor.say("online on 3 July", now=NOW.isoformat(), time_zone="Australia/Sydney")

    assert "Wed 3 Jul 2030, 05:00–06:00, your time" in reply_of(frames)
    assert "relaxed" not in of_type(frames, "events")[0]


def test_a_reply_is_in_the_language_of_the_message_and_then_of_the_browser(say):
    assert reply_of(say("jazz", language="de-AT")).startswith("Ich habe 1 Veranstaltung gefunden")
    assert words_of(say("C'est combien ?")).endswith("Prix : 14\xa0£GB.")


def test_a_pinned_chat_says_that_it_is_limited_and_keeps_other_events_out(site):
    with visit(site, filter="organiser=Still Point") as visitor:
        for text in ("jazz", "how much is the Blue Hour Quartet?"):
            frames = visitor.say(text, now=NOW.isoformat())

            assert reply_of(frames).startswith("This chat shows only some of the site’s events (by Still Point).")
            assert not any(frame["events"] for frame in of_type(frames, "events"))
        assert "£8" in reply_of(visitor.say("how much is the Forest Meditation?", now=NOW.isoformat()))


def test_card_and_text_agree_on_one_date_of_a_series(site, say):
    site.import_csv("title,start,rule,venue,city\nTango Practica,2030-08-05 19:00,FREQ=WEEKLY;COUNT=4,Loft,Bath\n")
    say("tango on 19 August")

    frames = say("when is it?")

    assert of_type(frames, "events")[0]["events"][0]["start"].startswith("2030-08-19")
    assert "It’s on Mon 19 Aug 2030, 19:00." in reply_of(frames)


def test_the_command_shows_how_a_message_was_read(site):
    lines = site.run("explain_message", "du jazz à Londres").stdout.splitlines()

    assert lines[:3] == [
        "Language: French",
        "Words: “du”: filler; “jazz”: topic; “à”: filler; “Londres”: place",
        "Read as: search",
    ]


def test_a_title_stays_text(say):
    assert r"[Mind the \*Gap\* \[live\]]" in reply_of(say("events in Oslo"))


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Hi there!", "Hello!"),
        ("great, thanks", "You’re welcome!"),
        ("how do I submit my event?", "Sorry, I don’t know that."),
        ("is there parking at the museum?", "Sorry, I don’t know that."),
        ("what categories do you have?", "These have the most events coming up: Chess, "),
        ("which cities?", "These have the most events coming up: Dublin, "),
    ],
)
def test_pleasantries_make_no_search(say, text, reply):
    frames = say(text)

    assert reply_of(frames).startswith(reply)
    assert not of_type(frames, "tool_call")
