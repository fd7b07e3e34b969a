"""What a name would mean as a place, and how readily it can be believed."""

from dataclasses import dataclass

from chat.builtin.catalogue import Catalogue
from chat.builtin.lexicon import AREA_NICKNAMES, CITY_NICKNAMES, term_of
from events.places import City, Region, begins_a_name, country_name, find_cities, find_country, find_regions, fold

TOWN_POPULATION = 20_000
WELL_KNOWN_POPULATION = 100_000
METROPOLIS_POPULATION = 500_000
# Countries whose regions English speakers name without saying the country.
FAMILIAR_COUNTRIES = ("US", "CA", "GB", "AU")
# Other codes are likelier words or topics: IT, AI, DJ, can.
COUNTRY_CODES = ("uk", "us", "usa", "uae", "nz", "gb")
CITY_CODES = ("nyc", "ny", "la", "sf", "dc", "sd", "kl", "hk", "lax", "sfo", "atl", "rio", "district of columbia")


@dataclass(frozen=True)
class Place:
    name: str
    is_city: bool
    is_well_known: bool
    """Enough to be believed without "in" before it."""
    has_events: bool = False
    includes_surroundings: bool = False


def place_named(text: str, catalogue: Catalogue) -> Place | None:
    folded = fold(text)
    if (ours := catalogue.cities.get(term_of(text))) and fold(ours) == folded:
        return Place(ours, is_city=True, is_well_known=True, has_events=True)
    if city_name := CITY_NICKNAMES.get(folded):
        return place_named(city_name, catalogue)
    if centre := AREA_NICKNAMES.get(folded):
        return Place(centre, is_city=True, is_well_known=True, includes_surroundings=True)
    if not begins_a_name(text):
        return None
    if (len(folded) > 3 or folded in COUNTRY_CODES) and (code := find_country(text)):
        return Place(country_name(code), is_city=False, is_well_known=True)

    city, region = next(iter(find_cities(text)), None), next(iter(find_regions(text)), None)
    if region and _means_the_region(folded, region, city):
        is_well_known = region.country in FAMILIAR_COUNTRIES and len(folded) > 3
        return Place(region.name, is_city=False, is_well_known=is_well_known)
    if not city or (len(folded) == 2 and text.isascii() and folded not in CITY_CODES):
        return None
    ours, is_usual = _as_the_catalogue_has_it(city, catalogue), _is_a_usual_name(text, city)
    is_qualified = folded.startswith(f"{fold(city.name)} ")
    is_well_known = is_qualified or (is_usual and (bool(ours) or city.population >= WELL_KNOWN_POPULATION))
    return Place(ours or _name_of(city), is_city=True, is_well_known=is_well_known, has_events=bool(ours) and is_usual)


def _means_the_region(folded: str, region: Region, namesake: City | None) -> bool:
    is_familiar, population = region.country in FAMILIAR_COUNTRIES, namesake.population if namesake else 0
    if namesake and namesake.region == region and population >= WELL_KNOWN_POPULATION:
        return False
    is_a_name = len(folded) > 3 or (is_familiar and len(folded) == 2)
    return is_a_name and population < (METROPOLIS_POPULATION if is_familiar else TOWN_POPULATION)


def _is_a_usual_name(text: str, city: City) -> bool:
    """True of Lisboa, Vegas and SFO. The gazetteer also has Perth as "Pet" and Casablanca as "White House"."""
    folded, name = fold(text), fold(city.name)
    if folded == name or folded in CITY_CODES or (text.isupper() and len(folded) == 3) or not text.isascii():
        return True
    return len(folded) > 3 and (folded[:3] == name[:3] or folded in name.split())


def _as_the_catalogue_has_it(city: City, catalogue: Catalogue) -> str | None:
    for name in (city.name, city.name.removesuffix(" City")):
        if (ours := catalogue.cities.get(term_of(name))) and find_cities(ours)[:1] == [city]:
            return ours
    return None


def _name_of(city: City) -> str:
    """The shortest that means no other city."""
    areas = [city.region.name] if city.region else []
    names = [city.name, *(f"{city.name}, {area}" for area in [*areas, country_name(city.country)])]
    return next((name for name in names if find_cities(name)[:1] == [city]), city.name)
