"""A description as HTML. Raw HTML in it stays text, and a link can only lead to the web, an email or a phone."""

import re
import threading

from django.utils.safestring import SafeString

from events.domain.descriptions import markdown_parser

_SAFE_LINK = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)

_markdown = markdown_parser(linkify=True)
_markdown.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]  # "ASP.NET" and "main.py" are not addresses.
_markdown.validateLink = lambda url: bool(_SAFE_LINK.match(url))  # type: ignore[method-assign]
_one_at_a_time = threading.Lock()  # The link finder keeps its place in the text on itself.


def description_html(description: str) -> SafeString:
    with _one_at_a_time:
        tokens = _markdown.parse(description)
    for token in tokens:
        token.attrs.pop("style", None)  # A table's alignment, which the content security policy would refuse.
        if token.type.startswith("heading"):
            token.tag = "h3"  # Below the page's own.
        for child in token.children or []:
            if child.type == "link_open":
                child.attrs["rel"] = "nofollow ugc"
    return SafeString(_markdown.renderer.render(tokens, _markdown.options, {}))
