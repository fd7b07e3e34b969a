import pytest
from django.core.management import call_command
from django.utils import timezone
from PIL import Image

from events import places
from events.demo import add_demo_events
from events.models import Event, Organiser, Tag, Venue
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db


def test_demo_events_come_once_and_go_in_one_step(settings, tmp_path, admin_client, django_capture_on_commit_callbacks):
    settings.MEDIA_ROOT = tmp_path
    Tag.objects.create(name="YOGA")

    assert 90 <= add_demo_events() <= 110
    assert add_demo_events() == 0

    assert len(set(Venue.objects.values_list("country", flat=True))) >= 5
    for event in Event.objects.select_related("venue").prefetch_related("occurrences", "pictures"):
        assert (event.is_demo, event.published) == (True, True)
        assert event.occurrences.all()[0].span.over_at(event.zone) > timezone.now()
        if venue := event.venue:
            assert places.locate(venue.city, venue.region, venue.country).time_zone == event.time_zone
        [picture] = event.pictures.all()
        with Image.open(picture.file.path) as drawn:
            assert drawn.width > drawn.height
        assert picture.alt

    real = make_event(venue=Venue.objects.first(), tags=["Meditation"])
    assert "Remove demo events" in admin_client.get("/admin/events/event/").text
    with django_capture_on_commit_callbacks(execute=True):
        admin_client.post("/admin/events/event/remove-demo/", {"confirmed": 1})

    assert (list(Event.objects.all()), list(Venue.objects.all())) == ([real], [real.venue])
    assert sorted(Tag.objects.values_list("name", "is_demo")) == [("Meditation", False), ("YOGA", False)]
    assert (Organiser.objects.count(), list(tmp_path.rglob("*.*"))) == (0, [])


def test_the_command_removes_demo_events(capsys):
    real = make_event()
    make_event(is_demo=True)
    make_event(is_demo=True)

    call_command("remove_demo")

    assert (list(Event.objects.all()), capsys.readouterr().out) == ([real], "Removed 2 demo events.\n")
