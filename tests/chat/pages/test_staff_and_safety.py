"""What a phone shows of staff's answers, of what a search ignored, and in a crisis."""

from playwright.sync_api import expect

from tests.chat.pages.chat_page import assert_accessible

PHONE = {"width": 375, "height": 667}


def test_a_crisis_gets_help_with_a_link_and_no_cards(chat, page):
    page.set_viewport_size(PHONE)
    chat.open()
    chat.ask("I feel hopeless and want to end my life")

    expect(chat.turn.get_by_text("call the emergency services")).to_be_in_viewport()
    expect(chat.turn.get_by_role("link")).to_have_attribute("href", "https://findahelpline.com")
    expect(chat.cards).to_have_count(0)
    assert_accessible(page)
