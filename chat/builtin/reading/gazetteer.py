"""What a name would mean as a place, and how readily it can be believed."""

from dataclasses import dataclass
from math import cos, hypot, radians

from django.utils.functional import cached_property

from chat.builtin.catalogue import Catalogue
from chat.builtin.languages.kinds import term_of
from events.places import City, Region, begins_a_name, country_name, find_cities, find_country, find_regions, fold

TOWN_POPULATION = 20_000
WELL_KNOWN_POPULATION = 100_000
METROPOLIS_POPULATION = 500_000
HOME_KM = 100
DISTRICT_KM = 20
KM_IN_A_DEGREE = 111
# Countries whose regions English speakers name without saying the country.
FAMILIAR_COUNTRIES = ("US", "CA", "GB", "AU")
# Other codes are likelier words or topics: IT, AI, DJ, can.
COUNTRY_CODES = ("uk", "us", "usa", "uae", "nz", "gb")
CITY_CODES = ("nyc", "ny", "la", "sf", "dc", "kl", "hk", "lax", "sfo", "atl", "rio", "district of columbia")


@dataclass(frozen=True)
class Place:
    name: str
    is_city: bool
    is_well_known: bool
    """Enough to be believed without "in" before it."""
    has_events: bool = False
    is_district: bool = False
    """Of the home city."""
    is_large: bool = False
    """Its name means it, even where a venue has the word too."""


@dataclass
class Gazetteer:
    catalogue: Catalogue
    home_area: str

    @cached_property
    def home(self) -> City | None:
        """Without a setting, the city that has most of the events."""
        return next(iter(find_cities(self.home_area or self.catalogue.main_city)), None)

    def place_named(self, text: str) -> Place | None:
        folded = fold(text)
        ours = self.catalogue.cities.get(term_of(text))
        if not ours or fold(ours) != folded:
            ours = self.catalogue.city_initials.get(folded) if text.isupper() and folded not in COUNTRY_CODES else None
        if not ours and not begins_a_name(text):
            return None
        cities = find_cities(ours or text)
        local = next((city for city in cities if self._km_from_home(city) < HOME_KM), None)
        if ours:
            name = _name_of(local) if local and local != cities[0] and self.home_area else ours
            return Place(name, True, True, has_events=True, is_district=self._is_district(local), is_large=True)
        if (len(folded) > 3 or folded in COUNTRY_CODES or not text.isascii()) and (code := find_country(text)):
            return Place(country_name(code), False, True, code in self.catalogue.names.countries, is_large=True)

        city, region = local or next(iter(cities), None), next(iter(find_regions(text)), None)
        if region and not local and _means_the_region(folded, region, city):
            is_well_known = region.country in FAMILIAR_COUNTRIES and len(folded) > 3
            return Place(region.name, is_city=False, is_well_known=is_well_known, is_large=is_well_known)
        if not city or (len(folded) == 2 and text.isascii() and folded not in CITY_CODES):
            return None
        ours, is_usual = self._as_the_catalogue_has_it(city), _is_a_usual_name(text, city)
        is_qualified = folded.startswith(f"{fold(city.name)} ")
        return Place(
            ours or _name_of(city),
            is_city=True,
            is_well_known=is_qualified or (is_usual and (bool(ours) or city.population >= WELL_KNOWN_POPULATION)),
            has_events=bool(ours) and is_usual,
            is_district=self._is_district(city),
            is_large=is_qualified or (is_usual and (bool(ours) or city.population >= METROPOLIS_POPULATION)),
        )

    def _km_from_home(self, city: City) -> float:
        if not (home := self.home):
            return float("inf")
        east = (city.longitude - home.longitude) * cos(radians(home.latitude))
        return KM_IN_A_DEGREE * hypot(city.latitude - home.latitude, east)

    def _is_district(self, city: City | None) -> bool:
        return bool(city and city != self.home and self._km_from_home(city) < DISTRICT_KM)

    def _as_the_catalogue_has_it(self, city: City) -> str | None:
        for name in (city.name, city.name.removesuffix(" City")):
            if (ours := self.catalogue.cities.get(term_of(name))) and find_cities(ours)[:1] == [city]:
                return ours
        return None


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


def _name_of(city: City) -> str:
    """The shortest that means no other city."""
    areas = [city.region.name] if city.region else []
    names = [city.name, *(f"{city.name}, {area}" for area in [*areas, country_name(city.country)])]
    return next((name for name in names if find_cities(name)[:1] == [city]), city.name)
