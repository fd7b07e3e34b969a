"""An event in the terms of schema.org, as JSON-LD."""

from typing import Any

import orjson
from django.utils.safestring import SafeString

from events.domain.prices import currency_of
from events.models import Attendance, Event, Occurrence, Price, Status, Venue

SCHEMA = "https://schema.org/"
STATUSES = {
    Status.SCHEDULED.value: "EventScheduled",
    Status.POSTPONED.value: "EventPostponed",
    Status.CANCELLED.value: "EventCancelled",
}
MODES = {Attendance.IN_PERSON.value: "Offline", Attendance.ONLINE.value: "Online", Attendance.BOTH.value: "Mixed"}

Thing = dict[str, Any]


def json_ld(date: Occurrence, *, url: str, description: str, images: list[str], tags: list[str]) -> SafeString:
    """For the inside of a script element, which no text in it can end."""
    event, organiser = date.event, date.event.organiser
    end = date.span.end(event.zone)
    places = [
        event.attendance != Attendance.ONLINE and _place(event, date.shown_venue),
        event.attendance != Attendance.IN_PERSON and _thing("VirtualLocation", url=event.url or url),
    ]
    found = list(filter(None, places))
    has_ages = event.age_min is not None or event.age_max is not None
    data = _thing(
        "Event",
        name=date.shown_title,
        url=url,
        sameAs=event.url,
        description=description,
        image=images,
        startDate=date.span.start(event.zone).isoformat(),
        endDate=end and end.isoformat(),
        eventStatus=SCHEMA + STATUSES[date.shown_status],
        eventAttendanceMode=f"{SCHEMA}{MODES[event.attendance]}EventAttendanceMode",
        location=found[0] if len(found) == 1 else found,
        organizer=organiser
        and _thing(
            "Organization", name=organiser.name, url=organiser.url, email=organiser.email, telephone=organiser.phone
        ),
        offers=_offer(event),
        isAccessibleForFree=None if event.price == Price.UNKNOWN else event.price == Price.FREE,
        keywords=tags,
        inLanguage=event.languages,
        typicalAgeRange=f"{event.age_min or 0}-{'' if event.age_max is None else event.age_max}" if has_ages else None,
    )
    text = orjson.dumps({"@context": SCHEMA.rstrip("/"), **data}, default=float).decode()
    return SafeString(text.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026"))


def _place(event: Event, venue: Venue | None) -> Thing | None:
    venue = venue or Venue()
    address = _thing(
        "PostalAddress",
        streetAddress=venue.street,
        postalCode=venue.postcode,
        addressLocality=venue.city or event.city,
        addressRegion=venue.region or event.region,
        addressCountry=venue.country or event.country,
    )
    geo = _thing("GeoCoordinates", latitude=venue.latitude, longitude=venue.longitude)
    return _thing("Place", name=venue.name or event.place_note, address=address, geo=geo) or None


def _offer(event: Event) -> Thing:
    lowest, highest = (0, 0) if event.price == Price.FREE else (event.price_min, event.price_max)
    is_a_range = highest is not None and highest != lowest
    is_on_sale = bool(event.booking_url) or lowest is not None
    return _thing(
        "AggregateOffer" if is_a_range else "Offer",
        price=lowest,
        lowPrice=lowest if is_a_range else None,
        highPrice=highest if is_a_range else None,
        priceCurrency=currency_of(event),
        description=event.price_note,
        url=event.booking_url,
        availability=f"{SCHEMA}SoldOut" if event.sold_out else f"{SCHEMA}InStock" if is_on_sale else None,
    )


def _thing(kind: str, **properties: object) -> Thing:
    """Without the empty properties; itself empty if none is left."""
    known = {name: value for name, value in properties.items() if value not in (None, "", [], {})}
    return {"@type": kind, **known} if known else {}
