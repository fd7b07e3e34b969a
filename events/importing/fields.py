"""The fields that a column can fill. The names that they usually go by are in `words`."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from events.importing import words

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

KEEP, IGNORE = "keep", "ignore"
"""What a column can be mapped to besides a field: kept privately with the event, or not read at all."""


FIELDS: dict[str, "StrOrPromise"] = {
    "title": _("Title"),
    "description": _("Description"),
    "start": _("Start (date, or date and time)"),
    "start_time": _("Start time"),
    "end": _("End (date, or date and time)"),
    "end_time": _("End time"),
    "duration": _("Duration"),
    "all_day": _("All day (yes or no)"),
    "time_zone": _("Time zone"),
    "rule": _("Recurrence rule (RRULE)"),
    "venue": _("Venue"),
    "location": _("Place, all in one"),
    "street": _("Street address"),
    "postcode": _("Postcode"),
    "city": _("City"),
    "region": _("Region or state"),
    "country": _("Country"),
    "latitude": _("Latitude"),
    "longitude": _("Longitude"),
    "access_notes": _("Access notes"),
    "step_free": _("Step-free (yes or no)"),
    "venue_step_free": _("The venue is step-free (yes or no)"),
    "place_note": _("Place, in words"),
    "attendance": _("In person, online or both"),
    "online": _("Online (yes or no)"),
    "tags": _("Tags"),
    "url": _("Link"),
    "image": _("Picture address"),
    "image_alt": _("Picture's alt text"),
    "price": _("Price"),
    "free": _("Free (yes or no)"),
    "price_min": _("Lowest price"),
    "price_max": _("Highest price"),
    "currency": _("Currency"),
    "price_note": _("Price note"),
    "booking_url": _("Booking link"),
    "sold_out": _("Sold out (yes or no)"),
    "organiser": _("Organiser"),
    "organiser_email": _("Organiser's public email"),
    "organiser_phone": _("Organiser's public phone"),
    "organiser_url": _("Organiser's website"),
    "organiser_time_zone": _("Organiser's time zone"),
    "languages": _("Languages"),
    "ages": _("Age range"),
    "age_min": _("Youngest age"),
    "age_max": _("Oldest age"),
    "status": _("Status"),
    "cancelled": _("Cancelled (yes or no)"),
    "postponed": _("Postponed (yes or no)"),
    "published": _("Published (yes or no)"),
    "draft": _("Draft (yes or no)"),
    "public": _("Public (yes or no)"),
    "private": _("Private (yes or no)"),
    "visibility": _("Visibility (public or private)"),
    "id": _("Id in the source"),
    "uid": _("Id from an export"),
    "dates": _("Dates, from an export"),
    "extra": _("Private columns, from an export"),
    "updated": _("Last change, from an export"),
}
EXPORT_FIELDS = frozenset({"uid", "updated", "dates", "extra"})
VISIBILITY_FIELDS = frozenset({"public", "private", "visibility", "published", "draft"})
_ADDRESS_FIELDS = ("street", "postcode", "city", "region", "country", "latitude", "longitude")
_PLACE = {"venue", "location", *_ADDRESS_FIELDS}
_PRICE = {"price", "free", "price_min", "price_max"}
_FED_BY = {
    "place": _PLACE,
    "place_note": {"venue", "location", "city"},
    "time_zone": _PLACE,
    "attendance": {"online", "venue", "location", "city"},
    "pictures": {"image"},
    "status": {"cancelled", "postponed"},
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


class _Claim(NamedTuple):
    rank: int
    field: str
    is_doubtful: bool


def recognise(columns: list[str], suits: Callable[[int, str], bool] = lambda position, field: False) -> dict[int, str]:
    """The field of each column that has a usual name. Of several columns for one field, the best name gets it.

    `suits` tells whether a column's values suit a field. That decides what a name such as "Estado" means.
    """
    ranked = []
    for position, column in enumerate(columns):
        claims = [(far, claim) for far, name in enumerate(_spellings(column)) for claim in _claims().get(name, ())]
        proven = [(far, claim) for far, claim in claims if claim.is_doubtful and suits(position, claim.field)]
        sure = [(far, claim) for far, claim in claims if not claim.is_doubtful]
        ranked += [(far, claim.rank, position, claim.field) for far, claim in proven or sure]
    found: dict[int, str] = {}
    for *_rank, position, field in sorted(ranked):
        if position not in found and (field == "tags" or field not in found.values()):
            found[position] = field
    return found


@cache
def _claims() -> dict[str, list[_Claim]]:
    claims = {plain(field): [_Claim(0, field, False)] for field in FIELDS}
    for field in FIELDS:
        for names in words.by_language("columns", field):
            for rank, name in enumerate(names, 1):
                claims.setdefault(plain(name), []).append(_Claim(rank, field, name.endswith("?")))
    # Beside a column of dates, one called "From" holds the times.
    for found in claims.values():
        found += [_Claim(claim.rank, "start_time", True) for claim in found if claim.field == "start"]
    return claims


def _spellings(column: str) -> list[str]:
    """Closest first: "Event date (dd/mm/yyyy)" is also "eventdate" and "date"."""
    name = re.sub(r"[(\[].*", "", words.folded(column[:200]))
    bare = plain(name)
    spellings = [plain(column[:200]), bare, plain(_filler().sub("", name)), bare.removeprefix("event")]
    part = re.sub(r"^(event|venue|location)*(address(?=..))?", "", bare)
    is_address = any(claim.field in _ADDRESS_FIELDS for claim in _claims().get(part, ()))
    return [*spellings, part] if is_address else spellings


@cache
def _filler() -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z]){words.pattern('names', 'filler')}(?![a-z])")
