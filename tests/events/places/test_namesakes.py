import pytest

from events.places import Surroundings, find_cities, fold, town_meant, zone_at


@pytest.mark.parametrize(
    ("name", "site", "neighbours", "stated", "expected"),
    [
        ("Perth", "Europe/London", [], "", "Europe/London"),
        ("Perth", "UTC", [], "", "Australia/Perth"),
        ("Perth", "Europe/London", [], "Australia/Perth", "Australia/Perth"),
        ("Boston", "America/New_York", [], "Europe/London", "Europe/London"),
        ("Paris", "America/Toronto", [], "", "Europe/Paris"),
        ("Paris", "UTC", ["Toronto", "Kitchener"], "", "America/Toronto"),
        ("Paris", "Europe/London", ["Leeds", "York"], "Europe/London", "Europe/Paris"),
        ("London", "America/Toronto", ["Tokyo", "Oslo", "Lima"], "", "Europe/London"),
        ("Davos", "Europe/London", [], "", "Europe/Zurich"),
        ("Hope", "America/Anchorage", [], "", None),
    ],
)
def test_a_bare_name_means_the_town_that_its_surroundings_suggest(name, site, neighbours, stated, expected):
    around = Surroundings(site, tuple((fold(town), find_cities(town)[0]) for town in neighbours))
    assert town_meant(name, around, stated).time_zone == expected


def test_a_point_has_the_zone_of_the_nearest_city():
    assert (zone_at(43.64, -79.38), zone_at(0, -30)) == ("America/Toronto", None)
