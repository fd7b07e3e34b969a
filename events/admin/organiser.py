from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from events.admin.confirmation import answer, ask
from events.admin.coordinator_form import CoordinatorForm
from events.admin.shared import UsedByEventsAdmin
from events.domain.access import organisers_of
from events.forms.fields import TimeZoneInput
from events.models import Organiser
from eventsite.mail.invitations import invite


@admin.register(Organiser)
class OrganiserAdmin(UsedByEventsAdmin):
    event_field = "organiser"
    list_display = ["name", "email", "url", "event_link"]
    search_fields = ["name", "email"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Organiser]:
        own = organisers_of(request.user)
        return (Organiser.objects.all() if own is None else own).order_by("name")

    def get_fields(self, request: HttpRequest, obj: Organiser | None = None) -> list[Any]:
        """The list of coordinators names users and grants rights, so it is for those who manage users."""
        fields = ["name", "email", "phone", "url", "time_zone"]
        return [*fields, "coordinators"] if request.user.has_perm("auth.change_user") else fields

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "time_zone":
            kwargs["widget"] = TimeZoneInput
        elif db_field.name == "coordinators":
            staff = get_user_model().objects.filter(is_staff=True, is_superuser=False).order_by("username")
            kwargs |= {"queryset": staff, "widget": forms.CheckboxSelectMultiple}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.add_coordinator)
        return [path("add-coordinator/", view, name="events_add_coordinator"), *super().get_urls()]

    @method_decorator(sensitive_post_parameters())
    def add_coordinator(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perms(["auth.add_user", "auth.change_user"]):
            raise PermissionDenied
        form = CoordinatorForm(answer(request))
        if not form.is_valid():
            text = _("A coordinator manages events, and sees no keys, users or conversations.")
            return ask(self, request, title=_("Add a coordinator"), text=text, button=_("Add"), form=form)
        user = form.save()
        self.log_addition(request, user, [{"added": {}}])
        if form.is_invited:
            return invite(request, [user])
        messages.success(request, _("The coordinator “%s” can now log in.") % user)
        return redirect("admin:index")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and organisers_of(request.user) is None

    def has_delete_permission(self, request: HttpRequest, obj: Organiser | None = None) -> bool:
        return super().has_delete_permission(request, obj) and organisers_of(request.user) is None
