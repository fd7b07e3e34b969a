"""Descriptions are Markdown without raw HTML, so whatever looks like a tag in one stays text."""

import re

from markdown_it import MarkdownIt

SUMMARY_LENGTH = 200


def markdown_parser(*, linkify: bool = False) -> MarkdownIt:
    options = {
        "breaks": True,
        "linkify": linkify,
        "maxNesting": 20,
    }  # Each level adds to the cost of unclosed brackets.
    return MarkdownIt("js-default", options).disable(["image", "code", "lheading"])


_markdown = markdown_parser()
_MAYBE_MARKED_UP = re.compile(r"[*_`#\\>&]|\]\(")


def plain_text(description: str) -> str:
    if not _MAYBE_MARKED_UP.search(description):
        return description
    return "\n".join(
        "".join("\n" if part.type.endswith("break") else part.content for part in block.children)
        if block.children
        else block.content
        for block in _markdown.parse(description)
        if block.content
    )


def summary(text: str) -> str:
    """The opening of a plain text, on one line and cut between words."""
    opening = " ".join(text[: SUMMARY_LENGTH * 2].split())
    return opening if len(opening) <= SUMMARY_LENGTH else opening[:SUMMARY_LENGTH].rsplit(" ", 1)[0] + "…"
