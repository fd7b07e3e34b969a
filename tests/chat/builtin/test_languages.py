"""Every language's folder: its own tests.toml, and what all of them must hold."""

from string import Formatter

import pytest

from chat.builtin.assistant import Assistant
from chat.builtin.languages import ENGLISH, LANGUAGES
from chat.core.context import Context
from tests.chat.builtin.catalogue import NOW, decide, search_for

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("index")]

JAZZ_ON_FRIDAY = {"tags": ["Jazz"], "locality": "London", "date_from": "2030-03-08", "date_to": "2030-03-08"}


def cases(table):
    return [
        pytest.param(language, message, expected, id=f"{code}-{number}")
        for code, language in LANGUAGES.items()
        for number, (message, expected) in enumerate(language.load("tests")[table].items(), 1)
    ]


def question(text, browser="en", earlier=()):
    messages = [{"role": "user", "content": each} for each in [*earlier, text]]
    return Assistant(messages, Context(NOW, "", language=browser)).question


@pytest.mark.parametrize(("language", "message", "arguments"), cases("searches"))
def test_searches(language, message, arguments):
    assert search_for(message) == arguments, message
    assert question(message).request.language is language, message


@pytest.mark.parametrize(("language", "message", "arguments"), cases("follow_ups"))
def test_follow_ups(language, message, arguments):
    assert search_for(message, after=JAZZ_ON_FRIDAY, language=language.code) == arguments, message


@pytest.mark.parametrize(("language", "message", "fact"), cases("facts"))
def test_facts(language, message, fact):
    asked = question(message)

    assert (asked.route, asked.card["title"], asked.facts[-1]) == ("fact", "Twelfth Night", fact), message
    assert asked.request.language is language, message


@pytest.mark.parametrize(("language", "message", "name"), cases("small_talk"))
def test_small_talk(language, message, name):
    assert decide(message).text.startswith(language.replies["talk"][name]), message


def placeholders(replies):
    def names(template):
        text = template["other"] if isinstance(template, dict) else template
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    return {(table, key): names(each) for table, entries in replies.items() for key, each in entries.items()}


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_has_every_reply_and_hint_that_english_has(code):
    language = LANGUAGES[code]

    assert placeholders(language.replies) == placeholders(ENGLISH.replies)
    assert language.load("words")["hints"].keys() == ENGLISH.load("words")["hints"].keys()
    assert language.load("words")["phrases"].keys() <= ENGLISH.load("words")["phrases"].keys()
    assert language.load("examples").keys() <= ENGLISH.load("examples").keys()


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_understands_its_own_buttons(code):
    buttons = LANGUAGES[code].replies["buttons"]

    for condition in ("dates", "place", "topic", "price"):
        assert condition in question(buttons[condition], code).request.dropped, buttons[condition]
    assert search_for(buttons["whats_on"], language=code) == {}
    assert search_for(buttons["in_city"].format(city="Leeds"), language=code) == {"locality": "Leeds"}


def test_the_message_chooses_the_language_then_the_conversation_then_the_browser():
    def chosen(*arguments):
        return question(*arguments).request.language.code

    assert chosen("What’s on in Leeds?", "fr") == "en"
    assert chosen("gratis", "fr", ["Was ist heute los?"]) == "de"
    assert chosen("jazz", "fr") == "fr"
    assert chosen("jazz", "sv") == "en"


def test_another_language_gets_the_words_that_the_catalogue_has():
    assert question("Czy będzie jakiś Quartet w London?").request.is_foreign
    assert search_for("Czy będzie jakiś Quartet w London?") == {"search": "Quartet", "locality": "London"}
