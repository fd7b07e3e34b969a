from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from events import places
from events.admin.list_search import search_venues
from events.admin.place_form import PlaceForm
from events.admin.shared import MergingAdmin
from events.domain.access import organisers_of, venues_within
from events.domain.changes import change_events
from events.domain.zones import choose_zone, zone_of
from events.forms.fields import LinesField
from events.models import Event, Venue

MAX_ALIASES_LENGTH = 10_000


class VenueForm(PlaceForm):
    other_names = LinesField(
        label=_("Aliases"),
        required=False,
        max_length=MAX_ALIASES_LENGTH,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("Other names for it, such as its initials, one on each line. Searches and imports know them."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["other_names"] = "\n".join(self.instance.other_names)

    def save(self, commit: bool = True) -> Any:
        venue, former_name = self.instance, self.initial.get("name")
        typed = [" ".join(line.split()) for line in self.cleaned_data["other_names"].splitlines() if line.strip()]
        venue.aliases = [[name, city] for name, city in venue.aliases if name in typed or name == former_name]
        known = {venue.name, *venue.other_names}
        venue.aliases += [[name, venue.city] for name in dict.fromkeys(typed) if name not in known]
        return super().save(commit)


@admin.register(Venue)
class VenueAdmin(MergingAdmin):
    event_field = "venue"
    form = VenueForm
    fields = [
        "name",
        "other_names",
        "street",
        "postcode",
        "city",
        "region",
        "country",
        "step_free",
        "access_notes",
        ("latitude", "longitude"),
    ]
    list_display = ["name", "street", "city", "country_name", "event_link"]
    search_fields = ["folded"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Venue]:
        return venues_within(organisers_of(request.user)).order_by("name")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Venue], search_term: str
    ) -> tuple[QuerySet[Venue], bool]:
        return search_venues(queryset, search_term), False

    @admin.display(description=_("country"), ordering="country")
    def country_name(self, venue: Venue) -> str:
        return venue.country and places.country_name(venue.country)

    def events_using(self, row: Venue) -> QuerySet[Event]:
        return Event.objects.filter(Q(venue=row) | Q(pk__in=row.occurrences.values("event")))

    def save_model(self, request: HttpRequest, obj: Venue, form: Any, change: bool) -> None:
        if change:
            former = Venue.objects.get(pk=obj.pk)
            _remember_names(obj, [[former.name, former.city]])
            self._move_zone(request, obj, former)
        super().save_model(request, obj, form, change)

    def absorb(self, survivor: Venue, duplicate: Venue) -> None:
        duplicate.events.update(venue=survivor)
        duplicate.occurrences.update(venue=survivor)
        for name in ("street", "postcode", "city", "region", "country", "access_notes"):
            setattr(survivor, name, getattr(survivor, name) or getattr(duplicate, name))
        if survivor.latitude is None:
            survivor.latitude, survivor.longitude = duplicate.latitude, duplicate.longitude
        if survivor.step_free is None:
            survivor.step_free = duplicate.step_free
        _remember_names(survivor, [[duplicate.name, duplicate.city], *duplicate.aliases])

    def _move_zone(self, request: HttpRequest, venue: Venue, former: Venue) -> None:
        """Correcting a venue's city corrects the zone of the events that were typed in with that zone."""
        old, new = choose_zone(of_place=zone_of(former)), zone_of(venue)
        if new and new != old and change_events(venue.events.filter(time_zone=old, source=""), time_zone=new):
            messages.info(request, _("The times of its events are now in the %s time zone.") % new)


def _remember_names(venue: Venue, aliases: list[list[str]]) -> None:
    """So that an import which still uses an old name finds this venue."""
    for alias in aliases:
        if alias != [venue.name, venue.city] and alias not in venue.aliases:
            venue.aliases.append(alias)
