"""Words, links, numbers and yes-or-no answers as other people's files spell them."""

import html
import json
import re
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from events.importing import words
from events.importing.errors import BadValue
from events.models.event import MAX_DESCRIPTION_LENGTH
from events.models.fields import MAX_LINK_LENGTH

# `html.unescape` alone also takes entities without their semicolon, and so turns "R&notes" into "R¬es".
_ENTITY = re.compile(r"&#?\w{1,31};")
_HTML = re.compile(r"<br\s?/?>|<p>|</(p|div|span|a|b|i|u|em|strong|li|h[1-6]|td|font|body|html)>", re.IGNORECASE)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_PLAIN_LINK = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)+([/?#][!-~]*)?")
_LINK_IN_WORDS = re.compile(
    r"""(?!https?:|www\.)[^/]*?(?:[("'<](https?://[^\s"'<>)]++)|\s(https?://\S++))(?!.*://).*""", re.IGNORECASE
)
_DOMAIN = re.compile(r"([\w-]+\.)+[^\W\d_]{2,}")
_FILE_NAME = re.compile(r".*\.(jpe?g|png|gif|webp|svg|pdf|html?|php|docx?)")


def as_text(value: object) -> str:
    """A value from JSON or a workbook as a cell, without the characters that PostgreSQL cannot store."""
    if not isinstance(value, str):
        if isinstance(value, dict | list):
            value = json.dumps(value, ensure_ascii=False) if value else ""
        else:
            value = "" if value is None else str(value).removesuffix(".0")
    return storable(value).strip()


def storable(text: str) -> str:
    return text if text.isascii() and "\0" not in text else _UNSTORABLE.sub("", text)


def from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:60] + "…")


def decode_entities(text: str) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def line(text: str) -> str:
    text = " ".join(decode_entities(text).split())
    return text if text.isprintable() else _CONTROLS.sub("", text)


def within(limit: int, text: str, field: str) -> str:
    if len(text) > limit:
        raise BadValue(_("The %(field)s is longer than %(limit)d characters.") % {"field": field, "limit": limit})
    return text


def markdown(text: str) -> str:
    """A description as it is stored. Text that merely mentions a tag is not taken for HTML."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text if "<" in text and _HTML.search(text) else decode_entities(text)
    if "<" not in text or not _HTML.search(text):
        return text.strip()
    from markdownify import markdownify  # Slow to load, and most files have no HTML.

    try:
        converted = markdownify(
            within(10 * MAX_DESCRIPTION_LENGTH, text, "description"), heading_style="ATX", strip=["img"]
        )
    except RecursionError:
        raise BadValue(_("The description's HTML is nested too deeply.")) from None
    return as_text("\n".join(part.rstrip() for part in converted.split("\n")))


def link(text: str) -> str:
    """A web address, with its scheme added or mended; empty if the text is none.

    It may stand behind words, as in HTML, Markdown, a HYPERLINK formula or "Book here: https://…".
    """
    text = text.replace("&amp;", "&")
    if not _PLAIN_LINK.fullmatch(text):
        if len(text) <= 2 * MAX_LINK_LENGTH and (within_words := _LINK_IN_WORDS.fullmatch(text)):
            text = within_words[1] or within_words[2]
        text = _mended_link(text.strip("<> "))
    return text if len(text) <= MAX_LINK_LENGTH else ""


def _mended_link(text: str) -> str:
    scheme = re.match(r"(https?):/*|//", text, re.IGNORECASE)
    address = f"{((scheme and scheme[1]) or 'https').lower()}://{text[scheme.end() if scheme else 0 :]}"
    try:
        parts = urlsplit(address)
        host, _port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    if not address.isprintable() or re.search(r"[ @\\]", parts.netloc) or re.search(r" (https?:|www\.)", address):
        return ""
    is_host = re.fullmatch(r"[\w.:-]+", host) if scheme else _DOMAIN.fullmatch(host) and not _FILE_NAME.fullmatch(host)
    return address.replace(" ", "%20") if is_host else ""


def yes(text: str, field: str) -> bool:
    if (found := answer(text, field)) is None:
        raise BadValue(_("%(field)s should be yes or no, not %(text)s.") % {"field": field, "text": quoted(text)})
    return found


def answer(text: str, field: str = "") -> bool | None:
    """None if it is neither yes nor no. A column's own name means yes, as "Free" does under "Free"."""
    return _answer(text, field) if len(text) <= 30 else None


@lru_cache(maxsize=1024)
def _answer(text: str, field: str) -> bool | None:
    word = words.folded(text)
    if not word or word in words.phrases("answers", "no"):
        return False
    names = (field.replace("_", " "), *words.phrases("columns", field))
    return word in words.phrases("answers", "yes") or word in names or None


@lru_cache(maxsize=4096)
def items(text: str) -> tuple[str, ...]:
    """The parts of a list, each once."""
    parts = (part.strip(" \"'") for part in re.split(r"[,;|\n]", decode_entities(text).strip("[]")))
    return tuple({part.casefold(): " ".join(part.split()) for part in parts if part.strip()}.values())
