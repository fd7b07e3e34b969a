from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.chat.pages.catalogue import RETREAT_URL
from tests.chat.pages.chat_page import ChatPage, assert_accessible, searches
from tests.support.scripted_model import calls, says


def test_cards_show_each_events_own_date_place_and_price(chat, model):
    model.script(searches(sort="date", include_cancelled=True))
    chat.open()
    chat.ask("Everything")

    expect(chat.titles).to_have_text(["Silent Meditation Retreat", "Evening Meditation", "Jazz <b>Night</b>"])
    retreat, evening, jazz = chat.cards.all()
    expect(retreat.locator("p, .card-price")).to_contain_text(["1 Mar 2090", "Leeds, United Kingdom", "Free"])
    expect(retreat.get_by_role("link").first).to_have_attribute("href", RETREAT_URL)
    expect(retreat.get_by_role("img")).to_have_count(0)  # Its picture fails, which leaves the placeholder.
    expect(evening).to_contain_text("5 Mar 2090 · 07:30–09:00 GMT+9")
    expect(evening).to_contain_text("€12–€18.50")
    expect(jazz).to_contain_text("Cancelled")

    with chat.page.expect_download() as download:
        evening.get_by_role("link", name="Add to calendar").click()
    assert "SUMMARY:Evening Meditation" in Path(download.value.path()).read_text()


@pytest.mark.parametrize("zone", ["Pacific/Pago_Pago", "Pacific/Kiritimati"])
def test_dates_do_not_slip_in_the_visitors_zone(browser, site, model, zone):
    model.script(searches(search="meditation", sort="date"))
    with browser.new_context(locale="en-GB", timezone_id=zone) as context:
        context.route("https://**", lambda route: route.abort())
        chat = ChatPage(context.new_page(), site.url)
        chat.open()
        chat.ask("Meditation")
        expect(chat.cards.locator("time")).to_contain_text([" 1 Mar 2090", " 5 Mar 2090 · 07:30"])


def test_removing_a_chip_searches_again_without_that_condition(chat, model):
    model.script(searches(search="meditation", country="GB"))
    chat.open()
    chat.ask("Meditation in the UK")
    expect(chat.cards).to_have_count(1)

    chat.button("Search without “United Kingdom”").click()

    expect(chat.cards).to_have_count(2)
    expect(chat.turn.locator(".chat-chip")).to_have_text(["meditation"])


def test_a_wish_has_a_chip_like_any_other_condition(chat, model):
    model.script(searches(about="silent retreat", country="GB"))
    chat.open()
    chat.ask("I need some silence")
    expect(chat.turn.locator(".chat-chip")).to_have_text(["silent retreat", "United Kingdom"])

    chat.button("Search without “silent retreat”").click()

    expect(chat.turn.locator(".chat-chip")).to_have_text(["United Kingdom"])


def test_parallel_searches_stand_together_and_a_later_one_replaces_them(chat, model):
    both = calls(("event_search", {"country": "GB"}), ("event_search", {"country": "JP"}))
    model.script(both, says("Both."), both, searches(search="retreat"))
    chat.open()

    chat.ask("Britain or Japan")
    expect(chat.turn.locator(".chat-chip, h3")).to_have_text(
        ["United Kingdom", "Silent Meditation Retreat", "Japan", "Evening Meditation"]
    )
    chat.ask("Just the retreat")
    expect(chat.turn.locator(".chat-chip, h3")).to_have_text(["retreat", "Silent Meditation Retreat"])


def test_a_search_keeps_its_chips_beside_the_details_of_another_event(chat, model, site):
    [(retreat,)] = site.sql("SELECT id FROM events_event WHERE city = 'Leeds'")
    model.script(calls(("event_details", {"id": retreat}), ("event_search", {"country": "JP"})))
    chat.open()

    chat.ask("That retreat, and anything in Japan")

    expect(chat.turn.locator(".chat-chip, h3")).to_have_text(
        ["Silent Meditation Retreat", "Japan", "Evening Meditation"]
    )


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_near_misses_are_marked_and_every_state_is_accessible(chat, model, scheme, width):
    model.script(
        searches(search="retreat", date_from="2090-03-10", date_to="2090-03-11"),
        says(f"# Sorry\n\nOnly [this]({RETREAT_URL}).\n\n| a | b |\n|---|---|\n| 1 | 2 |"),
        searches(include_cancelled=True),
    )
    chat.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    chat.page.set_viewport_size({"width": width, "height": 720})
    chat.open()
    assert_accessible(chat.page)

    chat.ask("A retreat on the 10th")
    expect(chat.turn).to_contain_text("No exact match.")
    expect(chat.turn).to_contain_text("1 near miss")
    chat.ask("Everything")

    assert_accessible(chat.page)
    assert chat.page.locator("#scroller").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_starter_question_finds_events(chat):
    chat.open()
    chat.button("What’s on in Tokyo?").or_(chat.button("What’s on in Leeds?")).first.click()
    expect(chat.cards).to_have_count(1)
