from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from events.admin.list_pages import not_over
from events.models import Event, Occurrence

MAX_CHOICES = 40


class WhenFilter(admin.SimpleListFilter):
    title = _("date")
    parameter_name = "when"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("week", _("Next 7 days")),
            ("upcoming", _("Upcoming")),
            ("past", _("Past")),
            ("series", _("Repeating")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        today = timezone.localdate()
        upcoming = Occurrence.objects.filter(not_over(today), event=OuterRef("pk"))
        conditions = {
            "week": Q(Exists(upcoming.filter(start_date__lt=today + timedelta(days=7)))),
            "upcoming": Q(Exists(upcoming)),
            "past": Q(~Exists(upcoming)),
            "series": Q(recurrence__isnull=False),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


class OriginFilter(admin.SimpleListFilter):
    title = _("origin")
    parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("typed", _("Added here")), ("imported", _("Imported")), ("demo", _("Demo"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        conditions = {"typed": Q(source="", is_demo=False), "imported": ~Q(source=""), "demo": Q(is_demo=True)}
        return queryset.filter(conditions.get(self.value() or "", Q()))


class RelatedFilter(admin.SimpleListFilter):
    """Offers its choices only while they are few. Each row of their own list links to its events."""

    parameter_name: str

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        model = Event._meta.get_field(self.parameter_name).related_model
        rows = model_admin.admin_site.get_model_admin(model).get_queryset(request)
        if len(choices := rows[: MAX_CHOICES + 1]) > MAX_CHOICES:
            choices = rows.filter(pk=self._chosen())
        return [(row.pk, str(row)) for row in choices]

    def has_output(self) -> bool:
        return bool(self.value()) or super().has_output()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        return queryset.filter(**{self.parameter_name: self._chosen()}) if self.value() else queryset

    def _chosen(self) -> int:
        try:
            return int(self.value() or 0)
        except ValueError as error:
            raise IncorrectLookupParameters from error


class OrganiserFilter(RelatedFilter):
    title = _("organiser")
    parameter_name = "organiser"


class TagFilter(RelatedFilter):
    title = _("tag")
    parameter_name = "tags"


class VenueFilter(RelatedFilter):
    title = _("venue")
    parameter_name = "venue"
