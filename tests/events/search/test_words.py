import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events import places
from events.models import Tag
from events.search import QueryError, SearchQuery, count_word, search, suggest, vocabulary
from tests.events.search.helpers import titles
from tests.support.factories import add_date, make_event

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())
WAYS_TO_FIND = {
    "Große Straßenmusik": ["GROSSE strassenmusik", "große"],
    "Łódź Smørrebrød Œuvre": ["lodz smorrebrod oeuvre"],
    "İzmir Işık Gecesi": ["izmir isik", "İZMİR IŞIK"],
    "Cafe\u0301 Ｗｉｄｅ ﬁlm™": ["café wide film"],
    "Вечер Ёлки": ["вечер елки"],
    "Ημέρες Μουσικής": ["ΗΜΕΡΕΣ μουσικης"],
    "योग शिविर": ["योग"],
    "أُمْسِيَة شعرية": ["امسية"],
    "Children’s Stories": ["child story", "children's", "childrens stories", "children"],
    "Women's Classes": ["woman class", "womens class"],
    "O'Brien's Rock 'n' Roll": ["obrien", "O’Brien", "rock n roll", "o brien"],
    "Nuit de l'Opéra": ["opera", "l’opera"],
    "北京国际爵士音乐节": ["爵士", "音乐节", "北京爵士", "节"],
    "Python勉強会とヨガ教室": ["python勉強会", "ヨガ", "ﾖｶﾞ", "ヨガの勉強会"],
    "서울에서 명상수업": ["명상"],
    "คอนเสิร์ตดนตรี": ["ดนตรี"],
    "C++20 Modules": ["c++", "C++20"],
    "C# and F# Meetup": ["c#", "F♯"],
    "Node.js Dojo": ["node.js", "node", "nodejs"],
    "ASP.NET Hackday": [".net", "asp.net"],
    "Grades K-2 Lego": ["k-2", "K–2", "k2"],
    "Hip-Hop Jam": ["hip hop", "hip-hop", "hiphop"],
    "Beekeeping Taster": ["bee keeping", "bee-keeping"],
    "K-Pop Disco": ["kpop", "k pop", "K-pop"],
    "R.E.M. Tribute": ["REM", "r.e.m."],
    "BBQ with VueJS": ["B.B.Q.", "vue.js"],
    "R&B Brunch": ["r&b", "R & B"],
    "Pride & Prejudice": ["pride and prejudice"],
    "Salt and Pepper": ["salt & pepper"],
    "The Who": ["the who"],
    'Talk: "Why?" (Part 2/3) -live- [NEW] *': ['Talk: "Why?" (Part 2/3) -live- [NEW] *'],
    "TRICK OR TREAT": ["TRICK OR TREAT"],
    "!!!": ["!!!"],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_faults_reported_of_other_search_engines(case, reindex):
    for event in case["events"]:
        make_event(**event | {"country": places.find_country(event["country"])})
    reindex()
    assert sorted(titles(case["query"])) == sorted(case["expect_titles"])


def test_each_way_of_typing_finds_its_title_alone(reindex):
    for title in [*WAYS_TO_FIND, "Vitamin C", "Pop Quiz", "2 Hours of Plan K"]:
        make_event(title)
    reindex()

    wanted = {typed: [title] for title, ways in WAYS_TO_FIND.items() for typed in ways}
    assert {typed: titles(typed) for typed in wanted} == wanted


def test_operators(reindex):
    make_event("Jazz Piano")
    make_event("Piano Jazz Jam")
    make_event("Folk Jazz", description="Piano, too.")
    make_event("Folk Songs", tags=["Jam", "Piano"])
    reindex()

    assert titles('"jazz piano"') == ["Jazz Piano"]
    assert titles("jazz -jam -folk") == ["Jazz Piano"]
    assert titles('jazz -"jazz piano" -folk') == ["Piano Jazz Jam"]
    assert sorted(titles("songs OR jam")) == ["Folk Songs", "Piano Jazz Jam"]
    assert titles("-jazz") == ["Folk Songs"]
    assert titles('"jam piano"') == titles("title:jazz") == titles("*") == []
    assert titles('"folk songs') == ["Folk Songs"]


def test_a_typo_is_corrected_and_the_reply_says_so(reindex):
    make_event("Morning Meditation", city="Leeds", country="GB")
    make_event("Pottery Class")
    make_event("Potters Market")
    make_event("Bread and Roses")
    make_event("Spring Break")
    make_event("Paris Stories", city="Leeds", country="GB")
    reindex()

    corrections = {
        "meditaton": "meditation",
        "Morning mdeitatoin": "Morning meditation",
        "potterr market": "potters market",
        "potterr class": "pottery class",
        "potteryclass": "pottery class",
        "break and roses": "bread and roses",
        "meditaton -yoga": "meditation -yoga",
        "meditation": None,
        "pottery market": None,
        "Parma": None,
        "xylophone": None,
    }
    assert {text: search(SearchQuery(search=text)).get("searched_for") for text in corrections} == corrections
    assert titles("meditaton") == ["Morning Meditation"]
    assert "searched_for" not in search(SearchQuery(search="pottery", country="FR"))


def test_suggestions_finish_words_and_names_commonest_first(reindex):
    make_event("Morning Meditation", tags=["Médecine"])
    make_event("Evening meditation")
    make_event("Evening Medley")
    reindex()

    assert suggest("MED") == ["meditation", "Médecine", "medley"]
    assert suggest("morning m") == ["morning medecine", "Morning Meditation"]
    assert suggest("med", limit=1) == ["meditation"]
    assert suggest(" ") == suggest("zz") == []


def test_drafts_reach_no_correction_suggestion_or_count(reindex):
    make_event("Secret Merger", published=False, tags=["Confidential"], city="Leeds")
    series = make_event("Open Day", tags=["Family"])
    add_date(series, "2030-04-01", title="Open Day Finale")
    Tag.objects.update(aliases=["kids"])
    reindex()

    assert search(SearchQuery(search="secrat")) == {"total": 0, "events": []}
    assert suggest("sec") == suggest("conf") == []
    assert (count_word("merger"), count_word("days")) == (0, 1)
    assert (vocabulary().tags, vocabulary().tag_aliases, vocabulary().cities) == ({"Family": 1}, {"kids": "Family"}, {})


def test_too_many_words_are_refused(reindex):
    reindex()

    assert titles("a " * 64) == []
    with pytest.raises(QueryError, match="search: must have at most 64"):
        titles("a " * 65)
    with pytest.raises(QueryError, match="search: must have at most 16"):
        titles('"a b" ' * 17)


@pytest.fixture
def odd_events(reindex):
    for title in list(WAYS_TO_FIND)[::3]:
        make_event(title, description=title, city="Leeds", country="GB")
    reindex()


PIECES = st.sampled_from(
    [*"\"-“ '\0\ud800\u0301+#,.&", " OR ", " -", "leeds", "uk", "爵士", "の", "jam", "strasenmusik", "1"]
)
ANY_TEXT = st.lists(PIECES | st.text(max_size=3), max_size=10).map("".join)


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    ANY_TEXT,
    st.sampled_from(
        [
            "locality",
            "country",
            "tags",
            "venue",
            "organiser",
            "language",
            "near",
            "places",
            "not_places",
            "currency",
            "time_zone",
        ]
    ),
)
def test_any_text_is_answered_or_refused_by_name(odd_events, text, name):
    assert len(suggest(text, 3)) <= 3
    for parameter in "search", name:
        try:
            result = search(SearchQuery(**{parameter: text}), now=datetime(2030, 1, 1, tzinfo=UTC))
        except ValueError as refusal:
            assert parameter in str(refusal).split(":")[0]  # noqa: PT017
        else:
            assert len(result["events"]) == min(10, result["total"])
