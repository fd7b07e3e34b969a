"""An event's page, its preview for staff, and its calendar file."""

from typing import Any

from django.contrib.admin.views.decorators import staff_member_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from events.domain import wording
from events.domain.access import events_of, may_preview
from events.domain.dates import dates_of
from events.domain.descriptions import plain_text, summary
from events.domain.prices import currency_of
from events.exporting.ical.dates import calendar_of_dates
from events.models import Event, Occurrence, Status
from events.pages import links
from events.pages.cards import cards
from events.pages.description import description_html
from events.pages.structured_data import json_ld
from events.search import IndexNotReady, similar
from eventsite.lib.http import base_url

DATES_SHOWN = 6
DATES_LISTED = 120
SIMILAR_SHOWN = 3


@require_safe
def event_page(request: HttpRequest, id: int) -> HttpResponse:
    return _page(request, Event.objects.public(), id)


@require_safe
@never_cache
@staff_member_required
def event_preview(request: HttpRequest, id: int) -> HttpResponse:
    if not may_preview(request.user):
        raise PermissionDenied
    response = _page(request, events_of(request.user), id)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def event_calendar(request: HttpRequest, id: int) -> HttpResponse:
    """The date asked for, or else all that lie ahead."""
    event = get_object_or_404(Event.objects.public(), id=id)
    ahead, asked, shown = dates_of(event, _asked_id(request))
    if not shown or (request.GET.get("occurrence") and not asked):
        raise Http404
    dates = [shown] if asked or not ahead else ahead
    response = calendar_of_dates([date.pk for date in dates], base_url(request), "METHOD:PUBLISH")
    response["Content-Disposition"] = content_disposition_header(True, f"{slugify(event.title)[:60] or 'event'}.ics")
    return response


def _asked_id(request: HttpRequest) -> int | None:
    text = request.GET.get("occurrence", "")
    return int(text) if text.isdecimal() and len(text) < 20 else None


def _page(request: HttpRequest, events: QuerySet[Event], id: int) -> HttpResponse:
    event = get_object_or_404(events.select_related("venue", "organiser"), id=id)
    ahead, _asked, date = dates_of(event, _asked_id(request))
    venue = date.shown_venue if date else event.venue
    status = date.shown_status if date else event.status
    url = base_url(request) + event.get_absolute_url()
    pictures = list(event.pictures.all())
    images = [picture.remote_url or base_url(request) + picture.url for picture in pictures]
    tags = sorted(event.tags.values_list("name", flat=True), key=str.casefold)
    text = plain_text(event.description)
    listed = [_described(each) for each in ahead[:DATES_LISTED]] if ahead not in ([], [date]) else []
    can_attend = date in ahead and status != Status.CANCELLED
    context = {
        "event": event,
        "title": date.shown_title if date else event.title,
        "url": url,
        "description": description_html(event.description),
        "summary": summary(text),
        "pictures": pictures,
        "images": images,
        "tags": tags,
        "status": status,
        "has_ended": date and date not in ahead,
        "can_attend": can_attend,
        "can_book": can_attend and event.booking_url and not event.sold_out,
        "date": date and _described(date),
        "zone_name": wording.describe_zone(event.zone),
        "first_dates": listed[:DATES_SHOWN],
        "later_dates": listed[DATES_SHOWN:],
        "dates_ahead": len(ahead),
        "dates_unlisted": max(len(ahead) - DATES_LISTED, 0),
        "venue": venue,
        "step_free": event.step_free_at(venue),
        "address": wording.address_parts(event, venue),
        "directions": links.directions(event, venue),
        "price": wording.describe_price(event.price, event.price_min, event.price_max, currency_of(event)),
        "languages": [wording.describe_language(code) for code in event.languages],
        "similar": _similar(event),
        "google_calendar": date and links.google_calendar(date, url),
        "json_ld": date and json_ld(date, url=url, description=text, images=images, tags=tags),
    }
    return render(request, "events/event.html", context)


def _similar(event: Event) -> list[dict[str, Any]]:
    try:
        rows = similar(event.pk, SIMILAR_SHOWN)
    except IndexNotReady:
        return []
    return cards(rows) if rows else []


def _described(date: Occurrence) -> dict[str, Any]:
    return {
        "id": date.pk,
        "when": wording.describe_span(date.span),
        "start": date.span.start(date.event.zone).isoformat(),
        "all_day": date.span.all_day,
        "status": date.shown_status,
        "note": date.note,
        "differences": list(filter(None, [date.title, date.venue and date.venue.name, date.note])),
    }
