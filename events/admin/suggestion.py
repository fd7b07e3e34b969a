"""The queue of suggestions. A draft's details are edited in the event's own form."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from events.domain import wording
from events.domain.access import addresses_of_managers, organisers_of
from events.domain.prices import currency_of
from events.forms.fields import LinesField
from events.models import Event, Suggestion
from events.suggestions import queue
from events.suggestions.duplicates import likely_duplicates
from eventsite import mail
from eventsite.models import SiteSettings

DATES_SHOWN = 5


class DeclineForm(forms.Form):
    reason = LinesField(label=_("Reason"), max_length=2000, widget=forms.Textarea({"rows": 3}))
    tell_sender = forms.BooleanField(label=_("Mail it to the sender"), required=False, initial=True)


class StateFilter(admin.SimpleListFilter):
    """Shows those that wait, until asked for others."""

    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Suggestion.State.choices

    def value(self) -> str:
        return super().value() or Suggestion.State.WAITING

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]  # Without "All".

    def queryset(self, request: HttpRequest, queryset: QuerySet[Suggestion]) -> QuerySet[Suggestion]:
        return queryset.filter(state=self.value())


@admin.register(Suggestion)
class SuggestionAdmin(admin.ModelAdmin[Suggestion]):
    list_filter = [StateFilter]
    list_per_page = 25
    ordering = ["received_at"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Suggestion]:
        return queue.suggestions_within(organisers_of(request.user)).select_related("event__venue")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Suggestion | None = None) -> bool:
        return super().has_change_permission(request, obj) and request.user.has_perm("events.change_event")

    def delete_model(self, request: HttpRequest, obj: Suggestion) -> None:
        queue.discard(Suggestion.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Suggestion]) -> None:
        queue.discard(queryset)

    # The list

    def get_list_display(self, request: HttpRequest) -> Any:
        reach = organisers_of(request.user)

        @admin.display(description=_("duplicates"))
        def duplicates(suggestion: Suggestion) -> str:
            if suggestion.is_waiting and suggestion.event and likely_duplicates(suggestion.event, reach):
                return format_html('<span class="badge draft">{}</span>', _("Likely"))
            return ""

        return ["__str__", duplicates, "when", "where", "sender_email", "received_at"]

    @admin.display(description=_("date"))
    def when(self, suggestion: Suggestion) -> str:
        first = suggestion.event.occurrences.first() if suggestion.event else None
        return wording.describe_span(first.span) if first else ""

    @admin.display(description=_("place"))
    def where(self, suggestion: Suggestion) -> str:
        return wording.describe_place(event, event.venue) if (event := suggestion.event) else ""

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if request.method == "GET" and request.user.has_perm("eventsite.change_sitesettings"):
            if not SiteSettings.load().takes_suggestions:
                messages.info(request, _("The form for suggestions is off. Switch it on under Site settings."))
            elif mail.is_set_up() and not addresses_of_managers(None, queue.DECIDE):
                messages.warning(request, _("Nobody hears of new suggestions. Give an email address under Users."))
        return super().changelist_view(request, {"title": _("Suggestions")})

    # One suggestion

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (suggestion := self.get_object(request, object_id)):
            raise Http404
        form = DeclineForm(request.POST if "decline" in request.POST else None)
        if request.method == "POST" and not self.has_change_permission(request):
            raise PermissionDenied
        if "publish" in request.POST or form.is_valid():
            self._decide(request, suggestion, form)
            return redirect("admin:events_suggestion_changelist")
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": str(suggestion),
            "suggestion": suggestion,
            "form": form,
            "has_mail": mail.is_set_up(),
            "may_decide": suggestion.is_waiting and self.has_change_permission(request),
            "may_delete": self.has_delete_permission(request),
            **(_details(request, suggestion, suggestion.event) if suggestion.event else {}),
        }
        return TemplateResponse(request, "admin/events/suggestion/review.html", context)

    def _decide(self, request: HttpRequest, suggestion: Suggestion, decline: DeclineForm) -> None:
        if decline.is_bound and decline.is_valid():
            is_done, outcome = queue.decline(suggestion.pk, **decline.cleaned_data), _("Declined “%s”.")
        else:
            additions = {name: name in request.POST for name in _additions_allowed(request)}
            is_done, outcome = queue.publish(suggestion.pk, **additions), _("Published “%s”.")
        if not is_done:
            messages.warning(request, _("“%s” has already been decided on.") % suggestion)
            return
        messages.success(request, outcome % suggestion)
        self.log_change(request, suggestion, outcome % suggestion)
        if suggestion.event and not decline.is_bound:
            events = self.admin_site.get_model_admin(Event)
            events.log_change(request, suggestion.event, str(_("Published from a suggestion.")))


def _additions_allowed(request: HttpRequest) -> list[str]:
    return [name for name in ("add_venue", "add_organiser") if request.user.has_perm(f"events.{name}")]


def _details(request: HttpRequest, suggestion: Suggestion, event: Event) -> dict[str, Any]:
    dates = event.occurrences.filter(skipped=False)
    duplicates = likely_duplicates(event, organisers_of(request.user)) if suggestion.is_waiting else []
    return {
        "event": event,
        "dates": [wording.describe_span(date.span) for date in dates[:DATES_SHOWN]],
        "more_dates": max(0, dates.count() - DATES_SHOWN),
        "place": wording.describe_place(event, event.venue),
        "price": wording.describe_price(event.price, event.price_min, event.price_max, currency_of(event)),
        "new_venue": queue.new_venue(suggestion, event),
        "new_organiser": queue.new_organiser(suggestion, event),
        "duplicates": [
            (date.event, wording.describe_span(date.span), wording.describe_place(date.event, date.event.venue))
            for date in duplicates
        ],
    }
