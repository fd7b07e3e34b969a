import threading

from playwright.sync_api import expect

from tests.chat.pages.chat_page import assert_accessible, searches
from tests.support.scripted_model import fails, says
from tests.support.site import wait_until


def test_cards_come_before_the_reply_which_streams_and_survives_a_reload(chat, model):
    may_begin, may_end = threading.Event(), threading.Event()
    model.script(searches(search="meditation"), says(may_begin, "There are **two", may_end, "** of them."))
    chat.open()
    expect(chat.page.get_by_text("AI model")).to_be_visible()

    chat.send("Any meditation?")
    expect(chat.cards).to_have_count(2)
    expect(chat.replies).to_have_count(0)
    may_begin.set()
    expect(chat.replies).to_have_text("There are two")

    chat.box.fill("half a thought")
    chat.page.reload()
    expect(chat.replies).to_have_text("There are two")
    may_end.set()
    expect(chat.replies).to_have_text("There are two of them.")
    expect(chat.cards).to_have_count(2)
    expect(chat.box).to_have_value("half a thought")
    expect(chat.page.locator("[aria-live=polite]")).to_contain_text("2 events There are two of them.")


def test_stop_keeps_what_was_said_and_a_waiting_message_goes_next(chat, model):
    model.script(says("Once upon", threading.Event()), says("Second answer."))
    chat.open()
    chat.send("First")
    expect(chat.replies).to_have_text("Once upon")
    chat.send("Second")

    chat.button("Stop").click()

    expect(chat.replies).to_have_text(["Once upon", "Second answer."])
    assert model.hung_up.wait(20)


def test_earlier_chats_can_be_opened_and_deleted(chat, site):
    chat.open()
    chat.ask("A chat to delete")
    chat.button("New chat").click()
    expect(chat.questions).to_have_count(0)
    chat.ask("A chat to keep")
    chat.button("A chat to delete").click()
    expect(chat.questions).to_have_text(["A chat to delete"])

    chat.button("Delete “A chat to delete”").click()
    assert_accessible(chat.page)
    chat.button("Delete").click()

    expect(chat.button("A chat to delete")).to_have_count(0)
    expect(chat.questions).to_have_count(0)
    assert site.sql("SELECT question FROM chat_turn WHERE question LIKE 'A chat to%%'") == [("A chat to keep",)]


def test_an_expired_chat_says_so_and_leaves_the_list(chat, site):
    chat.open()
    chat.ask("Long ago")
    site.sql("UPDATE chat_conversation SET active_at = '2000-01-01'")

    chat.page.reload()

    expect(chat.banner).to_contain_text("no longer kept")
    expect(chat.button("Long ago")).to_have_count(0)


def test_feedback_is_stored_and_can_be_taken_back(chat, site):
    def stored():
        return site.sql("SELECT feedback FROM chat_turn WHERE question = 'Rate me'")[0][0]

    chat.open()
    chat.ask("Rate me")
    chat.button("Not helpful").click()
    wait_until(lambda: stored() == -1)

    chat.page.reload()
    expect(chat.button("Not helpful")).to_have_attribute("aria-pressed", "true")
    chat.button("Not helpful").click()
    wait_until(lambda: stored() is None)


def test_only_a_plain_enter_sends_and_a_message_too_long_is_kept(chat):
    chat.open()
    chat.box.focus()
    keyboard = chat.page.context.new_cdp_session(chat.page)
    keyboard.send("Input.imeSetComposition", {"text": "めいそう", "selectionStart": 4, "selectionEnd": 4})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "瞑想"})
    chat.box.press("Shift+Enter")
    expect(chat.box).to_have_value("瞑想\n")

    chat.send("a" * 4001)

    expect(chat.banner).to_contain_text("too long")
    expect(chat.box).to_have_value("a" * 4001)
    expect(chat.questions).to_have_count(0)


def test_a_failing_model_gives_a_notice_and_the_builtin_assistant_can_use_the_location(chat, model):
    model.script(otherwise=lambda request: fails(401, "Incorrect API key sk-123"))
    chat.page.context.grant_permissions(["geolocation"])
    chat.page.context.set_geolocation({"latitude": 53.80123, "longitude": -1.54987})
    chat.open()
    chat.ask("meditation near me")
    expect(chat.turn).to_contain_text("the built-in assistant answers")
    expect(chat.turn).not_to_contain_text("sk-123")

    chat.button("Use my location").click()

    expect(chat.titles).to_have_text(["Silent Meditation Retreat"])
    expect(chat.turn).to_contain_text("Near you")
    assert "53.80,-1.55" in model.requests[-1]["messages"][0]["content"]

    chat.button("New chat").click()
    chat.ask("Something else")
    assert "53.80" not in model.requests[-1]["messages"][0]["content"]


def test_a_long_question_leaves_its_reply_in_sight(chat):
    chat.page.set_viewport_size({"width": 360, "height": 640})
    chat.open()
    chat.ask("Tell me more. " * 200)
    expect(chat.replies).to_be_in_viewport()


def test_a_chat_can_be_held_and_deleted_by_keyboard_alone(chat):
    def press(name):
        while not chat.button(name).evaluate("button => button === document.activeElement"):
            assert next(tabs_left, None), f"Tab never reaches {name}."
            keyboard.press("Tab")
        keyboard.press("Enter")

    keyboard, tabs_left = chat.page.keyboard, iter(range(1, 50))
    chat.page.set_viewport_size({"width": 360, "height": 640})
    chat.open()
    expect(chat.box).to_be_focused()
    keyboard.type("Hello\n")
    chat.wait_for_reply()

    for name in ("Helpful", "Earlier chats", "Delete “Hello”", "Delete"):
        press(name)

    expect(chat.questions).to_have_count(0)
    expect(chat.box).to_be_focused()
