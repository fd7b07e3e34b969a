"""Whether an event goes ahead, and who may see it. A word about either that we do not know never publishes."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from events.importing import words
from events.importing.cells.moments import read_moment
from events.importing.cells.text import answer, quoted, yes
from events.importing.errors import BadValue
from events.importing.fields import plain
from events.importing.record import Cells
from events.models import Status

PRIVACY_FIELDS = frozenset({"visibility", "public", "private", "status"})
STATE_FIELDS = frozenset({"status", "cancelled", "postponed", "published", "draft", "sold_out"})
BLANK = "(blank)"
"""Stands for an empty cell in a column of ticks."""

HIDDEN = frozenset({"private", "draft"})
NEWS: dict[str, dict[str, Any]] = {
    "sold_out": {"sold_out": True},
    "postponed": {"status": Status.POSTPONED.value},
    "cancelled": {"status": Status.CANCELLED.value},
}
MARKS = ":;,/|!*()[]{}【】（）：，！❌🚫⛔–—-"
PUNCTUATION = re.compile(rf"[{re.escape(MARKS)}](?<!\w-(?=\w))")  # But not the hyphen within a word.


def is_private(cells: Cells, warn: Callable[[str], None]) -> bool:
    for field in ("visibility", "public", "private"):
        if field in cells and not (is_shown := shows(cells[field], field)):
            if is_shown is None:
                message = _("It is not clear whether %s means public, so the row was left out as private.")
                warn(message % quoted(cells[field]))
            return True
    return "private" in meanings(cells.get("status", "")[:200])


def read_state(cells: Cells, warn: Callable[[str], None]) -> dict[str, Any]:
    state: dict[str, Any] = {}
    said = meanings(cells.get("status", "")[:200])
    for meaning, news in NEWS.items():
        if meaning in said or (meaning in cells and yes(_without_reason(cells[meaning]), meaning)):
            state |= news
    if "draft" in said:
        state["published"] = False
    elif "unknown" in said:
        warn(_("The status %s is not known, so the event is a draft.") % quoted(cells["status"]))
        state["published"] = False
    for field in ("published", "draft"):
        if field in cells and not (is_shown := shows(cells[field], field)):
            if is_shown is None:
                warn(_("It is not clear whether %s means published, so the event is a draft.") % quoted(cells[field]))
            state["published"] = False
    return state


def _without_reason(text: str) -> str:
    """Such as that of "Yes - illness"."""
    return PUNCTUATION.split(text)[0].strip() if answer(text) is None and text[0].isalpha() else text


def shows(text: str, field: str) -> bool | None:
    """Whether this cell of a visibility column lets visitors see the event. None if we cannot tell."""
    if text == BLANK:
        return False
    said = meanings(text[:200])
    if field == "visibility":  # Outlook writes 0 for normal, and a yes or no here could mean either.
        return True if said <= {"public"} or text == "0" else False if said & HIDDEN else None
    if (given := answer(text, field)) is not None:
        return given == (field in ("public", "published"))
    if said & HIDDEN or said == {"public"}:
        return not said & HIDDEN
    if field == "published":  # Many programs give the day on which it was, or will be.
        for is_day_first in (lambda: True, lambda: False):
            with suppress(BadValue):
                return read_moment(text, is_day_first).toordinal() <= timezone.localdate().toordinal() + 1 or None
    return None


@lru_cache(maxsize=1024)
def meanings(text: str) -> frozenset[str]:
    """The lists under `status` in `words` that the text's parts are in, and "unknown" if a part is in none."""
    if not text.strip("-–— "):
        return frozenset()
    if (whole := meaning_of(text)) or not plain(text):
        is_doubted = "?" in text and whole in ("public", "scheduled")
        return frozenset({whole if whole and not is_doubted else "unknown"})
    found = {meaning_of(part) or "unknown" for part in PUNCTUATION.split(text) if plain(part)}
    # Whatever follows "Cancelled" is its reason, unless it is a word for private.
    if news := re.match(
        rf"{words.pattern('status', 'cancelled')}\b|{words.pattern('status', 'postponed')}\b", words.folded(text)
    ):
        found |= {meaning_of(news[0]), *(HIDDEN & set(map(meaning_of, text.split())))}
    return frozenset(found - {"unknown"} if found & NEWS.keys() else found)


@lru_cache(maxsize=16_384)
def meaning_of(text: str) -> str:
    if news := _news_pattern().fullmatch(words.folded(text)):
        text = news[1]
    return _meanings_of_words().get(plain(text).removeprefix("event"), "")


@cache
def _news_pattern() -> re.Pattern[str]:
    """Such as "now cancelled" or "postponed due to snow"."""
    before, cancelled, postponed, reason = (
        words.pattern("status", key) for key in ("news", "cancelled", "postponed", "reason")
    )
    return re.compile(rf"(?:{before} )*({cancelled}|{postponed})(?: event| {reason}(?: [\w' ]+)?)?")


@cache
def _meanings_of_words() -> dict[str, str]:
    kinds = ("scheduled", "public", *NEWS, *sorted(HIDDEN))
    return {plain(phrase): kind for kind in kinds for phrase in words.phrases("status", kind)}
