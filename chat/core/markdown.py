"""Replies are Markdown, and other people's text in them must stay text."""

import re
from urllib.parse import quote

PARAGRAPH = "\n\n"
_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|^[#+=-]|(?<=\d)[.)](?= )")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def link(text: str, url: str) -> str:
    return f"[{escape(text)}]({quote(url, safe=':/?#[]@!$&*+,;=%')})"
