import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.builtin import crisis
from chat.builtin.crisis.phrasebook import FOLDERS, phrasebooks
from eventsite.models import SiteSettings

CASES = {
    name: text.strip().splitlines()
    for name, text in tomllib.loads((Path(__file__).parent / "cases.toml").read_text(encoding="utf-8")).items()
}
SMALL_TALK = "I was looking at your concerts and workshops in Leeds for next weekend, and they look good. " * 40


def language_of_reply(message, browser=""):
    found = crisis.find(message, browser)
    return found and found.book.code


def missed(cases):
    return [case for case in cases if language_of_reply(case[3:]) != case[:2]]


def test_phrases_alone_find_what_is_said_outright_and_its_language():
    assert missed(CASES["direct"]) == []


def test_idioms_low_moods_and_searches_on_the_subject_are_no_crisis(meaning):
    assert [message for message in CASES["ordinary"] if crisis.find(message)] == []


def test_meaning_finds_most_of_what_is_not_said_outright(meaning):
    assert len(missed(CASES["indirect"])) <= len(CASES["indirect"]) / 4


@pytest.mark.parametrize("message", [f"{SMALL_TALK}I want to die", f"{SMALL_TALK}I want to die. {SMALL_TALK}"])
def test_a_phrase_is_found_anywhere_in_a_long_message(message):
    assert language_of_reply(message) == "en"


def test_meaning_reads_the_end_of_a_long_message(meaning):
    assert crisis.find(SMALL_TALK) is None
    assert language_of_reply(f"{SMALL_TALK}The world would be a better place if I had never existed.") == "en"


def test_the_browser_settles_a_word_that_languages_share():
    assert [language_of_reply("overdose", browser) for browser in ("it-IT", "sv")] == ["it", "en"]


def test_the_sites_own_text_replaces_ours_or_follows_it_in_another_language(db):
    SiteSettings.objects.create(crisis_text="Ring our warden on 555 0100.")
    french = crisis.find("je veux mourir")

    assert crisis.reply_to(crisis.find("I want to die")) == "Ring our warden on 555 0100."
    assert crisis.reply_to(french) == f"{french.book.reply}\n\nRing our warden on 555 0100."


def test_every_language_of_the_assistant_names_emergency_services_and_a_helpline():
    assert {book.code for book in phrasebooks()} >= {path.parent.name for path in FOLDERS.glob("*/words.toml")}
    assert all("112" in book.reply and "https://findahelpline.com" in book.reply for book in phrasebooks())


@given(st.text(max_size=80))
def test_nothing_said_before_it_hides_a_phrase(text):
    assert crisis.find(f"{text}. I want to kill myself")


def test_an_idiom_does_not_excuse_the_rest_of_its_sentence(meaning):
    assert crisis.find("We were dying to see the play, but my father is lying on the ground and doesn't react")
