"""The list of events: its columns and its search. It reads dates and pictures only for the rows on the page."""

from datetime import date
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import OuterRef, Q, QuerySet, Subquery, prefetch_related_objects
from django.db.models.functions import Coalesce, Now, TruncDate
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from events import places
from events.admin.pictures import thumbnail
from events.domain.wording import describe_span
from events.models import Attendance, Event, Occurrence, Organiser, Status, Tag, Venue
from eventsite.change_forms import CarefulAdmin

MAX_SEARCH_WORDS = 12


def not_over(today: date | TruncDate) -> Q:
    return Q(skipped=False) & (Q(start_date__gte=today) | Q(end_date__gte=today))


def _first_day(dates: QuerySet[Occurrence]) -> Subquery:
    return Subquery(dates.filter(event=OuterRef("pk")).values("start_date")[:1])


_NEXT_OR_LAST_DAY = Coalesce(
    _first_day(Occurrence.objects.filter(not_over(TruncDate(Now())))),
    _first_day(Occurrence.objects.filter(skipped=False).order_by("-start_date")),
)


class EventChangeList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        events = list(self.result_list)
        prefetch_related_objects(events, "venue", "organiser", "pictures", "recurrence")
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
    search_help_text = _("Finds words in the title, place, organiser and tags.")
    show_facets = admin.ShowFacets.NEVER

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return EventChangeList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Event], search_term: str
    ) -> tuple[QuerySet[Event], bool]:
        """Subqueries instead of Django's joins, which would test each tag and venue once for every event."""
        for word in search_term.replace('"', " ").split()[:MAX_SEARCH_WORDS]:
            tagged = Event.tags.through.objects.filter(tag__in=Tag.objects.filter(name__icontains=word))
            queryset = queryset.filter(
                Q(title__icontains=word)
                | Q(city__icontains=word)
                | Q(venue__in=Venue.objects.filter(Q(name__icontains=word) | Q(city__icontains=word)))
                | Q(organiser__in=Organiser.objects.filter(name__icontains=word))
                | Q(pk__in=tagged.values("event"))
            )
        return queryset, False

    @admin.display(description=_("picture"))
    def picture(self, event: Event) -> str:
        return next(map(thumbnail, event.pictures.all()), "") or format_html('<span class="{}"></span>', "thumbnail")

    @admin.display(description=_("next date"), ordering=_NEXT_OR_LAST_DAY)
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
        if event.is_demo:
            badges.append(("demo", _("Demo")))
        return format_html_join(" ", '<span class="badge {}">{}</span>', badges)


def _two_lines(main: str, detail: str) -> str:
    return format_html('{}<div class="quiet">{}</div>', main or detail, detail if main else "")
