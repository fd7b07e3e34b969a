import json
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import Group
from icalendar import Calendar

from events.models import Organiser, Picture, Venue
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db


def open_page(client, event, query=""):
    response = client.get(event.get_absolute_url() + query)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def link(page, text):
    return next((each["href"] for each in page.select("a") if each.text.strip() == text), None)


def structured(page):
    return json.loads(page.select_one("script[type='application/ld+json']").text)


def test_the_page_tells_people_and_programs_the_same(client):
    event = make_event(
        "Late Quartet",
        end="2030-03-05 21:00",
        time_zone="Europe/Berlin",
        description="Two **sets**.",
        venue=Venue.objects.create(name="Mill", street="Ring 1", city="Köln", country="DE"),
        price="paid",
        price_min=Decimal(8),
        price_max=Decimal("12.50"),
        currency="EUR",
        booking_url="https://example.org/book",
        extra={"fee": "secret"},
    )
    Picture.objects.create(event=event, file="pictures/a.png", alt="A stage")

    page = open_page(client, event)

    facts = [each.text for each in page.select(".facts b")]
    assert facts == ["Tue 5 Mar 2030, 19:30–21:00", "Mill", "€8–€12.50"]
    assert link(page, "Book") == "https://example.org/book"
    assert parse_qs(urlsplit(link(page, "Directions")).query)["destination"] == ["Mill, Ring 1, Köln, Germany"]
    assert parse_qs(urlsplit(link(page, "Google Calendar")).query)["dates"] == ["20300305T183000Z/20300305T200000Z"]
    assert page.select_one("[property='og:image']")["content"] == "http://testserver/media/pictures/a.png"
    assert "secret" not in str(page)
    assert structured(page) == {
        "@context": "https://schema.org",
        "@type": "Event",
        "name": "Late Quartet",
        "url": f"http://testserver/events/{event.id}/",
        "description": "Two sets.",
        "image": ["http://testserver/media/pictures/a.png"],
        "startDate": "2030-03-05T19:30:00+01:00",
        "endDate": "2030-03-05T21:00:00+01:00",
        "eventStatus": "https://schema.org/EventScheduled",
        "eventAttendanceMode": "https://schema.org/OfflineEventAttendanceMode",
        "location": {
            "@type": "Place",
            "name": "Mill",
            "address": {
                "@type": "PostalAddress",
                "streetAddress": "Ring 1",
                "addressLocality": "Köln",
                "addressCountry": "DE",
            },
        },
        "offers": {
            "@type": "AggregateOffer",
            "price": 8,
            "lowPrice": 8,
            "highPrice": 12.5,
            "priceCurrency": "EUR",
            "url": "https://example.org/book",
            "availability": "https://schema.org/InStock",
        },
        "isAccessibleForFree": False,
    }


def test_markup_in_any_field_stays_text(client):
    text = '"></script><img src=x onerror=alert(1)><!--'
    description = f"{text}\n\n# Heading\n\n[a](javascript:alert(1)) [b](data:text/html,x) ![c](https://example.org/c)"
    event = make_event(
        text,
        description=f"{description} main.py https://example.org/d",
        venue=Venue.objects.create(name=text, street=text, access_notes=text),
        organiser=Organiser.objects.create(name=text, phone=text),
        tags=[text],
        price_note=text,
    )

    page = open_page(client, event)

    assert ([each.text for each in page.select("h1")], structured(page)["name"]) == ([text], text)
    assert (page.select("img, [onerror]"), len(page.select("script"))) == ([], 1)
    assert [each["href"] for each in page.select(".prose a")] == ["https://example.org/c", "https://example.org/d"]


def test_a_series_opens_on_its_next_date_that_goes_ahead(client):
    event = make_event("Choir", start="2020-03-05 19:30", booking_url="https://example.org/book")
    cancelled = add_date(event, "2030-03-05 19:30", status="cancelled", title="No choir")
    skipped = add_date(event, "2030-03-12 19:30", skipped=True)
    add_date(event, "2030-03-19 19:30")

    page = open_page(client, event)

    assert structured(page)["startDate"] == "2030-03-19T19:30:00+00:00"
    assert [each["datetime"][:10] for each in page.select(".dates time")] == ["2030-03-05", "2030-03-19"]
    for unknown in (skipped.id, "x", "9" * 5000):
        assert structured(open_page(client, event, f"?occurrence={unknown}")) == structured(page)
    page = open_page(client, event, f"?occurrence={cancelled.id}")
    assert (page.h1.text, page.select_one(".notice").text.strip()) == ("No choir", "This date is cancelled.")
    assert link(page, "Book") is None


def test_an_event_that_is_over_or_has_no_dates_still_has_a_page(client):
    event = make_event(start="2020-03-05")

    assert open_page(client, event).select_one(".notice").text.strip() == "This event has ended."
    event.occurrences.update(skipped=True)
    assert open_page(client, event).select_one(".facts b").text == "To be announced"


def test_the_calendar_file_has_one_date_or_all_that_lie_ahead(client):
    event, other = make_event("Café choir", start="2020-03-01"), make_event()
    first, _second = add_date(event, "2030-03-05"), add_date(event, "2030-03-12")
    address = f"/events/{event.id}/calendar.ics"

    def days(query):
        return [each.start.day for each in Calendar.from_ical(client.get(address + query).content).events]

    assert (days(""), days(f"?occurrence={first.id}")) == ([5, 12], [5])
    assert client.get(address)["Content-Disposition"] == 'attachment; filename="cafe-choir.ics"'
    assert client.get(f"{address}?occurrence={other.occurrences.get().id}").status_code == 404


def test_a_draft_shows_only_to_staff_who_may_see_it(client, django_user_model):
    own = make_event("Own", published=False, organiser=Organiser.objects.create(name="Choir"))
    other = make_event("Other", published=False)
    user = django_user_model.objects.create(username="staff", is_staff=True)

    def statuses(event):
        return [client.get(f"/events/{event.id}/{rest}").status_code for rest in ("", "calendar.ics", "preview/")]

    assert statuses(own) == [404, 404, 302]
    client.force_login(user)
    assert statuses(own) == [404, 404, 403]
    user.groups.add(Group.objects.get(name="Coordinators"))
    own.organiser.coordinators.add(user)
    assert (statuses(own), statuses(other)) == ([404, 404, 200], [404, 404, 404])
    preview = client.get(f"/events/{own.id}/preview/")
    assert (preview["X-Robots-Tag"], "no-store" in preview["Cache-Control"]) == ("noindex", True)
