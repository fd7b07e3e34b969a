"""Which time zone an event is in, when nobody has named one."""

from django.conf import settings

from events import places
from events.models import Event, Venue
from events.models.venue import Located


def choose_zone(*, of_place: str | None, of_calendar: str | None = None, of_organiser: str | None = None) -> str:
    return of_place or of_calendar or of_organiser or settings.TIME_ZONE


def zone_of(place: Located) -> str | None:
    """By its town or else, for a venue, by its coordinates."""
    if zone := places.locate(place.city, place.region, place.country).time_zone:
        return zone
    if isinstance(place, Venue) and place.latitude is not None and place.longitude is not None:
        return places.zone_at(place.latitude, place.longitude)
    return None


def automatic_zone(event: Event) -> str:
    of_organiser = event.organiser.time_zone if event.organiser else None
    return choose_zone(of_place=zone_of(event.venue or event), of_organiser=of_organiser)
