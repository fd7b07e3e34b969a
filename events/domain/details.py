"""Everything public about one event."""

from datetime import datetime
from decimal import Decimal
from typing import Any, cast

from typing_extensions import TypedDict

from events.domain.dates import dates_of, going_ahead, page_path
from events.domain.descriptions import plain_text, summary
from events.domain.enrichment import Image, enrich
from events.domain.prices import PriceInfo, currency_of
from events.models import Event, Occurrence, Venue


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
    ahead, asked, shown = dates_of(event, occurrence_id, now)
    if occurrence_id is not None and not asked:
        return None
    page_url = base_url + page_path(id, occurrence_id)
    has_own_link = links[0]["url"] != base_url + page_path(id)
    ahead_ids = {date.id for date in ahead}
    organiser = event.organiser
    return {
        "id": event.id,
        "uid": str(event.uid),
        "updated": event.updated_at.isoformat(),
        **_when(event, shown),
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
        "tags": sorted(event.tags.values_list("name", flat=True), key=str.casefold),
        "languages": event.languages,
        "age_min": event.age_min,
        "age_max": event.age_max,
        "url": links[0]["url"] if has_own_link else page_url,
        "page_url": page_url,
        "images": links[0]["images"],
        "more_dates": sum(date != shown for date in going_ahead(ahead)),
        "dates": [
            {**_when(event, date), "ended": date.id not in ahead_ids}
            for date in event.occurrences.filter(skipped=False).select_related("venue")
        ],
    }


def _when(event: Event, occurrence: Occurrence | None) -> When:
    venue = occurrence.shown_venue if occurrence else event.venue
    end = occurrence.span.end(event.zone) if occurrence else None
    return {
        "occurrence_id": occurrence.id if occurrence else None,
        "title": occurrence.shown_title if occurrence else event.title,
        "start": occurrence.span.start(event.zone).isoformat() if occurrence else None,
        "end": end.isoformat() if end else None,
        "all_day": bool(occurrence and occurrence.span.all_day),
        "status": occurrence.shown_status if occurrence else event.status,
        "venue": venue.name if venue else None,
        "locality": event.town_at(venue).city or None,
        "country": event.town_at(venue).country or None,
        "address": _address(event, venue),
        "step_free": event.step_free_at(venue),
        "note": (occurrence and occurrence.note) or None,
    }


def _address(event: Event, venue: Venue | None) -> Address:
    venue = venue or Venue()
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
