import pytest

from events.models import Tag
from events.search import SearchQuery, search, similar
from events.search.meaning import wish
from tests.events.search.helpers import titles
from tests.events.search.meaning.catalogue import make_events
from tests.support.factories import add_date, make_event

JAZZ = {"Blue Note Quartet", "Swing Orchestra"}


@pytest.fixture
def events(embed):
    events = make_events()
    embed()
    return events


def test_events_are_found_by_meaning_across_languages(events):
    wanted = {
        "I love desserts": {"Truffle Making"},
        "quiero hacer senderismo": {"Ridge Ramble"},
        "ceramics": {"Wheel Throwing"},
        "爵士乐": JAZZ,
        "music": JAZZ,
        "dégustation de vin": {"Weinprobe im Gewölbekeller"},
        "astronomy": {"Blick ins All"},
    }

    assert {text: set(titles(about=text)) for text in wanted} == wanted


def test_a_bare_foreign_word_that_the_model_misreads_is_known_by_name(events):
    meant = {"Musik": "live_music", "música": "live_music", "musicals": "musicals", "Natur": "outdoors"}

    assert {text: wish.read(text).sense.concepts[0][0].key for text in meant} == meant


def test_an_idiom_that_does_not_name_the_thing_reaches_its_concept(events):
    meant = {
        "my uncle was born with two left feet": "dance_classes",
        "fancy a trip down memory lane with my sister": "nostalgia",
        "I toss and turn for hours": "sleep",
        "for someone with a real green thumb": "gardening",
    }

    assert {text: wish.read(text).sense.concepts[0][0].key for text in meant} == meant


def test_several_of_a_concepts_words_outweigh_one_in_a_title(embed):
    make_events()
    make_event("Feet of Clay", description="A sculptor's rise and fall, told by two actors.")
    make_event("Saturday Studio", description="Shape clay on the wheel, then glaze your ceramics for the kiln.")
    embed()

    assert set(titles(about="pottery")[:2]) == {"Wheel Throwing", "Saturday Studio"}


def test_a_name_that_means_nothing_is_found_by_its_letters(events):
    assert titles(about="Zorblax") == titles(about="something with Ostrander please") == ["Zorblax"]


def test_nothing_suits_an_absent_topic_or_a_text_that_asks_for_no_event(events):
    for text in ["badminton", "ice hockey game", "my printer is jammed", "asdfgh", "???"]:
        result = search(SearchQuery(about=text, facets=True))

        assert (result["total"], result["events"], result["facets"]["months"]) == (0, [], []), text
        assert (result["about"]["by"], result["about"]["suits"]) == ("meaning", False)


def test_the_nearest_events_come_only_when_asked_for_and_never_as_suiting(events):
    query = SearchQuery(about="punk gig")

    nearest = search(query, or_nearest=True)

    assert search(query)["total"] == 0
    assert (nearest["events"][0]["title"], nearest["about"]["suits"]) == ("Swing Orchestra", False)
    assert search(SearchQuery(about="my printer is jammed"), or_nearest=True)["total"] == 0


def test_what_is_refused_is_left_out(events):
    assert set(titles(about="anything but jazz")) == events.keys() - JAZZ
    assert titles(about="jazz, but not swing") == ["Blue Note Quartet"]
    assert titles(about="jazz but not banjo or swing") == titles(about="jazz but not big band piano")


def test_a_broad_tag_is_no_sign_of_a_narrow_wish(embed):
    make_events()
    make_event("Warehouse Rave", description="Three DJs play techno until the morning.", tags=["Music"])
    make_event("Winter Symphonies", description="The orchestra plays Mozart and Beethoven.", tags=["Music"])
    embed()

    assert {"Warehouse Rave", "Winter Symphonies"} <= set(titles(about="music"))
    assert "Warehouse Rave" not in (classical := titles(about="classical music"))
    assert classical[0] == "Winter Symphonies"
    assert "Warehouse Rave" in titles(about="techno, but not orchestra music")


def test_filters_only_take_matches_away_and_pages_add_up(embed):
    make_events()
    for day in range(11, 18):
        add_date(make_event("Jazz Jam", start=f"2030-03-{day} 20:00", tags=["Late"]), f"2030-04-{day} 20:00")
    embed()

    def ids(**conditions):
        return [row["id"] for row in search(SearchQuery(about="live jazz", **conditions))["events"]]

    everything = search(SearchQuery(about="live jazz", facets=True))
    assert (everything["total"], everything["facets"]["tags"]) == (9, [{"value": "Late", "count": 7}])
    assert [id for offset in range(0, 10, 2) for id in ids(limit=2, offset=offset)] == ids()
    assert ids(date_from="2030-04-01") == [row["id"] for row in everything["events"] if row["title"] == "Jazz Jam"]
    assert search(SearchQuery(about="live jazz", each_date=True))["total"] == 16
    assert titles("saxophone", about="live jazz") == ["Blue Note Quartet"]
    assert titles(about="live jazz", sort="date")[:2] == ["Blue Note Quartet", "Swing Orchestra"]


def test_a_tag_and_its_aliases_are_a_concept(embed):
    make_events()
    make_event("Tuesday Session", description="Meet at the side door with your card.", tags=["Strand 4"])
    embed()
    assert titles(about="tiro con arco") == []

    Tag.objects.update(aliases=["archery", "bow and arrow"])
    embed()

    assert titles(about="tiro con arco") == ["Tuesday Session"]


def test_an_event_that_has_no_vector_yet_is_found_by_its_words(events, reindex):
    make_event("Harbour Regatta")
    reindex()

    assert titles(about="I would like to see a regatta") == ["Harbour Regatta"]


def test_without_the_model_the_telling_words_are_used(reindex):
    make_events()
    reindex()

    result = search(SearchQuery(about="I would really like to try some pottery"))

    assert ([row["title"] for row in result["events"]], result["about"]["by"]) == (["Wheel Throwing"], "words")
    assert titles(about="ceramics") == titles(about="monster truck show") == []


def test_similar_events_are_other_upcoming_ones(embed):
    events = make_events()
    jazz = events["Blue Note Quartet"]
    make_event("Last Year's Quartet", description=jazz.description, start="2020-03-05 19:00")
    make_event("Secret Quartet", description=jazz.description, published=False)
    make_event(jazz.title, description=jazz.description)
    embed()

    assert [row["title"] for row in similar(jazz.pk, 3)] == ["Swing Orchestra"]
    assert similar(events["Self Assessment Clinic"].pk, 3) == []
