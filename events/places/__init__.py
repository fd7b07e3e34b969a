"""What the names of countries, regions and cities mean, from GeoNames (CC BY 4.0) and ISO 3166. Needs no database."""

from events.places.cache import gazetteer
from events.places.lookup import begins_a_name, country_name, find_cities, find_country, find_regions, locate
from events.places.names import fold, names_no_place
from events.places.namesakes import Surroundings, town_meant
from events.places.records import City, Located, Region
from events.places.zones import zone_at

__all__ = [
    "City",
    "Located",
    "Region",
    "Surroundings",
    "begins_a_name",
    "country_name",
    "find_cities",
    "find_country",
    "find_regions",
    "fold",
    "gazetteer",
    "locate",
    "names_no_place",
    "town_meant",
    "zone_at",
]
