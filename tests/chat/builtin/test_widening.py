import pytest

from chat.tools.wider_search import search_or_widen
from events.search import SearchQuery
from tests.chat.builtin.catalogue import NOW

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("index")]


def widen(pinned=None, **arguments):
    found, relaxed = search_or_widen(SearchQuery(**arguments), NOW, pinned or {})
    return [row["title"] for row in found["events"]], relaxed and relaxed["widened"]


def on(day):
    return {"date_from": day, "date_to": day}


def test_a_match_is_not_widened():
    assert widen(tags=["Jazz"], locality="London") == (["Blue Hour Quartet"], None)


def test_dates_go_before_distance():
    assert widen(tags=["Music"], locality="London", **on("2030-03-09")) == (["Blue Hour Quartet"], ["dates"])


def test_distance_goes_before_words_and_keeps_the_dates_if_it_can():
    assert widen(tags=["Music"], locality="Leeds", **on("2030-03-09")) == (["Loud Saturday"], ["distance"])


def test_a_place_that_is_not_on_the_map_gives_way_to_anywhere():
    assert widen(tags=["Jazz"], locality="Quuxville") == (["Blue Hour Quartet"], ["distance"])


def test_words_go_last():
    assert widen(search="underwater pottery", locality="Bristol") == (["Pottery Taster"], ["words"])
    assert widen(search="origami", locality="Leeds") == (["Forest Meditation"], ["words"])


def test_the_message_names_all_that_was_widened():
    query = SearchQuery(search="underwater pottery", country="France", **on("2030-03-09"))

    _, relaxed = search_or_widen(query, NOW, {})

    assert relaxed["message"] == "I widened the search to other dates, other places and just “pottery”."


def test_an_unknown_topic_alone_finds_nothing():
    assert widen(search="origami") == ([], None)


def test_price_is_never_widened():
    assert widen(tags=["Jazz"], free=True) == ([], None)


def test_a_pinned_filter_is_never_widened():
    assert widen({"locality": "Leeds"}, tags=["Jazz"]) == ([], None)


def test_a_pinned_filter_adds_to_the_question():
    assert widen({"tags": ["Music"]}, tags=["Jazz"]) == (["Blue Hour Quartet"], None)
    assert widen({"country": "DE"}, country="Germany", tags=["Markets"]) == (["Christmas Market"], None)


def test_what_a_pinned_filter_overrules_is_a_near_miss():
    assert widen({"locality": "Leeds"}, locality="Manchester") == (["Forest Meditation"], ["distance"])


def test_online_events_come_before_another_city_and_another_continent_never():
    assert widen(search="origami OR poetry", locality="Leeds") == (["Poetry by Wire"], ["online"])
    assert widen(tags=["Baseball"], locality="Sydney") == ([], None)
