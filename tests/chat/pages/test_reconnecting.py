import threading

import pytest
from playwright.sync_api import expect

from tests.support.scripted_model import says


class Network:
    """Stands between the page and the site's socket."""

    def __init__(self, page):
        self.is_down = False
        self.loses_requests = False
        self.loses_replies = False
        page.route_web_socket("**/ws/chat/**", self._connect)

    def cut(self):
        self.is_down = True
        self._server.close()
        self._client.close()

    def mend(self):
        self.is_down = self.loses_requests = self.loses_replies = False

    def _connect(self, client):
        if self.is_down:
            client.close()
            return
        server = client.connect_to_server()
        client.on_message(lambda message: self.loses_requests or server.send(message))
        server.on_message(lambda message: self.loses_replies or client.send(message))
        self._client, self._server = client, server


@pytest.fixture
def network(chat):
    return Network(chat.page)


def test_a_reply_under_way_and_a_message_typed_meanwhile_both_arrive(chat, model, network):
    may_end = threading.Event()
    model.script(says("The first half", may_end, " and the second."), says("Next."))
    chat.open()
    chat.send("One")
    expect(chat.replies).to_have_text("The first half")

    network.cut()
    expect(chat.banner).to_contain_text("Reconnecting")
    chat.send("Two")
    may_end.set()
    network.mend()

    expect(chat.replies).to_have_text(["The first half and the second.", "Next."])
    expect(chat.questions).to_have_text(["One", "Two"])
    expect(chat.banner).to_be_empty()


@pytest.mark.parametrize("fault", ["loses_requests", "loses_replies"])
def test_a_message_sent_as_the_line_dies_is_answered_once(chat, model, network, fault):
    model.script(says("First."), says("Second."))
    chat.open()
    chat.ask("Again")

    setattr(network, fault, True)
    chat.send("Again")
    while fault == "loses_replies" and len(model.requests) < 2:
        chat.page.wait_for_timeout(20)
    expect(chat.button("Stop")).to_be_visible()
    network.cut()
    network.mend()

    expect(chat.replies).to_have_text(["First.", "Second."])
    chat.wait_for_reply()
    assert len(model.requests) == 2
