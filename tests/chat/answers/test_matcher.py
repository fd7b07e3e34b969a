import time

import pytest

from chat.answers import current_library, match
from chat.models.answers import Answer
from eventsite.lib import encoder


@pytest.fixture
def encoded(answers, meaning):
    while current_library().meanings() is None:
        time.sleep(0.05)


def sure_question(message):
    sure = match(message).sure
    return sure and sure.question


def test_without_answers_nothing_matches(db):
    found = match("Is there a cloakroom?")
    assert (found.sure, found.probable, found.likely) == (None, None, [])


def test_words_alone_find_an_answer(answers):
    expected = {
        "IS THERE A CLOAKROOM": "Is there a cloakroom?",
        "where is the cloakrom": "Is there a cloakroom?",
        "are dogs welcome?": "Can I bring my dog?",
        "lost property": "How do I report lost property?",
        "can I bring my own sandwiches": None,
        "can I rent a trumpet": None,
        "is there": None,
        "???": None,
    }
    assert {message: sure_question(message) for message in expected} == expected


def test_two_likely_answers_are_both_offered_and_each_button_is_sure(answers):
    found = match("can I rent")
    assert found.sure is None
    assert {each.question for each in found.likely} == {"Can I rent the rehearsal studio?", "Can I rent the main hall?"}
    assert [sure_question(each.question) for each in found.likely] == [each.question for each in found.likely]


def test_a_change_counts_at_once(answers):
    answer = answers["Is there a cloakroom?"]
    assert sure_question("lockers") is None
    answer.add_phrasing("Do you have lockers?")
    answer.save()
    assert match("lockers").sure.frame() == {"type": "answer", "id": answer.pk, "question": answer.question}
    answer.delete()
    assert sure_question("lockers") is None


def test_meaning_finds_an_answer_in_any_language(encoded):
    expected = {
        "are pets allowed": "Can I bring my dog?",
        "Darf mein Hund mitkommen?": "Can I bring my dog?",
        "犬を連れて行ってもいいですか": "Can I bring my dog?",
        "can I bring my own sandwiches": None,
        "jazz on Friday": None,
        "what is the capital of Peru": None,
    }
    assert {message: sure_question(message) for message in expected} == expected


def test_a_clear_leader_that_is_not_sure_is_probable(encoded):
    found = match("where can I leave my jacket")
    assert (found.sure, found.probable.question) == (None, "Is there a cloakroom?")


def test_words_take_over_when_the_encoder_fails(encoded, monkeypatch):
    def flooded(texts):
        raise encoder.Busy

    monkeypatch.setattr(encoder, "encode", flooded)
    found = match("lost property")
    assert (found.sure.question, found.by_meaning) == ("How do I report lost property?", False)


def test_doubt_lowers_a_match_but_not_a_question_typed_as_it_stands(encoded):
    assert match("are pets allowed").doubted(8).probable is None
    assert match("can i bring my dog").doubted(8).sure.score == 1


def test_a_lone_answer_is_not_given_to_every_question(encoded):
    Answer.objects.exclude(question="Can I bring my dog?").delete()
    while current_library().meanings() is None:
        time.sleep(0.05)

    assert sure_question("are pets allowed") == "Can I bring my dog?"
    assert [match(text).probable for text in ("can I bring my guitar?", "can I smoke there?")] == [None, None]
