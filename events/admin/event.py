from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from events.admin import actions, filters, history
from events.admin.confirmation import answer, ask
from events.admin.dates import DateInline
from events.admin.event_form import EventForm
from events.admin.event_list import EventList
from events.admin.pictures import PictureInline
from events.demo import remove_demo_events
from events.domain.access import events_of, limit_organisers, organisers_of, venues_within
from events.domain.changes import mark_changed, snapshot
from events.domain.copies import copy_without_dates
from events.domain.wording import describe_span
from events.exporting.actions import EXPORT_ACTIONS
from events.forms.fields import FIELD_OVERRIDES
from events.forms.schedule import ScheduleForm
from events.models import Event, Occurrence
from events.schedule.split import hand_over_dates

PREVIEWED_DATES = 12
FIELDSETS: list[tuple[Any, Any]] = [
    (None, {"fields": ["title", "description", ("published", "status", "featured")]}),
    (
        _("Where"),
        {"fields": ["venue", ("city", "region", "country"), "place_note", "attendance", "step_free", "time_zone"]},
    ),
    (
        _("When"),
        {
            "classes": ["schedule"],
            "description": _("Leave the times empty for all day. “Last day” is for something that lasts several days."),
            "fields": [
                ("start_date", "start_time", "end_time", "end_date"),
                "repeat",
                "interval",
                "weeks",
                "weekdays",
                ("until", "count"),
                "rule",
            ],
        },
    ),
    (_("Details"), {"fields": ["tags", "organiser", "url"]}),
    (
        _("Price and booking"),
        {
            "classes": ["collapse"],
            "fields": ["price", ("price_min", "price_max", "currency"), "price_note", "booking_url", "sold_out"],
        },
    ),
    (_("Audience"), {"classes": ["collapse"], "fields": [("age_min", "age_max"), "languages"]}),
]
WHICH_DATES = (_("Which dates to change"), {"fields": ["changes_from"]})
IMPORTED = (_("Import"), {"classes": ["collapse"], "fields": ["source", "source_id", "other_columns"]})


@admin.register(Event)
class EventAdmin(EventList):
    form = EventForm
    view_on_site = False  # The template has its own link, which for a draft leads to a preview.
    formfield_overrides = FIELD_OVERRIDES
    inlines = [DateInline, PictureInline]
    autocomplete_fields = ["venue", "organiser"]
    readonly_fields = ["source", "source_id", "other_columns"]
    list_filter = [
        filters.WhenFilter,
        "published",
        "status",
        "featured",
        filters.OriginFilter,
        filters.OrganiserFilter,
        filters.TagFilter,
        filters.VenueFilter,
    ]
    actions = [
        actions.publish,
        actions.unpublish,
        actions.cancel,
        actions.reinstate,
        actions.feature,
        actions.unfeature,
        actions.tag,
        actions.duplicate,
        *EXPORT_ACTIONS,
        actions.delete_selected,
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return events_of(request.user)

    def has_feature_permission(self, request: HttpRequest) -> bool:
        """What leads the whole site's list is not for one organiser's coordinator to choose."""
        return self.has_change_permission(request) and organisers_of(request.user) is None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("preview-dates/", view(self.preview_dates), name="events_preview_dates"),
            path("remove-demo/", view(self.remove_demo), name="events_remove_demo"),
            *super().get_urls(),
        ]

    # The form

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django cannot show a form's own fields read-only, so those who may only look get the event's page."""
        only_looks = self.has_view_permission(request) and not self.has_change_permission(request)
        if only_looks and request.method == "GET" and (event := self.get_object(request, object_id)):
            return redirect("event-preview", event.pk)
        return super().change_view(request, object_id, *args, **kwargs)

    def state_of(self, obj: Event) -> object:
        # Its venue and organiser can be edited in a pop-up while the form is open.
        return snapshot(obj.pk) | {"venue": obj.venue_id, "organiser": obj.organiser_id}

    def get_fieldsets(self, request: HttpRequest, obj: Event | None = None) -> Any:
        imported = [IMPORTED] if obj and obj.source else []
        return [*FIELDSETS, *imported, *([WHICH_DATES] if hasattr(obj, "recurrence") else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Event | None = None) -> list[str]:
        return [*self.readonly_fields, *([] if self.has_feature_permission(request) else ["featured"])]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"published": True, **super().get_changeform_initial_data(request)}

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_foreignkey(db_field, request, **kwargs)
        if db_field.name == "organiser":
            limit_organisers(field, request.user)
        elif db_field.name == "venue" and field:
            field.queryset = venues_within(organisers_of(request.user))
        return field

    def get_formset_kwargs(self, request: HttpRequest, obj: Event, inline: Any, prefix: str) -> dict[str, Any]:
        paging = {"dates_from": request.GET.get("dates_from", "")} if isinstance(inline, DateInline) else {}
        return super().get_formset_kwargs(request, obj, inline, prefix) | paging

    def save_model(self, request: HttpRequest, obj: Event, form: Any, change: bool) -> None:
        if form.cleaned_data["changes_from"]:  # While what is stored is still as the earlier dates had it.
            form.earlier = copy_without_dates(Event.objects.get(pk=obj.pk))
        if not change or form.has_changed():
            super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        form.save_tags()
        super().save_related(request, form, formsets, change)
        if change and any(formset.has_changed() for formset in formsets):
            mark_changed(Event.objects.filter(pk=form.instance.pk))
        if day := form.cleaned_data["changes_from"]:
            self._split(request, form.instance, form.earlier, day)
        # After the single dates, so that what was done to them in this same save outlives the change of rule.
        strays = form.save_schedule()
        kept = _("These dates are no longer in the series, but were kept because they were changed by hand: %s.")
        skipped = _("These dates were changed by hand, but belong before or after the series, so they are skipped: %s.")
        for text, is_skipped in ((kept, False), (skipped, True)):
            if spans := [row.span for row in strays if row.skipped == is_skipped]:
                messages.warning(request, text % "; ".join(map(describe_span, spans[:PREVIEWED_DATES])))
        if not change or {"venue", "city", "country"} & set(form.changed_data):
            messages.info(request, _("Its times are in the %s time zone.") % form.instance.time_zone)

    def _split(self, request: HttpRequest, event: Event, earlier: Event, day: date) -> None:
        hand_over_dates(event, earlier, day)
        self.log_addition(request, earlier, str(_("Split from the later dates of its series.")))
        text = _("The dates before %s are unchanged, and are now an event of their own:") % date_format(day)
        page = reverse("admin:events_event_change", args=[earlier.pk])
        messages.info(request, format_html('{} <a href="{}">{}</a>', text, page, earlier))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts the dates instead of listing each."""
        dates = Occurrence.objects.filter(event__in=objs).count()
        return list(map(str, objs)), {Occurrence._meta.verbose_name_plural: dates}, set(), []

    @admin.display(description=_("other imported columns"))
    def other_columns(self, event: Event) -> str:
        return format_html_join("", "<div><b>{}:</b> {}</div>", (event.extra or {}).items())

    # Other pages

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if (own := organisers_of(request.user)) is not None and not own:
            messages.warning(
                request, _("You manage no organiser's events yet. Ask an administrator to add you to one.")
            )
        has_demo = self._may_remove_demo(request) and Event.objects.filter(is_demo=True).exists()
        return super().changelist_view(request, {"title": _("Events"), "has_demo": has_demo})

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().history_view(request, *args, **kwargs)
        if isinstance(response, TemplateResponse) and response.context_data:
            response.context_data |= history.with_keys(request, response.context_data)
        return response

    def preview_dates(self, request: HttpRequest) -> HttpResponse:
        """The dates that the form's schedule would give, for the page to show while it is being filled in."""
        form = ScheduleForm(request.GET)
        if form.is_valid():
            form.clean_schedule_in(timezone.get_default_timezone())
        spans, endless = form.expansion or ([], None)
        context = {
            "errors": [error for errors in form.errors.values() for error in errors],
            "dates": [describe_span(span) for span in spans[:PREVIEWED_DATES]],
            "total": len(spans),
            "last": spans and spans[-1].start_date,
            "endless": endless,
        }
        return TemplateResponse(request, "admin/events/event/preview.html", context)

    def remove_demo(self, request: HttpRequest) -> HttpResponse:
        if not self._may_remove_demo(request):
            raise PermissionDenied
        if not answer(request):
            text = _("The invented events go, with their pictures and any changes to them. Your own events stay.")
            return ask(self, request, title=_("Remove the demo events?"), text=text, button=_("Remove"))
        count = remove_demo_events()
        messages.success(request, ngettext("Removed %d demo event.", "Removed %d demo events.", count) % count)
        return redirect("admin:events_event_changelist")

    def _may_remove_demo(self, request: HttpRequest) -> bool:
        return self.has_delete_permission(request) and organisers_of(request.user) is None
