"""From the admin to the chat, on a site with no model."""

from playwright.sync_api import expect

from tests.chat.pages.chat_page import ChatPage


def test_an_event_added_in_the_admin_is_found_in_the_chat(live_site, page, outside_requests):
    page.goto(f"{live_site.url}/admin/events/event/add/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live_site.admin_password)
    page.get_by_role("button", name="Log in").click()
    page.fill("#id_title", "Sunrise Meditation")
    page.fill("#id_start_date", "2090-03-05")
    page.fill("#id_start_time", "07:30")
    page.fill("#id_city", "Leeds")
    page.click("[name=_save]")
    expect(page.get_by_text("was added successfully")).to_be_visible()
    live_site.wait_for_index()

    chat = ChatPage(page, live_site.url)
    chat.open()
    expect(page.get_by_text("Built-in assistant")).to_be_visible()
    chat.ask("Can you find events about meditation in the United Kingdom?")

    expect(chat.titles).to_have_text(["Sunrise Meditation"])
    expect(chat.cards).to_contain_text("Leeds, United Kingdom")
    expect(chat.replies).not_to_be_empty()

    chat.ask("what about Germany?")
    expect(chat.turn.get_by_role("list", name="Search conditions").get_by_role("button")).to_have_text(
        ["meditation", "Germany"], ignore_case=True
    )
