"""Where imported events came from: each source's events, the values that were not taken, and Undo."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from events.domain.access import events_of, limit_organisers
from events.domain.sources import reach_of, sources_within
from events.importing import clashes, uploads
from events.importing.report import Report
from events.importing.undo import UndoRefused, undo
from events.models import Event
from events.models.imports import Origin, Source
from eventsite.change_forms import CarefulAdmin

_SHOWN = 50
_UNDO_PERMISSIONS = (*uploads.PERMISSIONS, "events.delete_event")


class SourceForm(forms.ModelForm[Source]):
    def clean(self) -> None:
        super().clean()
        name, organiser = self.cleaned_data.get("name"), self.cleaned_data.get("organiser", self.instance.organiser)
        namesakes = Source.objects.exclude(pk=self.instance.pk).filter(name__iexact=name, organiser=organiser)
        if name and self.changed_data and namesakes.exists():
            self.add_error("name", _("There is already a source of that name."))


@admin.register(Source)
class SourceAdmin(CarefulAdmin[Source]):
    change_form_template = "admin/importing/source.html"
    form = SourceForm
    fields = ["name", "kind", "organiser", "time_zone"]
    list_display = ["name", "kind", "organiser", "events", "clashing"]
    list_select_related = ["organiser"]
    search_fields = ["name"]
    ordering = ["name"]
    actions = None

    @admin.display(description=_("events"))
    def events(self, source: Any) -> int:
        return source.event_count or 0

    @admin.display(description=_("with values not taken"))
    def clashing(self, source: Any) -> int | str:
        return source.clash_count or ""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Source]:
        origins = Origin.objects.filter(source=OuterRef("pk"), event__in=events_of(request.user)).values("source")
        return sources_within(reach_of(request.user)).annotate(
            event_count=Subquery(origins.annotate(count=Count("pk")).values("count")),
            clash_count=Subquery(origins.exclude(clashes="").annotate(count=Count("pk")).values("count")),
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Source | None = None) -> list[str]:
        """A subscription sets its source's organiser."""
        return ["kind", "organiser"] if obj and obj.kind == Source.Kind.FEED else ["kind"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "organiser":
            limit_organisers(field, request.user)
        return field

    def save_model(self, request: HttpRequest, obj: Source, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "name" in form.changed_data:
            _events_in(obj, Event.objects.filter(source=form.initial["name"])).update(source=obj.name)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Sources")})

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        source = context["original"]
        events = _events_in(source, events_of(request.user))
        context |= _choices(request, source) | {"title": source.name, "subtitle": None, "event_count": events.count()}
        context |= {"runs": source.runs.order_by("-pk")[:10], "events": events.order_by("-pk")[:_SHOWN]}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("<int:pk>/clashes/", view(require_POST(self.settle_clashes)), name="events_source_clashes"),
            path("<int:pk>/undo/<int:run_id>/", view(self.undo_run), name="events_source_undo"),
            *super().get_urls(),
        ]

    def settle_clashes(self, request: HttpRequest, pk: int) -> HttpResponse:
        source, take = self._source(request, pk, uploads.PERMISSIONS), "take" in request.POST
        chosen = request.POST.get("take" if take else "keep", "")
        keys = request.POST.getlist("shown") if chosen == "shown" else [chosen]
        if count := clashes.settle(clashes.clashing(source.pk, events_of(request.user)), keys, take=take):
            taken = ngettext("Took %d value from the source.", "Took %d values from the source.", count)
            kept = ngettext("Kept %d value as it is here.", "Kept %d values as they are here.", count)
            messages.success(request, (taken if take else kept) % count)
        else:
            messages.warning(request, _("That has been settled already, or the source has changed since."))
        return redirect("admin:events_source_change", pk)

    def undo_run(self, request: HttpRequest, pk: int, run_id: int) -> HttpResponse:
        if not (run := self._source(request, pk, _UNDO_PERMISSIONS).runs.filter(pk=run_id).first()):
            messages.warning(request, _("That import has been undone already, or is too old."))
        elif request.method != "POST":
            context = {**self.admin_site.each_context(request), "opts": self.opts, "run": run}
            return TemplateResponse(request, "admin/importing/undo.html", context | {"title": _("Undo this import?")})
        else:
            try:
                messages.success(request, undo(run, reach_of(request.user)).summary())
            except UndoRefused as error:
                messages.error(request, str(error))
        is_kept = Source.objects.filter(pk=pk).exists()
        return redirect("admin:events_source_change", pk) if is_kept else redirect("admin:events_source_changelist")

    def _source(self, request: HttpRequest, pk: int, permissions: tuple[str, ...]) -> Source:
        if not request.user.has_perms(permissions):
            raise PermissionDenied
        return get_object_or_404(sources_within(reach_of(request.user)), pk=pk)


def what_remains(request: HttpRequest, report: Report) -> dict[str, Any]:
    """What can still be done about a finished import."""
    if not (source := sources_within(reach_of(request.user)).filter(pk=report.source_id or 0).first()):
        return {}
    choices = _choices(request, source)
    return choices if choices["run"] and choices["run"].pk == report.run_id else choices | {"run": None}


def _choices(request: HttpRequest, source: Source) -> dict[str, Any]:
    origins = clashes.clashing(source.pk, events_of(request.user))
    return {
        "source": source,
        "clashes": list(clashes.open_clashes(origins[:_SHOWN])),
        "has_more_clashes": origins.count() > _SHOWN,
        "run": source.runs.order_by("pk").last() if request.user.has_perms(_UNDO_PERMISSIONS) else None,
    }


def _events_in(source: Source, events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(pk__in=Origin.objects.filter(source=source).values("event"))
