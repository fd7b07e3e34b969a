"""What staff set so that visitors find an event: a venue's aliases, step-free access, and featuring."""

from django.contrib.auth.models import Permission, User

from events.domain.details import details
from events.models import Organiser, Venue
from tests.events.admin.forms import act, change, fields_of, page_of, save
from tests.support.factories import add_date, make_event


def test_a_venues_aliases_are_edited_as_lines_and_keep_their_cities(admin_client):
    venue = Venue.objects.create(name="Corn Hall", city="Leeds", aliases=[["Old Hall", "York"], ["Barn", "Leeds"]])
    assert fields_of(admin_client.get(page_of(venue)))["other_names"] == ["Old Hall\r\nBarn"]

    save(admin_client, page_of(venue), name="Grain Hall", other_names="Old Hall\r\n\r\n GH,  Leeds \r\nGrain Hall")

    venue.refresh_from_db()
    assert venue.aliases == [["Old Hall", "York"], ["GH, Leeds", "Leeds"], ["Corn Hall", "Leeds"]]


def test_an_event_is_as_step_free_as_its_venue_unless_it_says_otherwise(admin_client):
    level, unknown = Venue.objects.create(name="Level"), Venue.objects.create(name="Unknown")
    save(admin_client, page_of(level), step_free="true")
    event = make_event(venue=level)
    add_date(event, "2090-01-01", venue=unknown)

    def by_date(answer):
        change(admin_client, event, step_free=answer)
        return [date["step_free"] for date in details(event.pk, "")["dates"]]

    assert by_date("unknown") == by_date("true") == [True, None]
    assert "It is step-free." in admin_client.get(event.get_absolute_url()).text
    assert by_date("false") == [False, False]


def test_only_staff_of_the_whole_site_feature_an_event(admin_client, client):
    event = make_event(organiser=Organiser.objects.create(name="Club"))
    coordinator = User.objects.create_user("coordinator", is_staff=True)
    coordinator.user_permissions.set(Permission.objects.filter(content_type__app_label="events"))
    event.organiser.coordinators.add(coordinator)
    client.force_login(coordinator)

    act(client, "feature", [event])
    change(client, event, featured="on")
    assert not event.featured

    act(admin_client, "feature", [event])
    change(client, event, title="Renamed")
    assert event.featured
