"""Everything public about one event."""

from datetime import datetime
from decimal import Decimal
from typing import Any, cast

from django.utils import timezone
from typing_extensions import TypedDict

from events.domain.descriptions import plain_text, summary
from events.domain.enrichment import Image, enrich
from events.domain.prices import PriceInfo
from events.models import Event, Occurrence, Status, Venue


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


class EventDate(When):
    note: str | None
    ended: bool


class OrganiserInfo(TypedDict):
    name: str
    email: str | None
    phone: str | None
    url: str | None


class EventDetails(When):
    """The fields that it shares with a date are those of its next date, or else of its last."""

    id: int
    uid: str
    summary: str
    description: str
    time_zone: str
    address: Address
    place_note: str | None
    attendance: str
    price: PriceInfo
    sold_out: bool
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


def details(id: int, base_url: str, now: datetime | None = None) -> EventDetails | None:
    event = Event.objects.public().select_related("venue", "organiser").filter(id=id).first()
    if not event or not (links := enrich([id], base_url)):
        return None
    now = now or timezone.now()
    occurrences = list(event.occurrences.filter(skipped=False).select_related("venue"))
    ahead = [occurrence for occurrence in occurrences if occurrence.span.over_at(event.zone) > now]
    going_ahead = [occurrence for occurrence in ahead if occurrence.shown_status != Status.CANCELLED]
    nearest = next(iter(going_ahead or ahead or reversed(occurrences)), None)
    organiser = event.organiser
    return {
        "id": event.id,
        "uid": str(event.uid),
        **_when(event, nearest),
        "title": event.title,
        "summary": summary(plain_text(event.description)),
        "description": event.description,
        "time_zone": event.time_zone,
        "address": _address(event, nearest.shown_venue if nearest else event.venue),
        "place_note": event.place_note or None,
        "attendance": event.attendance,
        "price": {
            "kind": cast(Any, event.price),
            "min": _number(event.price_min),
            "max": _number(event.price_max),
            "currency": event.currency or None,
            "note": event.price_note or None,
        },
        "sold_out": event.sold_out,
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
        "url": links[0]["url"],
        "page_url": base_url + event.get_absolute_url(),
        "images": links[0]["images"],
        "more_dates": max(len(going_ahead) - 1, 0),
        "dates": [
            {**_when(event, date), "note": date.note or None, "ended": date.span.over_at(event.zone) <= now}
            for date in occurrences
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
        "locality": (venue and venue.city) or event.city or None,
        "country": (venue and venue.country) or event.country or None,
    }


def _address(event: Event, venue: Venue | None) -> Address:
    venue = venue or Venue()
    return {
        "street": venue.street or None,
        "postcode": venue.postcode or None,
        "region": venue.region or event.region or None,
        "latitude": venue.latitude,
        "longitude": venue.longitude,
        "access_notes": venue.access_notes or None,
    }


def _number(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)
