"""A turn's frames as Markdown alone, for clients that draw no cards."""

from collections.abc import AsyncGenerator, AsyncIterator
from datetime import datetime
from typing import Any

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from chat.api.endpoint import Refusal
from chat.frames import Frame
from chat.markdown import escape, link
from chat.turn import PARAGRAPH


async def as_prose(frames: AsyncIterator[Frame], *, words_only: bool = False) -> AsyncGenerator[str]:
    """The reply's words as they come, and then whatever the page would show beside them."""
    rows: list[str] = []
    choices: list[str] = []
    notices: list[str] = []
    async for frame in frames:
        if frame["type"] == "token":
            yield frame["text"]
        elif frame["type"] == "events":
            rows = rows if frame.get("parallel") else []
            rows += [f"*{escape(frame['relaxed']['message'])}*\n"] if "relaxed" in frame else []
            rows += [_event_line(event) for event in frame["events"]]
        elif frame["type"] == "cards":
            rows += [_line(card["title"], card.get("url"), escape(card.get("subtitle", ""))) for card in frame["cards"]]
        elif frame["type"] == "quick_replies":
            choices = [f"“{escape(reply)}”" for reply in frame["replies"]]
        elif frame["type"] == "notice":
            notices.append(f"*{escape(frame['message'])}*")
        elif frame["type"] == "error":
            raise Refusal.of_failed_turn(frame["code"], frame["message"])
    offer = _("You can say: %(replies)s") % {"replies": ", ".join(choices)} if choices else ""
    if not words_only and (paragraphs := [text for text in ("\n".join(rows), offer, *notices) if text]):
        yield PARAGRAPH + PARAGRAPH.join(paragraphs)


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
