"""The list of events under a map of all their places."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from events import places
from events.pages.addresses import Address, values_of, with_parameters
from events.pages.cards import cards
from events.pages.filters import BadPin, Filters
from events.pages.finder import Context, finder_page
from events.pages.listing import as_list
from events.search import IndexNotReady, SearchQuery, Spot, by_place, search
from eventsite.models import SiteSettings

MAX_PLACES = 2000
EVENTS_IN_A_POPUP = 4
SAME_POINT_DEGREES = 1e-5


@require_safe
def event_map(request: HttpRequest) -> HttpResponse:
    if not SiteSettings.load().map_tiles:
        raise Http404
    return finder_page(request, Filters(request.GET, Address("map")), as_map)


def as_map(filters: Filters, query: SearchQuery) -> Context | HttpResponse:
    if isinstance(context := as_list(filters, query), HttpResponse):
        return context
    query = context["found"].query
    spots, left_out, unplaced = by_place(query, limit=MAX_PLACES)
    markers = [(spot.latitude, spot.longitude, spot.events, _name(spot)) for spot in spots]
    popup_url = with_parameters(reverse("event-map-place"), values_of(query))
    return context | {"markers": markers, "popup_url": popup_url, "places_left_out": left_out, "unplaced": unplaced}


@require_safe
def events_at_place(request: HttpRequest) -> HttpResponse:
    """The inside of a marker's popup. The map asks for a tiny circle around the marker."""
    filters = Filters(request.GET)
    try:
        result = search((filters.query() or SearchQuery()).changed(limit=EVENTS_IN_A_POPUP, sort="featured"))
    except (ValueError, BadPin, IndexNotReady):
        raise Http404 from None
    total = result["total"]
    context = {"cards": cards(result["events"]), "total": total > EVENTS_IN_A_POPUP and total, "url": filters.url()}
    return render(request, "events/popup.html", context)


def _name(spot: Spot) -> str:
    """A venue without coordinates lies at the centre of its town, along with any others there."""
    venue, locality = spot.sample["venue"], spot.sample["locality"]
    if venue and locality and spot.events > 1:
        town = places.locate(locality, "", spot.sample["country"] or "").city
        if town and abs(town.latitude - spot.latitude) + abs(town.longitude - spot.longitude) < SAME_POINT_DEGREES:
            return locality
    return venue or locality or _("Place")
