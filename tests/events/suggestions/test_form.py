import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from events.models import Event, Organiser, Suggestion, Tag, Venue
from events.pages.suggestions import guards
from eventsite.models import SiteSettings
from tests.events.admin.forms import dates_of, fields_of
from tests.events.suggestions.sender import FORM, LEAST, photo, send, suggest
from tests.support.factories import make_event

pytestmark = pytest.mark.usefixtures("form_is_on")


def test_it_is_off_until_switched_on(client):
    filled = fields_of(client.get(FORM)) | LEAST
    SiteSettings.objects.all().delete()

    assert [client.get(FORM).status_code, client.post(FORM, filled).status_code] == [404, 404]


def test_a_suggestion_is_a_draft_and_adds_nothing_else(client):
    place = {"venue": "New Hall", "street": "1 High St", "organiser": "New Club"}
    event = suggest(
        **place, start_time="19:30", price="5", url="example.org/uke", picture=photo(), published="on"
    ).event

    assert (event.published, event.place_note, event.city, event.country) == (
        False,
        "New Hall, 1 High St",
        "Leeds",
        "GB",
    )
    assert (event.time_zone, event.price_min, event.url) == ("Europe/London", 5, "https://example.org/uke")
    assert [model.objects.count() for model in (Venue, Organiser, Tag)] == [0, 0, 0]
    assert client.get(event.pictures.get().url).status_code == client.get(event.get_absolute_url()).status_code == 404


def test_it_finds_a_known_venue_and_organiser_but_no_venue_of_a_draft():
    hall, secret = (Venue.objects.create(name=name, city="Leeds") for name in ("Café Hall", "Secret"))
    club = Organiser.objects.create(name="Uke Club")
    make_event(venue=secret, published=False)

    event = suggest(venue="cafe hall", organiser="uke  club").event

    assert (event.venue, event.organiser) == (hall, club)
    assert suggest(venue="Secret").event.venue is None


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"city": "Cambridge, MA"}, {"city": "Cambridge", "country": "US", "time_zone": "America/New_York"}),
        ({"city": "", "online": "on"}, {"attendance": "online"}),
        ({"online": "on"}, {"attendance": "both"}),
        ({"price": "0"}, {"price": "free"}),
        ({}, {"price": "unknown"}),
    ],
)
def test_what_the_few_fields_mean(values, expected):
    assert Event.objects.values(*expected).get(suggestion=suggest(**values)) == expected


@pytest.mark.parametrize(
    ("repeat", "first", "until", "dates"),
    [
        ("daily", "03-14", "03-15", ["Tue 14 Mar", "Wed 15 Mar"]),
        ("weekly", "03-14", "03-27", ["Tue 14 Mar", "Tue 21 Mar"]),
        ("fortnightly", "03-14", "04-01", ["Tue 14 Mar", "Tue 28 Mar"]),
        ("monthly_by_weekday", "03-14", "04-30", ["Tue 14 Mar", "Tue 11 Apr"]),
        ("monthly_by_weekday", "03-30", "04-30", ["Thu 30 Mar", "Thu 27 Apr"]),
        ("monthly_by_date", "03-14", "04-30", ["Tue 14 Mar", "Fri 14 Apr"]),
    ],
)
def test_repeats(repeat, first, until, dates):
    event = suggest(repeat=repeat, start_date=f"2090-{first}", until=f"2090-{until}").event

    assert dates_of(event) == [f"{date} 2090" for date in dates]


@pytest.mark.parametrize("first", [timezone.localdate(), "2090-03-14"], ids=["today", "far ahead"])
def test_a_series_needs_no_end(first):
    assert suggest(repeat="daily", start_date=first).event.recurrence.rule == "FREQ=DAILY"


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"title": " "}, "title"),
        ({"title": "a\0b"}, "title"),
        ({"city": ""}, "city"),
        ({"city": "x" * 201}, "city"),
        ({"email": "a@example.org\nBcc: b@example.org"}, "email"),
        ({"start_date": "2001-01-01"}, "start_date"),
        ({"start_date": "soon"}, "start_date"),
        ({"end_time": "20:00"}, "start_time"),
        ({"repeat": "weekly", "until": "2089-01-01"}, "repeat"),
        ({"repeat": "daily", "until": "2999-01-01"}, "repeat"),
        ({"repeat": "weekly", "start_date": "2001-01-01", "until": "2001-02-01"}, "until"),
        ({"repeat": "daily", "start_date": "2001-01-01"}, "repeat"),
        ({"until": "2091-01-01"}, "repeat"),
        ({"url": "ftp://example.org/"}, "url"),
        ({"url": "javascript:alert(1)"}, "url"),
        ({"price": "-1"}, "price"),
        ({"description": "https://example.org " * 6}, "description"),
        ({"picture": SimpleUploadedFile("poster.png", b"<svg/>")}, "picture"),
    ],
)
def test_bad_input_is_named_and_nothing_is_stored(values, field):
    assert list(send(**values).context["form"].errors) == [field]
    assert not Event.objects.exists()


def test_a_picture_past_the_limit_is_refused_with_the_limit():
    assert "at most 3 MB and 25 megapixels" in send(picture=photo((5001, 5000))).text


def test_words_and_the_picture_outlive_errors(client):
    page = send(client, email="", description="Bring <b>one</b> or borrow", picture=photo(), picture_alt="Teal")
    page = client.post(FORM, fields_of(page) | {"email": "still wrong"})

    assert client.post(FORM, fields_of(page) | {"email": "a@example.org"}).status_code == 302
    event = Event.objects.get()
    assert (event.description, event.pictures.get().alt) == ("Bring <b>one</b> or borrow", "Teal")


def test_a_double_click_sends_it_once(client):
    filled = fields_of(client.get(FORM)) | LEAST

    assert [client.post(FORM, filled | {"picture": photo()}).status_code for _ in range(2)] == [302, 302]
    assert Suggestion.objects.count() == 1


@pytest.mark.parametrize("values", [{"remarks": "Cheap pills"}, {"ticket": ""}, {"ticket": "made:up"}])
def test_a_program_is_turned_back_and_a_person_can_send_it_again(client, values):
    page = send(client, **values)

    assert "It has not been sent yet" in page.text
    assert not Event.objects.exists()
    assert client.post(FORM, fields_of(page)).status_code == 302


def test_a_form_filled_in_at_once_is_turned_back(monkeypatch):
    monkeypatch.setattr(guards, "QUICKEST_SECONDS", 1000)

    assert "It has not been sent yet" in send().text


def test_an_address_may_send_ten_an_hour_and_try_sixty_times(settings):
    settings.RATE_LIMITS = True
    eager = Client(REMOTE_ADDR="192.0.2.1")

    pages = [send(eager) for _ in range(11)]

    assert [page.status_code for page in pages] == [302] * 10 + [429]
    assert fields_of_refused(pages[-1])["title"] == LEAST["title"]
    tries = [eager.post(FORM, {"title": "Typo"}) for _ in range(50)]
    assert [page.status_code for page in tries] == [200] * 49 + [429]
    assert fields_of_refused(tries[-1])["title"] == "Typo"
    assert send(Client(REMOTE_ADDR="192.0.2.2")).status_code == 302


def test_the_queue_has_an_end(monkeypatch):
    monkeypatch.setattr(guards, "MOST_WAITING", 1)

    assert [send().status_code for _ in range(2)] == [302, 429]


def fields_of_refused(page):
    return {field.name: field.value() for field in page.context["form"]}
