"""Draw rows as cards."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any, cast
from urllib.parse import urljoin

from pydantic import TypeAdapter, ValidationError

from chat.core.frames import Card, Frame
from chat.models.rest import RestTool
from chat.tools.rest.rows import pick
from events.domain.descriptions import summary
from events.search import EventRow

# A row that has these fields as our own API writes them gets them on its card.
EVENT_FIELDS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(EventRow.__annotations__[name])
    for name in (
        "id",
        "locality",
        "country",
        "time_zone",
        "status",
        "tags",
        "more_dates",
        "attendance",
        "price",
        "sold_out",
    )
}


def frames_for(tool: RestTool, rows: list[Any], total: int) -> list[Frame]:
    """Events if every row has a start, otherwise plain cards. A row with no title has no card."""
    cards = [(card, row) for row in rows if (card := _card(tool, row))]
    if not cards:
        return []
    starts = [_moment(pick(tool.card_start, row)) for _card, row in cards]
    if not all(starts):
        return [{"type": "cards", "cards": [card for card, _row in cards]}]
    events = [_event(card, row, start) for (card, row), start in zip(cards, starts, strict=True)]
    return [{"type": "events", "total": total, "events": events, "external": True}]


def _card(tool: RestTool, row: Any) -> Card | None:
    card = {
        "title": _text(pick(tool.card_title, row)),
        "subtitle": _text(pick(tool.card_subtitle, row)),
        "text": _text(pick(tool.card_text, row)),
        "url": _address(pick(tool.card_url, row), tool.api.base_url),
        "image": _address(pick(tool.card_image, row), tool.api.base_url),
    }
    return cast(Card, {name: value for name, value in card.items() if value}) if card["title"] else None


def _event(card: Card, row: Any, start: str) -> dict[str, Any]:
    event = {
        "title": card["title"],
        "summary": card.get("text", ""),
        "start": start,
        "end": _moment(pick("end", row)) or None,
        "all_day": "T" not in start,
        "venue": card.get("subtitle"),
        "url": card.get("url"),
        "images": [{"url": card["image"], "alt": card["title"]}] if "image" in card else [],
    }
    for name in EVENT_FIELDS.keys() & (row if isinstance(row, dict) else ()):
        with suppress(ValidationError):
            event[name] = EVENT_FIELDS[name].validate_python(row[name], strict=True)
    if not re.fullmatch("[A-Z]{3}", pick("price.currency", event) or "XXX"):  # A browser formats no other.
        del event["price"]
    return event


def _text(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join(filter(None, map(_text, value)))
    return summary(str(value)) if type(value) in (str, int, float) else ""


def _address(value: object, base_url: str) -> str:
    if isinstance(value, str) and re.match(r"https?://|/", value, re.IGNORECASE):
        with suppress(ValueError):
            return urljoin(base_url, value)
    return ""


def _moment(value: object) -> str:
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):
            return (datetime if len(value) > len("2030-01-01") else date).fromisoformat(value).isoformat()
    return ""
