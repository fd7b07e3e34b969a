"""The fields that a column can fill, and the names that they usually go by."""

import re
import unicodedata
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

KEEP, IGNORE = "keep", "ignore"
"""What a column can be mapped to besides a field: kept privately with the event, or not read at all."""


class Field(NamedTuple):
    label: "StrOrPromise"
    usual_names: str = ""
    """Best first. The field's own name comes before them all."""


FIELDS = {
    "title": Field(
        _("Title"), "subject, name, summary, event, what, whats on, titel, betreff, titre, objet, titulo, titolo"
    ),
    "description": Field(
        _("Description"), "details, desc, about, body, content, summary, blurb, beschreibung, descripcion, beschrijving"
    ),
    "start": Field(
        _("Start (date, or date and time)"),
        "start date, start date time, start local, starts, starts at, start at, dtstart, date, date time, "
        "date and time, begin, begins, begin date, date start, date from, from date, when, beginnt am, beginn, datum, "
        "date de debut, debut, fecha, data, from, day",
    ),
    "start_time": Field(_("Start time"), "time, time start, begin time, beginnt um, uhrzeit, heure, hora, times"),
    "end": Field(
        _("End (date, or date and time)"),
        "end date, end date time, end local, ends, ends at, end at, dtend, finish, finishes, finish date, "
        "date end, date to, to date, until, endet am, ende, date de fin, fin, to",
    ),
    "end_time": Field(_("End time"), "finish time, time end, endet um"),
    "duration": Field(_("Duration"), "duration minutes, length"),
    "all_day": Field(_("All day (yes or no)"), "all day event, is all day, ganztagiges ereignis"),
    "time_zone": Field(_("Time zone"), "tz, tzid, start time zone"),
    "rule": Field(_("Recurrence rule (RRULE)"), "rrule, recurrence rule"),
    "venue": Field(_("Venue"), "venue name, location name, place name, veranstaltungsort"),
    "location": Field(_("Place, all in one"), "where, place, ort, lieu, lugar, locatie"),
    "street": Field(_("Street address"), "street address, address, address 1, address line 1, adresse, strasse"),
    "postcode": Field(_("Postcode"), "postal code, zip, zip code, plz"),
    "city": Field(_("City"), "town, locality, town city, city town, stadt, ville, ciudad, plaats"),
    "region": Field(_("Region or state"), "state, province, state province, state or province, county"),
    "country": Field(_("Country"), "country code, land, pays, pais"),
    "latitude": Field(_("Latitude"), "lat"),
    "longitude": Field(_("Longitude"), "lon, lng, long"),
    "access_notes": Field(_("Access notes"), "accessibility"),
    "place_note": Field(_("Place, in words"), "room"),
    "attendance": Field(_("In person, online or both"), "attendance mode"),
    "online": Field(_("Online (yes or no)"), "is online, virtual"),
    "tags": Field(_("Tags"), "tag, topic, topics, category, categories, keywords, genre, kategorie, kategorien"),
    "url": Field(_("Link"), "link, website, web, webpage, homepage, more info"),
    "image": Field(_("Picture address"), "image url, images, picture, pictures, picture url, photo, featured image"),
    "image_alt": Field(_("Picture's alt text"), "alt, alt text"),
    "price": Field(_("Price"), "cost, fee, admission, ticket price, preis, prix, precio"),
    "free": Field(_("Free (yes or no)"), "is free"),
    "price_min": Field(_("Lowest price"), "min price, price from"),
    "price_max": Field(_("Highest price"), "max price, price to"),
    "currency": Field(_("Currency"), "price currency, currency code"),
    "price_note": Field(_("Price note")),
    "booking_url": Field(_("Booking link"), "booking link, ticket url, tickets url, ticket link, registration url"),
    "sold_out": Field(_("Sold out (yes or no)")),
    "organiser": Field(_("Organiser"), "organizer, organiser name, organizer name, host, veranstalter"),
    "organiser_email": Field(_("Organiser's public email"), "organizer email"),
    "organiser_phone": Field(_("Organiser's public phone"), "organizer phone"),
    "organiser_url": Field(_("Organiser's website"), "organizer url, organiser website, organizer website"),
    "organiser_time_zone": Field(_("Organiser's time zone")),
    "languages": Field(_("Languages"), "language, locales, locale, lang"),
    "ages": Field(_("Age range"), "age, age range"),
    "age_min": Field(_("Youngest age"), "min age, minimum age"),
    "age_max": Field(_("Oldest age"), "max age, maximum age"),
    "status": Field(_("Status")),
    "cancelled": Field(_("Cancelled (yes or no)"), "canceled, is cancelled, is canceled"),
    "published": Field(_("Published (yes or no)"), "is published, publish"),
    "draft": Field(_("Draft (yes or no)"), "is draft"),
    "private": Field(_("Private (yes or no)"), "is private, privat, prive, privado, privato, confidential"),
    "visibility": Field(_("Visibility (public or private)"), "sensitivity, privacy, vertraulichkeit"),
    "id": Field(_("Id in the source"), "identifier, external id, source id, guid, uuid"),
    "uid": Field(_("Id from an export")),
    "dates": Field(_("Dates, from an export")),
    "extra": Field(_("Private columns, from an export")),
    "updated": Field(_("Last change, from an export")),
}
EXPORT_FIELDS = frozenset({"uid", "updated", "dates", "extra"})
_ADDRESS_FIELDS = ("street", "postcode", "city", "region", "country", "latitude", "longitude")
_PLACE = {"venue", "location", *_ADDRESS_FIELDS}
_PRICE = {"price", "free", "price_min", "price_max"}
_FED_BY = {
    "place": _PLACE,
    "place_note": {"venue", "location", "city"},
    "time_zone": _PLACE,
    "attendance": {"online", "venue", "location", "city"},
    "pictures": {"image"},
    "status": {"cancelled"},
    "published": {"draft", "status"},
    "sold_out": {"status"},
    **dict.fromkeys(("price", "price_min", "price_max", "currency", "price_note"), _PRICE),
    "age_min": {"ages"},
    "age_max": {"ages"},
}


def parts_fed_by(fields: frozenset[str]) -> frozenset[str]:
    """The details and parts of an event that a table with these fields has a say in."""
    return fields | {"dates", "extra"} | {part for part, feeders in _FED_BY.items() if feeders & fields}


def plain(name: str) -> str:
    """A column's name without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name.casefold()))


_NAMES = {key: [plain(name) for name in (key, *field.usual_names.split(",")) if name] for key, field in FIELDS.items()}


def recognise(columns: list[str]) -> dict[int, str]:
    """The field of each column that has a usual name. Of several columns for one field, the best name gets it."""
    spellings = [_spellings(column) for column in columns]
    claims = sorted(
        (distance, names.index(spelling), position, field)
        for position, options in enumerate(spellings)
        for distance, spelling in enumerate(options)
        for field, names in _NAMES.items()
        if spelling in names
    )
    found: dict[int, str] = {}
    for *_rank, position, field in claims:
        if position not in found and (field == "tags" or field not in found.values()):
            found[position] = field
    return found


def _spellings(column: str) -> list[str]:
    """Closest first: "Event date (dd/mm/yyyy)" is also "eventdate" and "date"."""
    bare = plain(re.sub(r"[(\[].*", "", column[:200]))
    spellings = [plain(column[:200]), bare, bare.removeprefix("event")]
    part = re.sub(r"^(event|venue|location)*(address(?=..))?", "", bare)
    return [*spellings, part] if any(part in _NAMES[field] for field in _ADDRESS_FIELDS) else spellings
