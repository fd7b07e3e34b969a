"""What a model reads of the event tools. A small local model has room for about 10,000 characters in all."""

from collections import Counter
from typing import Any

from chat.tools.shortening import shortened

Row = dict[str, Any]

DESCRIBED_ROWS = 3
"""The first rows, of which a reply mostly speaks, have their link, summary and tags."""
REMEMBERED_ROWS = 10
MAX_SUMMARY_LENGTH = 100
MAX_TAGS = 4
BOUNDS = {"maxLength", "maxItems", "minimum", "maximum", "exclusiveMinimum"}
SELF_EXPLAINING = {"venue", "organiser", "age", "weekdays", "not_places", "not_dates", "free", "limit", "offset"}
USUAL = {"status": "scheduled", "attendance": "in_person"}
FLAGS = ("status", "attendance", "sold_out", "step_free", "featured", "distance_km")
NOT_FOR_A_MODEL = {"uid", "updated", "images", "summary", "page_url"}


def without_bounds(schema: Row, name: str = "") -> Row:
    """No sensible call comes near them, and one that does is told. Nor are plain names described."""
    needless = BOUNDS | {"description"} if name in SELF_EXPLAINING else BOUNDS
    return {
        key: without_bounds(value, key) if isinstance(value, dict) else value
        for key, value in schema.items()
        if key not in needless and (key, value) != ("default", False)
    }


def search_brief(result: Row) -> Row:
    rows = _named(result["events"])
    for place, (row, event) in enumerate(zip(rows, result["events"], strict=True)):
        row |= {"venue": event["venue"], "price": _price(event["price"]), **{name: event.get(name) for name in FLAGS}}
        if place < DESCRIBED_ROWS:
            row |= {
                "end": event["end"] and _when(event, "end"),
                "summary": shortened(event["summary"], MAX_SUMMARY_LENGTH, 0),
                "tags": event["tags"][:MAX_TAGS],
                "country": event["country"],
                "more_dates": event["more_dates"],
                "url": event["url"],
            }
    return result | {"events": [_stated(row) for row in rows]}


def search_gist(result: Row) -> Row:
    kept: Row = {name: result[name] for name in ("total", "relaxed") if name in result}
    rows = _named(result["events"][:REMEMBERED_ROWS])
    return kept | {"columns": list(rows[0]), "rows": [list(row.values()) for row in rows]} if rows else kept


def details_brief(event: Row) -> Row:
    """Each date says only how it differs from the one described."""
    dates = [
        {name: value for name, value in date.items() if name == "start" or value != event.get(name, False)}
        for date in event["dates"]
    ]
    kept = {name: value for name, value in event.items() if name not in NOT_FOR_A_MODEL}
    return _stated(
        kept
        | {"description": event["description"] or event["summary"], "price": _price(event["price"]), "dates": dates}
    )


def details_gist(event: Row) -> Row:
    kept = {name: event.get(name) for name in ("id", "title", "start", "status", "venue", "locality", "url")}
    return _stated(kept | {"price": _price(event["price"])})


def _named(events: list[Row]) -> list[Row]:
    """Enough to tell the rows apart, and to ask for the details of one."""
    rows_of = Counter(event["id"] for event in events)
    return [
        {
            "id": event["id"],
            "occurrence_id": event["occurrence_id"] if event["more_dates"] or rows_of[event["id"]] > 1 else None,
            "title": event["title"],
            "start": _when(event, "start"),
            "locality": event["locality"],
        }
        for event in events
    ]


def _when(event: Row, edge: str) -> str:
    """At a venue, the local clock is all that a visitor needs."""
    moment: str = event[edge]
    return moment[: len("2030-01-01T18:00")] if event["attendance"] == "in_person" else moment


def _price(price: Row) -> str:
    amounts = dict.fromkeys(f"{amount:.2f}".removesuffix(".00") for amount in (price["min"], price["max"]) if amount)
    if price["kind"] == "paid" and price["min"] == 0:
        amounts = {"0": None} | amounts
    words = ["-".join(amounts), price["currency"]] if amounts else [price["kind"]]
    return " ".join(filter(None, [*words, price["note"] and f"({price['note']})"]))


def _stated(row: Row) -> Row:
    """Without what is empty or as usual. That a place has steps is worth saying."""
    return {
        name: _stated(value) if isinstance(value, dict) else value
        for name, value in row.items()
        if (value and value != USUAL.get(name)) or (name == "step_free" and value is False)
    }
