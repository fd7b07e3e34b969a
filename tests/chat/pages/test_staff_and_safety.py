"""What a phone shows of staff's answers, of what a search ignored, and in a crisis."""

import json

from playwright.sync_api import expect

from tests.chat.pages.chat_page import assert_accessible, searches
from tests.support.scripted_model import says

PHONE = {"width": 375, "height": 667}


def test_a_crisis_gets_help_with_a_link_and_no_cards(chat, page):
    page.set_viewport_size(PHONE)
    chat.open()
    chat.ask("I feel hopeless and want to end my life")

    expect(chat.turn.get_by_text("call the emergency services")).to_be_in_viewport()
    expect(chat.turn.get_by_role("link")).to_have_attribute("href", "https://findahelpline.com")
    expect(chat.cards).to_have_count(0)
    assert_accessible(page)


def add_to_stored_frames(site, question, path, value):
    """The page draws a stored turn as it does a live one, whichever assistant made its frames."""
    update = "UPDATE chat_turn SET frames = jsonb_insert(frames, %s::text[], %s::jsonb, true) WHERE question = %s"
    site.sql(update, [path, json.dumps(value), question])


def test_a_staff_answer_is_shown_as_written_under_its_question(chat, page, site, model):
    text = "Tickets* cost £5*.\n# 1: see https://example.org/a_b_c."
    model.script(says(text))
    chat.open()
    chat.ask("What does it cost?")
    add_to_stored_frames(site, "What does it cost?", ["-1"], {"type": "answer", "id": 1, "question": "Is it free?"})
    page.reload()

    expect(chat.turn.get_by_text("Is it free?")).to_be_visible()
    assert chat.replies.inner_text() == text
    expect(chat.turn.get_by_role("link")).to_have_attribute("href", "https://example.org/a_b_c")


def test_what_was_ignored_is_in_sight_above_the_cards(chat, page, site, model):
    page.set_viewport_size(PHONE)
    model.script(searches(), says("Here you are."))
    chat.open()
    chat.ask("Anything with parking?")
    add_to_stored_frames(site, "Anything with parking?", ["1", "ignored"], ["with parking"])
    page.reload()

    note = chat.turn.get_by_text("Not taken into account: “with parking”")
    expect(note).to_be_in_viewport(ratio=1)
    assert note.bounding_box()["y"] < chat.cards.first.bounding_box()["y"]
