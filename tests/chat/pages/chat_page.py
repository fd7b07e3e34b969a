"""The chat as a visitor uses it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.scripted_model import calls


def searches(**arguments):
    return calls(("event_search", arguments))


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


class ChatPage:
    def __init__(self, page, url=""):
        """`page` may also be the widget's frame."""
        self.page = page
        self.url = url
        self.box = page.get_by_role("textbox", name="Message")
        self.banner = page.get_by_role("status")
        self.questions = page.locator(".turn-question")
        self.replies = page.locator(".turn-text")
        self.turn = page.locator(".turn").last
        self.cards = self.turn.get_by_role("article")
        self.titles = self.cards.get_by_role("heading")

    def open(self, path="/"):
        self.page.goto(self.url + path)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def send(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def ask(self, text):
        self.send(text)
        expect(self.questions.last).to_have_text(text)
        self.wait_for_reply()

    def wait_for_reply(self):
        expect(self.turn).to_have_attribute("aria-busy", "false")
