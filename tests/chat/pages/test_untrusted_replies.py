"""A reply may link to and show only what a tool returned."""

from playwright.sync_api import expect

from tests.chat.pages.catalogue import RETREAT_PICTURE, RETREAT_URL
from tests.chat.pages.chat_page import searches
from tests.support.scripted_model import says

REPLY = f"""\
See [the retreat]({RETREAT_URL}) ![a hall]({RETREAT_PICTURE})

[made up](https://unknown.example/) ![pixel](https://unknown.example/p.png?q=1) https://unknown.example/bare
[longer]({RETREAT_URL}&more=1) ![longer]({RETREAT_PICTURE}?more=1) [relative](/admin/) ![relative](/healthz)
<https://unknown.example/auto> www.unknown.example someone@unknown.example [script](javascript:void(0))
<img src="https://unknown.example/raw.png"> <a href="https://unknown.example/">raw</a> <style>p{{color:red}}</style>
[reference][1] ![reference][1]

[1]: https://unknown.example/reference.png
"""
ADDRESSES = "nodes => nodes.map(node => node.getAttribute('href') ?? node.getAttribute('src'))"


def test_other_addresses_become_text_also_after_a_reload(chat, model, outside_requests):
    model.script(searches(search="retreat"), says("Found it."), says(REPLY))
    chat.open()
    chat.ask("A retreat?")
    chat.ask("Tell me more")

    for _visit in range(2):
        expect(chat.replies.last).to_contain_text("made up pixel https://unknown.example/bare")
        expect(chat.replies.last).to_contain_text('<img src="https://unknown.example/raw.png">')
        assert chat.replies.locator("[href], [src]").evaluate_all(ADDRESSES) == [RETREAT_URL, RETREAT_PICTURE]
        chat.page.reload()
    assert set(outside_requests) == {RETREAT_PICTURE}


def test_a_reply_that_the_parser_cannot_take_is_shown_as_text(chat, model):
    model.script(says("> " * 8000 + "<b>Stuck</b>"))
    chat.open()
    chat.ask("Hello")
    expect(chat.replies).to_contain_text("<b>Stuck</b>")


def test_no_beginning_of_a_reply_shows_another_address(chat, outside_requests):
    chat.open()
    shown = chat.page.evaluate(
        """async ([reply, urls]) => {
          const module = new URL("markdown.js", document.querySelector("script[type=module]").src);
          const { KnownAddresses, renderMarkdown } = await import(module);
          const known = new KnownAddresses();
          known.learnFrom({ urls });
          const shown = new Set();
          for (let end = 0; end <= reply.length; end++) {
            const nodes = renderMarkdown(reply.slice(0, end), known, { unfinished: true }).querySelectorAll("*");
            for (const n of nodes) shown.add(n.getAttribute("href") ?? n.getAttribute("src") ?? n.localName);
          }
          return [...shown];
        }""",
        [REPLY, [RETREAT_URL, RETREAT_PICTURE]],
    )

    assert set(shown) == {"p", "br", RETREAT_URL, RETREAT_PICTURE}
    assert set(outside_requests) <= {RETREAT_PICTURE}
