"""A turn's frames as Markdown alone, for clients that draw no cards."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from datetime import datetime
from typing import Any

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from chat.api.endpoint import Refusal
from chat.core.frames import Card, Events, Frame
from chat.core.markdown import PARAGRAPH, escape, link


async def as_prose(frames: AsyncIterator[Frame], *, words_only: bool = False) -> AsyncGenerator[str]:
    """The reply's words as they come, and then whatever the page would show beside them."""
    words: list[str] = []
    searches: list[Events] = []
    cards: list[Card] = []
    choices: list[str] = []
    notices: list[str] = []
    async for frame in frames:
        if frame["type"] == "token":
            words.append(frame["text"])
            yield frame["text"]
        elif frame["type"] == "events":
            searches = [*searches, frame] if frame.get("parallel") else [frame]
        elif frame["type"] == "cards":
            cards += frame["cards"]
        elif frame["type"] == "quick_replies":
            choices = [f"“{escape(reply)}”" for reply in frame["replies"]]
        elif frame["type"] == "notice":
            notices.append(f"*{escape(frame['message'])}*")
        elif frame["type"] == "error":
            raise Refusal.of_failed_turn(frame["code"], frame["message"])
    offer = _("You can say: %(replies)s") % {"replies": ", ".join(choices)} if choices else ""
    said = "".join(words)
    listed = "\n".join(_line(card["title"], card.get("url"), escape(card.get("subtitle", ""))) for card in cards)
    paragraphs = [*(text for search in searches for text in _still_to_say(search, said)), listed, offer, *notices]
    if not words_only and any(paragraphs):
        yield PARAGRAPH + PARAGRAPH.join(filter(None, paragraphs))


def _still_to_say(search: Events, said: str) -> Iterator[str]:
    """The built-in assistant says itself what was widened, and lists the first few events as we do."""
    if "relaxed" in search and (widened := escape(search["relaxed"]["message"])) not in said:
        yield f"*{widened}*"
    lines = []
    for event in search["events"]:
        if event.get("url") and (named := f"{link(event['title'], event['url'])}: ") in said:
            said = said.replace(named, "", 1)  # Another row may be another date of the same event.
        else:
            lines.append(_event_line(event))
    if 0 < len(lines) < len(search["events"]):
        yield _("Also:")
    yield "\n".join(lines)


def _event_line(event: dict[str, Any]) -> str:
    all_day = "T" not in event["start"]
    when = format_date(datetime.fromisoformat(event["start"]), "D j M Y" if all_day else "D j M Y, H:i")
    if all_day and event.get("end") not in (None, event["start"]):
        when += format_date(datetime.fromisoformat(event["end"]), " – D j M Y")
    place = ", ".join(filter(None, [event.get("venue"), event.get("locality")]))
    marks = {
        _("online"): event.get("attendance") in ("online", "both"),
        _("free"): event.get("price", {}).get("kind") == "free",
        _("sold out"): event.get("sold_out"),
        _("postponed"): event.get("status") == "postponed",
        _("cancelled"): event.get("status") == "cancelled",
    }
    facts = [when, escape(place), *(mark for mark, applies in marks.items() if applies)]
    return _line(event["title"], event.get("url"), " · ".join(filter(None, facts)))


def _line(title: str, url: str | None, facts: str) -> str:
    return f"- {link(title, url) if url else escape(title)}" + (f": {facts}" if facts else "")
