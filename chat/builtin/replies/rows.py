"""A row in words, for the assistant's replies and for clients that draw no cards."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from chat.builtin.replies.voice import Voice
from chat.core.markdown import escape, link
from events.domain.wording import describe_money, describe_span
from events.span import Span

Row = Mapping[str, Any]


def line(row: Row, voice: Voice) -> str:
    """Only `title` and `start` are certain, since the row may be a REST tool's."""
    kilometres = round(row.get("distance_km") or 0)
    distance = voice.say("row.away", km=voice.number(kilometres)) if kilometres else ""
    flags = [voice.say("row.over")] if is_over(row, voice) else marks(row, voice)
    facts = [when(row, voice), where(row, voice), price(row, voice), distance, *(f"**{flag}**" for flag in flags)]
    title = link(row["title"], row["url"]) if row.get("url") else escape(row["title"])
    return f"{title}: {' · '.join(filter(None, facts))}"


def when(row: Row, voice: Voice, *, only_the_end: bool = False) -> str:
    """By the clock where the event is, or by the visitor's if it is only online."""
    start, end = (_moment(row.get(name)) for name in ("start", "end"))
    is_moved = row.get("attendance") == "online" and isinstance(start, datetime) and bool(start.tzinfo)
    if is_moved:
        start, end = (
            each.astimezone(voice.now.tzinfo) if isinstance(each, datetime) else each for each in (start, end)
        )
    first, last = (_parts(each) for each in ((end, None) if only_the_end else (start, end)))
    text = describe_span(Span(*first, *last), voice.language.code)
    return voice.say("row.your_time", when=text) if is_moved else text


def _moment(text: str | None) -> date | None:
    return (datetime if "T" in text else date).fromisoformat(text) if text else None


def _parts(moment: date | None) -> tuple[Any, Any]:
    return (moment.date(), moment.time()) if isinstance(moment, datetime) else (moment, None)


def is_over(row: Row, voice: Voice) -> bool:
    end = _moment(row.get("end"))
    return isinstance(end, datetime) and bool(end.tzinfo) and end <= voice.now


def where(row: Row, voice: Voice) -> str:
    online = voice.say("conditions.online")
    if row.get("attendance") == "online":
        return online
    town = escape(row.get("locality") or "") or voice.country_name(row.get("country"))
    place = ", ".join(filter(None, [escape(row.get("venue") or ""), town]))
    return voice.joined([*filter(None, [place, online if row.get("attendance") == "both" else ""])])


def price(row: Row, voice: Voice) -> str:
    """Empty if there is no amount to give."""
    info = row.get("price") or {}
    if info.get("kind") == "free":
        return voice.say("row.free")
    amounts = [amount for amount in dict.fromkeys([info.get("min"), info.get("max")]) if amount is not None]
    text = "–".join(describe_money(amount, info.get("currency"), voice.language.code) for amount in amounts)
    return voice.say("conditions.up_to", amount=text) if text and info.get("min") is None else text


def marks(row: Row, voice: Voice) -> list[str]:
    names = [row.get("status"), "sold_out" if row.get("sold_out") else None]
    return [voice.say(f"row.{name}") for name in names if name in ("cancelled", "postponed", "sold_out")]
