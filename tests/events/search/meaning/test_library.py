import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.search.meaning import library
from events.search.meaning.keywords import MOST_KEYWORDS, english_gists, keywords_of
from events.search.meaning.names import NameFinder, inflected, whole


def test_every_concept_is_whole_and_has_a_key_of_its_own():
    keys = [key for file in library.FOLDER.glob("*.toml") for key in tomllib.loads(file.read_text("utf-8"))]

    assert len(set(keys)) == len(keys) == len(library.definitions())
    for concept in library.definitions():
        assert all([concept.asks, concept.listings, concept.words, *concept.words, *concept.foreign_words]), concept


def test_a_name_is_found_whole_or_if_long_and_foreign_inside_a_compound():
    finder = NameFinder([[whole("musicals")], [inflected("Astronomie")], [inflected("vin")], [inflected("陶艺")]])

    found = [finder.named_in(text) for text in ["a Musical!", "music", "Hobbyastronomieabend", "vintage", "想学陶艺"]]

    assert found == [[0], [], [1], [], [3]]


def test_only_the_stop_words_of_the_texts_own_language_are_dropped():
    assert keywords_of("world war two history").gist == "world war two history"
    assert keywords_of("das war ein schöner Abend").gist == "schöner Abend"
    assert keywords_of("a night out").gist == "a night out"


def test_an_ask_is_cut_down_as_a_visitors_text_is():
    asks = ["I want to look at the stars", "a night out", "what is there to do"]

    assert english_gists(asks) == [keywords_of(ask).gist for ask in asks] == ["stars", *asks[1:]]


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        ("a concert but not free jazz or blues", ["free jazz", "blues"]),
        ("音乐，不要爵士", ["爵士"]),
        ("music, not only jazz", []),
        ("nothing except jazz", []),
        ("Musik, aber nicht nur Jazz", []),
        ("不要钱的音乐会", []),
    ],
)
def test_what_a_text_refuses(text, refused):
    assert [" ".join(map("".join, thing)) for thing in keywords_of(text).refused] == refused


@given(st.text(max_size=500))
def test_any_text_has_a_bounded_number_of_keywords(text):
    keywords = keywords_of(text)

    assert max(len(keywords.wanted), len(keywords.refused)) <= MOST_KEYWORDS
    assert len(keywords.gist) <= len(text)
