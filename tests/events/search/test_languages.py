import pytest

from events.search.text.compounds import compounds_with, spellings_of
from events.search.text.languages import LANGUAGES, language_of
from tests.events.search.helpers import titles
from tests.support.factories import make_event

WAYS_TO_FIND = {
    ("Kinderbücher tauschen", "DE"): ["buecher", "Buch", "Kind", "Kinderbuch"],
    ("Das große Straßentheaterfestival", "AT"): ["theater", "Straße", "festivals"],
    ("Radtour", "DE"): ["touren"],
    ("Kerstconcert in de kerk", "NL"): ["concerten", "kerst"],
    ("Lezingen over de stad", "BE"): ["lezing"],
    ("Julkonsert i kyrkan", "SE"): ["konserter"],
    ("Børneteater på biblioteket", "DK"): ["teater", "boerneteater", "bibliotek"],
    ("Journaux et chevaux de la région", "FR"): ["journal", "cheval"],
    ("Exposiciones para los niños", "MX"): ["exposición", "niño"],
    ("Mostre di fotografia", "IT"): ["mostra"],
    ("Canções de verão", ""): ["canção", "cancao"],
    ("Экскурсии по городу", ""): ["экскурсия", "город"],
    ("Retreats für Frauen und ihre Freunde", "GB"): ["retreat", "Frau"],
}


def test_each_form_of_a_word_finds_its_title_alone(reindex):
    for title, country in WAYS_TO_FIND:
        make_event(title, country=country)
    reindex()

    wanted = {typed: [title] for (title, _), ways in WAYS_TO_FIND.items() for typed in ways}
    assert {typed: titles(typed, correct_spelling=False) for typed in wanted} == wanted


def test_a_whole_word_outranks_a_compound_and_english_is_not_split(reindex):
    make_event("Großes Weihnachtskonzert", country="DE")
    make_event("Ein Konzert am Abend im Park", start="2030-04-01", city="Hamburg", country="DE")
    make_event("An evening of workshops for the whole family", country="DE")
    reindex()

    assert titles("Konzerte") == ["Ein Konzert am Abend im Park", "Großes Weihnachtskonzert"]
    assert titles("burg", correct_spelling=False) == titles("shop", correct_spelling=False) == []


@pytest.mark.parametrize(
    ("word", "accident"), [("wein", "schwein"), ("sport", "transport"), ("tanz", "distanz"), ("ball", "ballett")]
)
def test_letters_that_only_happen_to_be_there_are_no_part(word, accident):
    spellings = spellings_of("de", [accident, f"{word}abend"])

    assert compounds_with("de", word, [spellings]) == {f"{word}abend"}


def test_hints_settle_only_what_the_text_leaves_open():
    assert language_of("Sommerfest", [], "DE") == language_of("Sommerfest", ["en", "de"], "GB") == "de"
    assert language_of("Sommerfest", ["nb"], "DE") == "no"
    assert language_of("Learn to speak German with us", ["de"], "DE") is None
    assert language_of("Une soirée pour\x07 les enfants\ufffe\ud800", ["de"], "DE") == "fr"
    assert language_of("", [], "") is None
    assert {language_of("2030", [code], "") for code in LANGUAGES} == LANGUAGES


def test_an_english_word_is_not_sought_in_a_language_that_few_events_are_in(reindex):
    make_event("Protest gegen den Lärm beim Sommerkonzert", country="DE")
    for _ in range(20):
        make_event("How to test your drinking water")
    reindex()

    assert set(titles("test")) == {"How to test your drinking water"}
    assert titles("Konzerte") == ["Protest gegen den Lärm beim Sommerkonzert"]
