"""A turn's frames as Markdown alone, for clients that draw no cards."""

from collections.abc import AsyncGenerator, AsyncIterator
from datetime import datetime
from typing import Any

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from chat.api.endpoint import Refusal
from chat.frames import Card, Frame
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
            rows += [_card_line(card) for card in frame["cards"]]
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
    when = format_date(datetime.fromisoformat(event["start"]), "D j M Y" if event["all_day"] else "D j M Y, H:i")
    if event["all_day"] and event["end"] not in (None, event["start"]):
        when += format_date(datetime.fromisoformat(event["end"]), " – D j M Y")
    place = ", ".join(filter(None, [event["venue"], event["locality"]]))
    marks = {
        _("online"): event["attendance"] != "in_person",
        _("free"): event["price"]["kind"] == "free",
        _("sold out"): event["sold_out"],
        _("postponed"): event["status"] == "postponed",
        _("cancelled"): event["status"] == "cancelled",
    }
    facts = [when, escape(place), *(mark for mark, applies in marks.items() if applies)]
    return f"- {link(event['title'], event['url'])}: {' · '.join(filter(None, facts))}"


def _card_line(card: Card) -> str:
    title = link(card["title"], card["url"]) if card.get("url") else escape(card["title"])
    return f"- {title}: {escape(card['subtitle'])}" if card.get("subtitle") else f"- {title}"
