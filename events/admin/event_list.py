"""The list of events: its columns and its search. It reads dates and pictures only for the rows on the page."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import ChangeList
from django.db.models import OrderBy, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from events import places
from events.admin.list_pages import EventPages, NextOrLastDay, not_over
from events.admin.list_search import search_events
from events.admin.pictures import thumbnail
from events.domain.wording import describe_span
from events.models import Attendance, Event, Occurrence, Status
from eventsite.change_forms import CarefulAdmin


class EventChangeList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Event]) -> list[Any]:
        """Events without a date come last, whichever way the list runs."""
        return [
            OrderBy(order.expression, order.descending, nulls_last=True) if isinstance(order, OrderBy) else order
            for order in super().get_ordering(request, queryset)
        ]

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not self.multi_page:  # Django would search again.
            self.result_list = self.paginator.page(1).object_list
        self.result_list = events = list(self.result_list)
        prefetch_related_objects(events, "venue", "organiser", "pictures", "recurrence", "suggestion")
        dates = Occurrence.objects.filter(event__in=events, skipped=False).distinct("event")
        last = dates.order_by("event", "-start_date", "-start_time")
        upcoming = dates.filter(not_over(timezone.localdate())).order_by("event", "start_date", "start_time")
        shown = {row.event_id: row for row in [*last, *upcoming]}
        for event in events:
            event.shown_date = shown.get(event.pk)


class EventList(CarefulAdmin[Event]):
    list_display = ["picture", "title", "when", "where", "organised_by", "state"]
    list_display_links = ["title"]
    list_per_page = 50
    ordering = ["-id"]
    search_fields = ["title"]
    search_help_text = _("Finds words in the title, address, organiser and tags.")
    show_facets = admin.ShowFacets.NEVER

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return EventChangeList

    def get_paginator(self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **kw: Any) -> Any:
        """The history's pages are asked for here too."""
        is_list = queryset.model is Event and queryset.ordered
        return (EventPages if is_list else self.paginator)(queryset, per_page, *args, **kw)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Event], search_term: str
    ) -> tuple[QuerySet[Event], bool]:
        return search_events(queryset, search_term), False

    def action_checkbox(self, obj: Event) -> SafeString:
        """Django renders a template for each box, which takes a fifth of the page's time."""
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="{}">'
        return format_html(box, ACTION_CHECKBOX_NAME, obj.pk, _("Select %s") % obj)

    @admin.display(description=_("picture"))
    def picture(self, event: Event) -> str:
        return next(map(thumbnail, event.pictures.all()), "") or format_html('<span class="{}"></span>', "thumbnail")

    @admin.display(description=_("next date"), ordering=NextOrLastDay())
    def when(self, event: Any) -> str:
        if not event.shown_date:
            return str(_("No date"))
        notes = [event.time_zone, *([str(_("repeats"))] if hasattr(event, "recurrence") else [])]
        if event.shown_date.status != Status.SCHEDULED:
            notes.append(event.shown_date.get_status_display().lower())
        return _two_lines(describe_span(event.shown_date.span), " · ".join(notes))

    @admin.display(description=_("place"))
    def where(self, event: Event) -> str:
        place = event.venue or event
        area = ", ".join(filter(None, [place.city, place.country and places.country_name(place.country)]))
        online = _("Online") if event.attendance == Attendance.ONLINE else ""
        return _two_lines(str(event.venue.name if event.venue else event.place_note or online), area)

    @admin.display(description=_("organiser"))
    def organised_by(self, event: Event) -> str:
        return str(event.organiser or "")

    @admin.display(description=_("state"), ordering="published")
    def state(self, event: Event) -> str:
        badges = [("published", _("Published")) if event.published else ("draft", _("Draft"))]
        if event.status != Status.SCHEDULED:
            badges.append((event.status, Status(event.status).label))
        if hasattr(event, "suggestion") and event.suggestion.is_waiting:
            badges.append(("suggested", _("Suggested")))
        if event.is_demo:
            badges.append(("demo", _("Demo")))
        return format_html_join(" ", '<span class="badge {}">{}</span>', badges)


def _two_lines(main: str, detail: str) -> str:
    return format_html('{}<div class="quiet">{}</div>', main or detail, detail if main else "")
