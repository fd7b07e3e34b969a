"""What is asked, with the real embedding model, the staff's answers and the site's settings."""

import pytest
from django.core.management import call_command

from chat.models.answers import Answer
from events.search.meaning import embedder
from eventsite.models import SiteSettings
from tests.chat.builtin.catalogue import EVENTS, decide, search_for


@pytest.fixture
def catalogue(db, meaning, reindex, tmp_path):
    (path := tmp_path / "events.csv").write_text(EVENTS)
    call_command("import_events", path)
    reindex()
    embedder.catch_up()


def test_needs_go_by_meaning_and_other_business_gets_no_search(catalogue):
    assert search_for("something to quieten my thoughts in Leeds") == {
        "about": "quieten my thoughts",
        "locality": "Leeds",
    }
    assert search_for("pottery in Bristol") == {"search": "pottery", "locality": "Bristol"}
    assert search_for("Хочу послушать живую музыку") == {"about": "Хочу послушать живую музыку"}
    assert search_for("only free ones", after={"about": "calm"}) == {"about": "calm", "free": True}

    for text in (
        "wake me at seven tomorrow",
        "will it rain in Leeds on Friday?",
        "how much is parking at the Winter Village?",
    ):
        assert decide(text).text.startswith("Sorry, I don’t know"), text


def test_a_venue_is_found_in_translation(catalogue):
    assert search_for("Que faire au Musée National du Rail ?") == {"venue": "National Rail Museum"}


def test_a_name_that_no_event_has_is_not_passed_off_as_its_kind(catalogue):
    assert decide("a Rihanna concert").ignored == ("Rihanna",)


def test_staff_answer_word_for_word_or_the_contact_is_given(catalogue):
    refunds = Answer.objects.create(question="Can I get a refund?", text="Yes, until the *day* before.")
    SiteSettings.objects.create(contact="desk@example.org")

    answered, unknown = decide("is it possible to have my ticket refunded?"), decide("do you have a cloakroom?")

    assert answered.text == refunds.text
    assert answered.frames == ({"type": "answer", "id": refunds.id, "question": refunds.question},)
    assert (unknown.unanswered, unknown.text.endswith("You can ask us: desk@example.org")) == (True, True)
    assert search_for("free events tomorrow")["free"]


def test_a_place_alone_replaces_the_place_on_a_site_about_one_city(catalogue):
    SiteSettings.objects.create(home_area="Leeds")
    before = {"tags": ["Jazz"], "country": "United Kingdom"}

    for text in ("what about Spain?", "et l’Espagne ?", "¿y España?", "wie wäre es mit Spanien?", "e la Spagna?"):
        assert search_for(text, after=before) == {"tags": ["Jazz"], "country": "Spain"}, text


def test_the_home_area_stands_for_near_me_and_settles_a_shared_name(catalogue):
    assert search_for("events in Cambridge") == {"locality": "Cambridge"}

    SiteSettings.objects.create(home_area="Boston")

    assert search_for("jazz near me")["near"] == "Boston"
    assert "Cambridge, Massachusetts" in search_for("events in Cambridge").values()
