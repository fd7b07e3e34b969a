"""Everything public about one event."""

from datetime import datetime
from decimal import Decimal
from typing import Any, cast

from django.utils import timezone
from typing_extensions import TypedDict

from events.domain.dates import dates_among, going_ahead, page_path
from events.domain.descriptions import plain_text, summary
from events.domain.enrichment import Enrichment, Image, enrich
from events.domain.prices import PriceInfo, currency_of
from events.models import Event, Occurrence, Venue

_NOWHERE = Venue()


class Address(TypedDict):
    street: str | None
    postcode: str | None
    region: str | None
    latitude: float | None
    longitude: float | None
    access_notes: str | None


class When(TypedDict):
    occurrence_id: int | None
    title: str
    start: str | None
    end: str | None
    all_day: bool
    status: str
    venue: str | None
    locality: str | None
    country: str | None
    address: Address
    step_free: bool | None
    note: str | None


class EventDate(When):
    ended: bool


class OrganiserInfo(TypedDict):
    name: str
    email: str | None
    phone: str | None
    url: str | None


class EventDetails(When):
    """The fields that it shares with a date are those of the date asked for, or else of its next or last."""

    id: int
    uid: str
    updated: str
    summary: str
    description: str
    time_zone: str
    place_note: str | None
    attendance: str
    price: PriceInfo
    sold_out: bool
    featured: bool
    booking_url: str | None
    organiser: OrganiserInfo | None
    tags: list[str]
    languages: list[str]
    age_min: int | None
    age_max: int | None
    url: str
    page_url: str
    images: list[Image]
    more_dates: int
    dates: list[EventDate]


def details(
    id: int, base_url: str, now: datetime | None = None, occurrence_id: int | None = None, *, drafts: bool = False
) -> EventDetails | None:
    """None if there is no such public event, or it does not have the date asked for."""
    event = Event.objects.select_related("venue", "organiser").filter(id=id).first()
    if not event or not (links := enrich([id], base_url, drafts=drafts)):
        return None
    dates = list(event.occurrences.filter(skipped=False).select_related("venue"))
    if occurrence_id is not None and all(date.id != occurrence_id for date in dates):
        return None
    tags = list(event.tags.values_list("name", flat=True))
    return describe(event, dates, tags, links[0], base_url, now or timezone.now(), occurrence_id)


def describe(
    event: Event,
    dates: list[Occurrence],
    tags: list[str],
    links: Enrichment,
    base_url: str,
    now: datetime,
    occurrence_id: int | None = None,
) -> EventDetails:
    """From parts that have been read already, so that many events can share a few queries."""
    ahead, asked, shown = dates_among(event, dates, occurrence_id, now)
    whens = {date.id: _when(event, date) for date in dates}
    page_url = base_url + page_path(event.id, occurrence_id)
    has_own_link = links["url"] != base_url + page_path(event.id)
    ahead_ids = {date.id for date in ahead}
    organiser = event.organiser
    return {
        "id": event.id,
        "uid": str(event.uid),
        "updated": event.updated_at.isoformat(),
        **(whens[shown.id] if shown else _when(event, None)),
        "title": asked.shown_title if asked else event.title,
        "summary": summary(plain_text(event.description)),
        "description": event.description,
        "time_zone": event.time_zone,
        "place_note": event.place_note or None,
        "attendance": event.attendance,
        "price": {
            "kind": cast(Any, event.price),
            "min": _number(event.price_min),
            "max": _number(event.price_max),
            "currency": currency_of(event) or None,
            "note": event.price_note or None,
        },
        "sold_out": event.sold_out,
        "featured": event.featured,
        "booking_url": event.booking_url or None,
        "organiser": {
            "name": organiser.name,
            "email": organiser.email or None,
            "phone": organiser.phone or None,
            "url": organiser.url or None,
        }
        if organiser
        else None,
        "tags": sorted(tags, key=str.casefold),
        "languages": event.languages,
        "age_min": event.age_min,
        "age_max": event.age_max,
        "url": links["url"] if has_own_link else page_url,
        "page_url": page_url,
        "images": links["images"],
        "more_dates": sum(date != shown for date in going_ahead(ahead)),
        "dates": [{**when, "ended": id not in ahead_ids} for id, when in whens.items()],
    }


def _when(event: Event, occurrence: Occurrence | None) -> When:
    venue = occurrence.shown_venue if occurrence else event.venue
    town, span = event.town_at(venue), occurrence.span if occurrence else None
    end = span.end(event.zone) if span else None
    return {
        "occurrence_id": occurrence.id if occurrence else None,
        "title": occurrence.shown_title if occurrence else event.title,
        "start": span.start(event.zone).isoformat() if span else None,
        "end": end.isoformat() if end else None,
        "all_day": bool(span and span.all_day),
        "status": occurrence.shown_status if occurrence else event.status,
        "venue": venue.name if venue else None,
        "locality": town.city or None,
        "country": town.country or None,
        "address": _address(event, venue),
        "step_free": event.step_free_at(venue),
        "note": (occurrence and occurrence.note) or None,
    }


def _address(event: Event, venue: Venue | None) -> Address:
    venue = venue or _NOWHERE
    return {
        "street": venue.street or None,
        "postcode": venue.postcode or None,
        "region": venue.region or event.town_at(venue).region or None,
        "latitude": venue.latitude,
        "longitude": venue.longitude,
        "access_notes": venue.access_notes or None,
    }


def _number(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)
