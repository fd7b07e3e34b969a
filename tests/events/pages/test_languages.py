import pytest

from tests.support.factories import make_event

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(reindex):
    event = make_event(
        "Quartet",
        start="2090-03-05 19:30",
        city="Graz",
        country="AT",
        time_zone="Europe/Vienna",
        languages=["fr"],
        price="paid",
        price_min=1200.5,
        price_max=1200.5,
        currency="EUR",
    )
    reindex()
    return event


def text_of(client, path, language):
    return client.get(path, headers={"Accept-Language": language}).text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("language", "on_both", "on_its_page"),
    [
        ("de-DE", ["So., 5. März 2090, 19:30", "Graz, Österreich", "1.200,50 €"], ["Ortszeit Wien", "Auf Französisch"]),
        ("zh-CN", ["2090年3月5日周日, 19:30", "Graz, 奥地利", "€1,200.50"], ["维也纳时间", "语言：法语"]),
        ("en-US", ["Sun 5 Mar 2090, 19:30", "Graz, Austria", "€1,200.50"], ["Vienna time", "In French"]),
    ],
)
def test_dates_places_and_prices_are_written_in_the_language(client, event, language, on_both, on_its_page):
    listed, page = text_of(client, "/events/", language), text_of(client, event.get_absolute_url(), language)

    assert [each for each in on_both if each not in listed] == []
    assert [each for each in on_both + on_its_page if each not in page] == []


def test_a_month_is_named_in_the_language(client, event):
    assert ">marzo de 2090<" in text_of(client, "/events/month/2090-03/", "es")


def test_a_bad_filter_is_explained_in_the_language(client, event):
    page = text_of(client, "/events/?date_from=2090-03-05&date_to=2090-03-01", "de")

    assert "Das Datum unter „Bis“ liegt vor dem unter „Von“." in page
