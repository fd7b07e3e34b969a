import json

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.chat.pages.chat_page import searches


def ask(page, text):
    page.locator("#message").fill(text)
    page.locator("#message").press("Enter")


def test_the_page_and_its_cards_follow_the_browser(browser, site, model):
    model.script(searches(country="JP", date_from="2090-03-01", date_to="2090-03-02"))
    with browser.new_context(locale="de-AT", timezone_id="UTC") as context:
        page = context.new_page()
        page.goto(site.url)
        expect(page.get_by_role("button", name="Senden")).to_be_visible()
        ask(page, "Japan")

        expect(page.locator(".near-miss")).to_contain_text(
            "Ich habe die Suche erweitert: eine Woche davor oder danach."
        )
        expect(page.locator(".shelf-head")).to_contain_text("1 ähnlicher Treffer")
        expect(page.locator(".chat-card time")).to_contain_text("5. März 2090")
        expect(page.locator(".card-price")).to_contain_text("€ 18,50")  # As Austria writes it.


def test_an_embedding_page_can_fix_the_language(chat, site, model):
    model.script(searches(country="JP", date_from="2090-03-01", date_to="2090-03-02"))
    chat.page.goto(f"{site.url}/embed/?lang=zh-CN")
    ask(chat.page, "Japan")

    expect(chat.page.locator(".near-miss")).to_contain_text("没有完全符合的结果。 已扩大搜索范围：前后各一周。")
    expect(chat.page.locator(".chat-chip").first).to_have_text("日本")
    expect(chat.page.locator(".chat-card time")).to_contain_text("2090年3月5日")


def test_a_refusal_comes_in_the_visitors_language(site):
    with connect(f"{site.ws_url}/ws/chat/?agent=nobody", additional_headers={"Accept-Language": "fr-CA"}) as socket:
        assert json.loads(socket.recv())["message"] == "Cet assistant n’existe pas."
