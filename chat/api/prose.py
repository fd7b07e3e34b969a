"""A turn's frames as Markdown alone, for clients that draw no cards."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator

from django.utils.translation import gettext as _

from chat.api.endpoint import Refusal
from chat.builtin.replies import rows
from chat.builtin.replies.voice import Voice
from chat.core.frames import Card, Events, Frame
from chat.core.markdown import PARAGRAPH, escape, link


async def as_prose(frames: AsyncIterator[Frame], voice: Voice, *, words_only: bool = False) -> AsyncGenerator[str]:
    """The reply's words as they come, and then whatever the page would show beside them."""
    rows_named: int | None = None
    searches: list[Events] = []
    cards: list[Card] = []
    choices: list[str] = []
    notices: list[str] = []
    async for frame in frames:
        if frame["type"] == "token":
            rows_named = frame.get("rows_named")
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
    listed = "\n".join(map(_card_line, cards))
    unsaid = [text for search in searches for text in _unsaid(search, rows_named, voice)]
    paragraphs = [*unsaid, listed, offer, *notices]
    if not words_only and any(paragraphs):
        yield PARAGRAPH + PARAGRAPH.join(filter(None, paragraphs))


def _unsaid(search: Events, rows_named: int | None, voice: Voice) -> Iterator[str]:
    if parts := [voice.quoted(part) for part in search.get("ignored", ())]:
        yield voice.say("listing.ignored", parts=voice.joined(parts))
    if "relaxed" in search and rows_named is None:
        yield f"*{escape(search['relaxed']['message'])}*"
    if rest := search["events"][rows_named:]:
        yield voice.say("listing.also") if rows_named else ""
        yield "\n".join(f"- {rows.line(row, voice)}" for row in rest)


def _card_line(card: Card) -> str:
    title = link(card["title"], card["url"]) if card.get("url") else escape(card["title"])
    return f"- {title}: {escape(card['subtitle'])}" if card.get("subtitle") else f"- {title}"
