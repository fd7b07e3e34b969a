"""Search rows, ready to show."""

from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext as _

from events import places
from events.domain.dates import page_path
from events.domain.enrichment import enrich
from events.domain.prices import PriceInfo
from events.domain.wording import describe_price, describe_span
from events.search import EventRow, SearchQuery
from events.search.query import CONDITIONS
from events.span import Span, zone_named

# With one of these, a row may be for another date than the one that its event's page opens on.
_DATE_CONDITIONS = {
    *CONDITIONS["dates"],
    *CONDITIONS["hours"],
    *CONDITIONS["place"],
    "step_free",
    "each_date",
    "include_cancelled",
} - {"sort"}


def cards(rows: list[EventRow], query: SearchQuery) -> list[dict[str, Any]]:
    images = {each["id"]: each["images"] for each in enrich([row["id"] for row in rows], "")}
    names_the_date = not _DATE_CONDITIONS.isdisjoint(query.model_fields_set)
    return [
        {
            **row,
            "url": page_path(row["id"], row["occurrence_id"] if names_the_date else None),
            "picture": next((image["thumbnail"] for image in images[row["id"]]), ""),
            "day": date.fromisoformat(row["start"][:10]),
            "when": _when(row),
            "where": _where(row),
            "cost": _cost(row["price"]),
        }
        for row in rows
        if row["id"] in images  # It may have been withdrawn a moment ago.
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
    country = places.country_name(row["country"]) if row["country"] and not is_plain_enough else None
    place = ", ".join(dict.fromkeys(filter(None, [row["venue"], row["locality"], country])))
    return " · ".join(filter(None, [place, _("Also online") if row["attendance"] == "both" else None]))


def _cost(price: PriceInfo) -> str:
    return describe_price(price["kind"], price["min"], price["max"], price["currency"])
