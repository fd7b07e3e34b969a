import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.places import begins_a_name, country_name, find_cities, find_country, find_regions, fold, locate


def described(city):
    return f"{city.name}, {city.region.key if city.region else city.country}"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("GB", ["UK", "U.K.", "gb", "GBR", "Great Britain", "the United Kingdom"]),
        ("US", ["USA", "U.S.A.", "U.S.", "United States of America", "Estados Unidos"]),
        ("NL", ["Holland", "The Netherlands", "Nederland"]),
        ("DE", ["Deutschland", "Allemagne", " GERMANY "]),
        ("TR", ["Turkey", "Türkiye"]),
        ("JP", ["日本"]),
        (None, ["England", "Granada", "Narnia", ""]),
    ],
)
def test_countries_go_by_any_usual_name(code, names):
    assert {find_country(name) for name in names} == {code}


def test_country_names_are_the_everyday_ones():
    assert [country_name(code) for code in ["KR", "NL", "ZZ"]] == ["South Korea", "Netherlands", "ZZ"]


@pytest.mark.parametrize(
    ("text", "key"),
    [("England", "GB-ENG"), ("ON", "CA-ON"), ("Québec", "CA-QC"), ("Bavaria", "DE-BY"), ("Bayern", "DE-BY")],
)
def test_regions_go_by_name_or_abbreviation(text, key):
    assert find_regions(text)[0].key == key


def test_a_country_settles_a_shared_abbreviation():
    assert [find_regions("WA", country)[0].name for country in [None, "AU"]] == ["Washington", "Western Australia"]


@pytest.mark.parametrize(
    ("text", "city"),
    [
        ("nyc", "New York City, US-NY"),
        ("Philly", "Philadelphia, US-PA"),
        ("Cologne", "Köln, DE-NW"),
        ("Muenchen", "Munich, DE-BY"),
        ("Bangalore", "Bengaluru, IN-KA"),
        ("東京", "Tokyo, JP-13"),
        ("Washington D.C.", "Washington, US-DC"),
        ("Saint Louis", "St. Louis, US-MO"),
        ("Frankfurt", "Frankfurt am Main, DE-HE"),
        ("Stanford", "Stanford, US-CA"),
        ("BER", "Berlin, DE-BE"),
        ("Cambridge", "Cambridge, GB-ENG"),
        ("Cambridge, MA", "Cambridge, US-MA"),
        ("london ontario", "London, CA-ON"),
        ("Keller, Texas", "Keller, US-TX"),
        ("Portland, ME 04101, USA", "Portland, US-ME"),
        ("Canterbury, Kent", "Canterbury, GB-ENG"),
        ("Camden, London", "Camden Town, GB-ENG"),
    ],
)
def test_cities_go_by_any_usual_name(text, city):
    assert described(find_cities(text)[0]) == city


@pytest.mark.parametrize("text", ["Online", "TBA", "TBD", "Various locations", "", "Paris, Japan", "London tomorrow"])
def test_some_texts_name_no_city(text):
    assert find_cities(text) == []


@pytest.mark.parametrize("name", ["Waterloo", "Salisbury", "York", "Lancaster"])
def test_a_former_name_of_a_bigger_city_is_ignored(name):
    assert {city.name.split()[0] for city in find_cities(name)} == {name}


@pytest.mark.parametrize(
    ("city", "districts", "neighbours"),
    [
        ("New York", ["Brooklyn", "Staten Island", "Harlem"], ["Jersey City", "Yonkers"]),
        ("Toronto", ["Scarborough, ON", "North York", "Etobicoke"], ["Mississauga", "Markham"]),
        ("London", ["Camden, UK", "Croydon", "Shoreditch"], ["Watford", "Epsom"]),
        ("San Francisco", ["Mission District"], ["Oakland", "Daly City"]),
        ("Los Angeles", ["Hollywood, CA"], ["Santa Monica", "Pasadena, CA"]),
        ("Boston", ["Dorchester, MA"], ["Cambridge, MA"]),
        ("Berlin", ["Kreuzberg"], ["Potsdam"]),
    ],
)
def test_a_city_has_its_districts_but_not_its_neighbours(city, districts, neighbours):
    parents = {name: find_cities(name)[0].parent_id for name in districts + neighbours}
    assert parents == dict.fromkeys(districts, find_cities(city)[0].id) | dict.fromkeys(neighbours)


@pytest.mark.parametrize(
    ("fields", "meaning"),
    [
        (("London", "ON", "Canada"), ("London", "CA-ON", "CA", "America/Toronto")),
        (("Austin, TX", "", "U.S.A."), ("Austin", "US-TX", "US", "America/Chicago")),
        (("Perth", "", "Scotland"), ("Perth", "GB-SCT", "GB", "Europe/London")),
        (("Leeds (city centre)", "Up North", ""), ("Leeds", "GB-ENG", "GB", "Europe/London")),
        (("Valletta", "", "MT"), ("Valletta", "MT-60", "MT", "Europe/Malta")),
        (("Paris", "Nevada", ""), (None, "US-NV", "US", "America/Los_Angeles")),
        (("Walker Creek Ranch, CA", "", ""), (None, "US-CA", "US", "America/Los_Angeles")),
        (("Florida", "", "US"), (None, "US-FL", "US", None)),
        (("Online", "", "Germany"), (None, None, "DE", "Europe/Berlin")),
        (("", "", "AU"), (None, None, "AU", None)),
        (("TBA", "", ""), (None, None, "", None)),
    ],
)
def test_fields_are_read_together(fields, meaning):
    city, region, country, zone = locate(*fields)
    assert (city and city.name, region and region.key, country, zone) == meaning


def test_a_stored_name_leans_to_the_sites_own_zone(settings):
    settings.TIME_ZONE = "America/New_York"
    assert [locate(name).country for name in ["Cambridge", "London"]] == ["US", "GB"]


@given(*[st.text(st.characters(), max_size=30) | st.sampled_from(["Paris", "TX", "UK", "a, " * 5000])] * 3)
def test_any_text_gives_a_consistent_place(city, region, country):
    located = locate(city, region, country)
    assert {part.country for part in [located.city, located.region] if part} <= {located.country}


def test_folding_drops_case_accents_and_punctuation():
    assert [fold(name) for name in ["Saint-Étienne", "U.S.A.", "Łódź", "St. John’s"]] == [
        "st etienne",
        "usa",
        "lodz",
        "st johns",
    ]


def test_the_first_word_of_any_kind_of_name_is_known():
    words = ["United", "deutschland", "Bavaria", "NYC", "Köln", "Saint", "LAX", "Lisboa", "東京"]

    assert [word for word in [*words, "meditation", ""] if begins_a_name(word)] == words
