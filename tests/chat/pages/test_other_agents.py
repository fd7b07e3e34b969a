from playwright.sync_api import expect

from tests.chat.pages.chat_page import assert_accessible
from tests.support.scripted_model import calls, fails, says


def test_an_agents_page_draws_its_tools_rows_and_offers_to_repeat_a_failed_question(chat, model):
    model.script(fails(401), calls(("menu", {})), says("Try [the soup](https://example.org/soup)."))
    chat.open("/chat/canteen/")
    expect(chat.page.get_by_text("Ask what is cooking.")).to_be_visible()
    chat.ask("Lunch?")
    expect(chat.turn).to_contain_text("unavailable")

    chat.button("Try again").click()

    expect(chat.cards).to_contain_text(["SoupStarter<b>Hot</b>", "Pie", "5 Mar 2090 · 19:30Six cheeses."])
    expect(chat.turn.get_by_role("link")).to_have_text(["Soup", "the soup"])
    assert_accessible(chat.page)


def test_a_flow_speaks_first_and_its_words_and_cards_keep_their_order(chat):
    chat.open("/?agent=guide")
    expect(chat.replies).to_have_text(["Calm or loud?"])
    chat.wait_for_reply()
    expect(chat.button("Helpful")).to_have_count(0)

    chat.button("Retreat").click()

    for _visit in range(2):
        expect(chat.page.locator(".turn-question, .turn-text, h3")).to_have_text(
            ["Calm or loud?", "Retreat", "I found this:", "Silent Meditation Retreat", "Anything else?"]
        )
        expect(chat.button("Jazz")).to_have_count(0)
        chat.page.reload()
