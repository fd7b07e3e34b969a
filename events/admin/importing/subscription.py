import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from events.admin.importing.problems import problems_download
from events.admin.importing.source import what_remains
from events.domain.access import events_of, limit_organisers, organisers_of
from events.importing.report import Report
from events.importing.subscriptions import events_of_subscription, unsubscribe
from events.models.imports import Source, Subscription
from eventsite.change_forms import CarefulAdmin


class FeedAddressField(forms.URLField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(re.sub(r"(?i)^\s*webcals?:", "https:", value or ""))


@admin.register(Subscription)
class SubscriptionAdmin(CarefulAdmin[Subscription]):
    change_form_template = "admin/importing/subscription.html"
    delete_confirmation_template = "admin/importing/unsubscribe.html"
    fields = ["name", "url", "organiser", "minutes", "active"]
    list_display = ["name", "active", "fetched_at", "succeeded", "last_result"]
    ordering = ["name"]
    actions = ["fetch_now"]

    @admin.display(description=_("last result"))
    def last_result(self, subscription: Subscription) -> str:
        return str(_("About to be fetched…")) if _is_awaited(subscription) else subscription.result

    @admin.action(description=_("Fetch now"), permissions=["change"])
    def fetch_now(self, request: HttpRequest, subscriptions: QuerySet[Subscription]) -> None:
        if subscriptions.filter(active=True).update(due_at=timezone.now(), succeeded=None) < subscriptions.count():
            messages.warning(request, _("Those that are not active are not fetched."))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Subscription]:
        own, subscriptions = organisers_of(request.user), Subscription.objects.defer("report")
        return subscriptions if own is None else subscriptions.filter(organiser__in=own)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.problems)
        return [path("<int:pk>/problems.csv", view, name="events_subscription_problems"), *super().get_urls()]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "url":
            kwargs |= {"form_class": FeedAddressField, "assume_scheme": "https"}
            kwargs["widget"] = forms.TextInput({"class": "vURLField", "inputmode": "url"})
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "organiser":
            limit_organisers(field, request.user)
        return field

    def save_model(self, request: HttpRequest, obj: Subscription, form: Any, change: bool) -> None:
        if not change or {"url", "organiser"} & set(form.changed_data):
            obj.is_confined = organisers_of(request.user) is not None
        if "url" in form.changed_data:
            Subscription.objects.filter(pk=obj.pk).update(ending=b"", cut_short_at=None)
        obj.due_at, obj.succeeded = timezone.now(), None if obj.active else obj.succeeded
        # Not the columns that a fetch under way is about to write.
        obj.save(update_fields=[*form.changed_data, "is_confined", "due_at", "succeeded"] if change else None)
        Source.objects.filter(pk=obj.source_id or 0).update(organiser=obj.organiser)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        """Each is deleted on its own page, which asks what is to become of its events."""
        return {name: action for name, action in super().get_actions(request).items() if name != "delete_selected"}

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        context["count"] = events_of_subscription(context["object"], events_of(request.user)).count()
        return super().render_delete_form(request, context)

    def delete_model(self, request: HttpRequest, obj: Subscription) -> None:
        events = events_of_subscription(obj, events_of(request.user))
        unsubscribe(obj, events if request.POST.get("events") == "drafts" else events.none())

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if subscription := context["original"]:
            report = Report.from_json(subscription.report)
            context |= {"report": report, "is_awaited": _is_awaited(subscription), **what_remains(request, report)}
        return super().render_change_form(request, context, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, {"title": _("Subscriptions")})
        if self.get_queryset(request).filter(active=True, succeeded=None).exists():
            response["Refresh"] = "3"
        return response

    def problems(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        if not self.has_view_permission(request) or not (subscription := self.get_object(request, str(pk))):
            raise Http404
        return problems_download(Report.from_json(subscription.report))


def _is_awaited(subscription: Subscription) -> bool:
    return subscription.active and subscription.succeeded is None
