"""Search rows, ready to show."""

from datetime import date, datetime
from typing import Any, cast

from django.utils.translation import gettext as _

from events.domain.enrichment import enrich_rows
from events.domain.prices import PriceInfo
from events.domain.wording import describe_country, describe_price, describe_span
from events.search import EventRow
from events.span import Span, zone_named


def cards(rows: list[EventRow]) -> list[dict[str, Any]]:
    return [
        {
            **card,
            "picture": next((image["thumbnail"] for image in card["images"]), ""),
            "day": date.fromisoformat(card["start"][:10]),
            "when": _when(cast(EventRow, card)),
            "where": _where(cast(EventRow, card)),
            "cost": _cost(card["price"]),
        }
        for card in enrich_rows(rows, "", own_links=False)
    ]


def _when(row: EventRow) -> str:
    zone = zone_named(row["time_zone"])
    span = Span.between(_moment(row["start"]), _moment(row["end"]) if row["end"] else None, zone)
    if row["attendance"] == "online" and not span.all_day:  # No place tells whose clock is meant.
        return f"{describe_span(span)} {span.begins_at(zone).tzname()}"
    return describe_span(span)


def _moment(text: str) -> date:
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


def _where(row: EventRow) -> str:
    if row["attendance"] == "online":
        return _("Online")
    is_plain_enough = row["venue"] and row["locality"]
    country = describe_country(row["country"]) if row["country"] and not is_plain_enough else None
    place = ", ".join(dict.fromkeys(filter(None, [row["venue"], row["locality"], country])))
    return " · ".join(filter(None, [place, _("Also online") if row["attendance"] == "both" else None]))


def _cost(price: PriceInfo) -> str:
    return describe_price(price["kind"], price["min"], price["max"], price["currency"])
