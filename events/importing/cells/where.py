"""A place, from separate cells or from one line of text."""

import re
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from events import places
from events.importing.cells.details import read_step_free
from events.importing.cells.text import line, link, quoted, within
from events.importing.errors import BadValue
from events.importing.record import Place
from events.models import Venue
from events.places.lookup import WELL_KNOWN_POPULATION

PLACE_FIELDS = ("venue", *Place._fields[1:-1], "venue_step_free", "location")

_LENGTHS = {field.name: field.max_length for field in Venue._meta.fields if field.max_length}
_ONLINE = re.compile(r"\b(on-?line|virtual|remote|webinar|zoom|livestream|teams meeting|google meet)\b", re.IGNORECASE)
_POSTCODE = re.compile(
    r"\b([A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-Z]{2}(?= )|\d{3} \d\d|\d{4,6}(-\d{3,4})?)\b"
)
_MAX_TAIL = 4  # City, county, region, country.


class Whereabouts(NamedTuple):
    place: Place
    zone: str | None
    note: str = ""
    is_online: bool = False
    warnings: tuple[str, ...] = ()


@lru_cache(maxsize=16_384)
def read_place(
    texts: tuple[str | None, ...], verbatim: bool, around: places.Surroundings, zone: str = ""
) -> Whereabouts:
    """`texts` are the cells of `PLACE_FIELDS`, and `zone` is the one that the row or its calendar names."""
    name, street, postcode, city, region, country, latitude, longitude, access_notes, step_free, location = (
        (text or "") if verbatim or field in ("access_notes", "location") else line(text or "")
        for field, text in zip(PLACE_FIELDS, texts, strict=True)
    )
    notes, warnings = [], []
    if not verbatim:
        notes = [line(text) for text in (name, city, location) if text and _is_nowhere(text)]
        name, city, location = ("" if line(text) in notes else text for text in (name, city, location))
    is_online = any(_ONLINE.search(note) or link(note) for note in notes)
    if location:
        found = _split_location(location, city, zone or around.home_zone)
        if name and found.name and found.name.casefold() != name.casefold():
            found = found._replace(street=", ".join(filter(None, (found.name, found.street))))
        name, street, postcode = name or found.name, street or found.street, postcode or found.postcode
        city, region, country = city or found.city, region or found.region, country or found.country

    north, east = _point(latitude, longitude)
    located = places.locate(city, region, country, home_zone=around.home_zone)
    if located.city and not (verbatim or region or country):
        meant = places.town_meant(city, around, _zone_at(north, east) or zone)
        if not meant.city:
            message = _("No town called %s is known nearby. If one far away is meant, add its country.")
            warnings.append(message % quoted(city))
        elif meant.city != located.city and meant.country == located.country and meant.region:
            region = meant.region.name  # Or the search would take it for its bigger namesake.
        located = meant
    if verbatim and re.fullmatch(r"([A-Z]{2})?", country):
        code = country
    else:
        code = located.country
        if country and not places.find_country(country):
            if places.find_regions(country):
                region = region or country
            elif not places.names_no_place(country):
                warnings.append(_("No country is known as %s.") % quoted(country))
        city, region = _without_region(city, region, code)

    if north is None and (latitude or longitude):
        warnings.append(_("The coordinates %s are not usable.") % quoted(f"{latitude}, {longitude}"))
    is_step_free = read_step_free(step_free, warnings.append)
    place = Place(name or street, street, postcode, city, region, code, north, east, access_notes, is_step_free)
    for field, length in _LENGTHS.items():
        within(length, getattr(place, field), "venue" if field == "name" else field)
    if not place.name:
        place = Place(city=city, region=region, country=code)
    found_zone = located.time_zone or _zone_at(north, east)
    return Whereabouts(place, found_zone, ", ".join(dict.fromkeys(notes)), is_online, tuple(warnings))


def _zone_at(north: float | None, east: float | None) -> str | None:
    return None if north is None or east is None else places.zone_at(north, east)


def _is_nowhere(text: str) -> bool:
    is_meeting = text.casefold() in ("microsoft teams meeting", "zoom meeting", "google meet")
    return is_meeting or places.names_no_place(text) or (text.startswith(("http://", "https://")) and bool(link(text)))


def _without_region(city: str, region: str, country: str) -> tuple[str, str]:
    """Takes the region or country out of "Cambridge, MA" and "Paris, France"."""
    town, *areas = (part.strip() for part in city.split(","))
    regions = [area for area in areas if places.find_regions(area, country)]
    if country and town and all(area in regions or places.find_country(area) == country for area in areas):
        return town, region or next(iter(regions), "")
    return city, region


def _split_location(text: str, known_city: str, home_zone: str) -> Place:
    """As calendars write it: "Town Hall, 1 High Street, Leeds LS1 3AD, UK", or any run of those parts."""
    if len(text) > 2000:
        raise BadValue(_("The place is longer than 2000 characters."))
    parts = [part for part in map(line, re.split(r",|\n", text)) if part]
    bare = [" ".join(_POSTCODE.sub("", part).split()) for part in parts]
    cut, city, tail = len(parts), "", ""
    for start in range(max(0, len(parts) - _MAX_TAIL), len(parts)):
        words = ", ".join(filter(None, bare[start:]))
        if bare[start] and (bare[start] == known_city or (not known_city and _is_city(words, home_zone))):
            if not known_city and _is_district(words, ", ".join(filter(None, bare[start + 1 :]))):
                continue
            cut, city, tail = start, bare[start], words
            break
    if not city and parts and (len(parts) > 1 or len(bare[-1]) > 3) and places.find_country(bare[-1]):
        cut, tail = len(parts) - 1, bare[-1]
    located = places.locate(tail, home_zone=home_zone)
    country = located.country if tail != city else ""  # A town's name alone is settled with its surroundings.
    region = next((part for part in bare[cut + 1 :] if part and places.find_regions(part, located.country)), "")
    postcode = _POSTCODE.search(", ".join(parts[cut:]))
    name, *street = parts[:cut] or [""]
    return Place(name, ", ".join(street), postcode[0] if postcode else "", city, region, country)


def _is_district(words: str, after: str) -> bool:
    """Whether its city follows, as in "St. George's, Manchester". In "Getafe, Madrid" a region does."""
    name = after.partition(",")[0]
    town = places.locate(words).city
    city = town and places.locate(after, country=town.country).city
    if not town or not city or places.find_country(name):
        return False
    if places.find_regions(name, city.country):
        if city.country == "US":  # There, "Brooklyn, New York" is a full address, unless the state follows.
            return any(places.find_regions(part.strip(), "US") for part in after.split(",")[1:])
        return town.parent_id == city.id
    return places.fold(city.name) == places.fold(name) and city.population > town.population


def _is_city(words: str, home_zone: str) -> bool:
    """Many a room shares its name with a village somewhere, so a lone word must name a city that is big or near."""
    city = places.find_cities(words) and places.locate(words, home_zone=home_zone).city
    if not city or any(map(str.isdigit, words)):
        return False
    is_its_name = places.fold(city.name) == places.fold(words)
    if "," in words or (is_its_name and city.time_zone == home_zone):
        return True
    return city.population >= WELL_KNOWN_POPULATION * (1 if is_its_name else 10)


def _point(latitude: str, longitude: str) -> tuple[float, float] | tuple[None, None]:
    try:
        north, east = (float(text.replace(",", ".").replace("−", "-")) for text in (latitude, longitude))
    except ValueError:
        return None, None
    return (north, east) if abs(north) <= 90 and abs(east) <= 180 else (None, None)
