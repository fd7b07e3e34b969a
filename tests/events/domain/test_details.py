import pytest

from events.domain.details import details
from events.models import Status, Venue
from tests.support.factories import add_date, make_event

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    hall = Venue.objects.create(name="Hall", street="1 High St", city="Leeds", country="GB")
    return make_event("Choir", start="2090-03-07 19:30", venue=hall, region="Yorkshire")


def test_a_date_that_moved_has_the_whole_address_of_its_own_venue(event):
    dom = Venue.objects.create(name="Dom", street="Domkloster 4", postcode="50667", city="Köln", country="DE")
    away = add_date(event, "2090-03-14 18:00", venue=dom, title="Choir on tour", note="By coach")

    found = details(event.id, "https://site.test", occurrence_id=away.id)

    assert [found[name] for name in ("title", "start", "venue", "locality", "country", "note", "more_dates")] == [
        *("Choir on tour", "2090-03-14T18:00:00+00:00", "Dom", "Köln", "DE", "By coach", 1)
    ]
    assert [found["address"][name] for name in ("street", "postcode", "region")] == ["Domkloster 4", "50667", None]
    assert found["url"] == found["page_url"] == f"https://site.test/events/{event.id}/?occurrence={away.id}"
    assert [date["address"]["street"] for date in found["dates"]] == ["1 High St", "Domkloster 4"]


def test_by_default_it_is_the_next_date_that_goes_ahead(event):
    event.occurrences.update(status=Status.CANCELLED)
    second = add_date(event, "2090-03-14 19:30")

    assert details(event.id, "")["occurrence_id"] == second.id


def test_a_skipped_date_or_that_of_another_event_is_not_described(event):
    for date in (add_date(event, "2090-03-14", skipped=True), make_event().occurrences.get()):
        assert details(event.id, "", occurrence_id=date.id) is None
