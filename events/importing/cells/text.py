"""Words, links, numbers and yes-or-no answers as other people's files spell them."""

import html
import json
import re
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from events.importing.errors import BadValue
from events.models.event import MAX_DESCRIPTION_LENGTH
from events.models.fields import MAX_LINK_LENGTH

_YES = "true yes y 1 1.0 x on ✓ ✔ t wahr ja vrai oui verdadero sí si vero sim waar"
_NO = "false no n 0 0.0 off f - n/a falsch nein faux non falso não nee onwaar"
_ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(["", *_NO.split()], False)
# `html.unescape` alone also takes entities without their semicolon, and so turns "R&notes" into "R¬es".
_ENTITY = re.compile(r"&#?\w{1,31};")
_HTML = re.compile(r"<br\s?/?>|<p>|</(p|div|span|a|b|i|u|em|strong|li|h[1-6]|td|font|body|html)>", re.IGNORECASE)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_PLAIN_LINK = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)+([/?#][!-~]*)?")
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
    """A web address, with its scheme added or mended; empty if the text is none."""
    text = text.replace("&amp;", "&")
    if not _PLAIN_LINK.fullmatch(text):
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
    answer = text.casefold()
    if answer in _ANSWERS or answer == field.replace("_", " "):
        return _ANSWERS.get(answer, True)
    raise BadValue(_("%(field)s should be yes or no, not %(text)s.") % {"field": field, "text": quoted(text)})


@lru_cache(maxsize=4096)
def items(text: str) -> tuple[str, ...]:
    """The parts of a list, each once."""
    parts = (part.strip(" \"'") for part in re.split(r"[,;|\n]", decode_entities(text).strip("[]")))
    return tuple({part.casefold(): " ".join(part.split()) for part in parts if part.strip()}.values())
