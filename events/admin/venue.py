from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from events import places
from events.admin.place_form import PlaceForm
from events.admin.shared import MergingAdmin
from events.domain.changes import change_events
from events.domain.zones import choose_zone, zone_of
from events.models import Event, Venue


@admin.register(Venue)
class VenueAdmin(MergingAdmin):
    event_field = "venue"
    form = PlaceForm
    fields = ["name", "street", "postcode", "city", "region", "country", "access_notes", ("latitude", "longitude")]
    list_display = ["name", "street", "city", "country_name", "event_link"]
    search_fields = ["name", "city", "street", "postcode"]

    @admin.display(description=_("country"), ordering="country")
    def country_name(self, venue: Venue) -> str:
        return venue.country and places.country_name(venue.country)

    def events_using(self, row: Venue) -> QuerySet[Event]:
        return Event.objects.filter(Q(venue=row) | Q(pk__in=row.occurrences.values("event")))

    def save_model(self, request: HttpRequest, obj: Venue, form: Any, change: bool) -> None:
        if change:
            former = Venue.objects.get(pk=obj.pk)
            _remember_names(obj, former)
            self._move_zone(request, obj, former)
        super().save_model(request, obj, form, change)

    def absorb(self, survivor: Venue, duplicate: Venue) -> None:
        duplicate.events.update(venue=survivor)
        duplicate.occurrences.update(venue=survivor)
        for name in ("street", "postcode", "city", "region", "country", "access_notes"):
            setattr(survivor, name, getattr(survivor, name) or getattr(duplicate, name))
        if survivor.latitude is None:
            survivor.latitude, survivor.longitude = duplicate.latitude, duplicate.longitude
        _remember_names(survivor, duplicate)

    def _move_zone(self, request: HttpRequest, venue: Venue, former: Venue) -> None:
        """Correcting a venue's city corrects the zone of the events that were typed in with that zone."""
        old, new = choose_zone(of_place=zone_of(former)), zone_of(venue)
        if new and new != old and change_events(venue.events.filter(time_zone=old, source=""), time_zone=new):
            messages.info(request, _("The times of its events are now in the %s time zone.") % new)


def _remember_names(venue: Venue, former: Venue) -> None:
    """So that an import which still uses an old name finds this venue."""
    for alias in [[former.name, former.city], *former.aliases]:
        if alias != [venue.name, venue.city] and alias not in venue.aliases:
            venue.aliases.append(alias)
