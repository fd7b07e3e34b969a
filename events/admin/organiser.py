from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.http import HttpRequest

from events.admin.access import organisers_of
from events.admin.fields import TimeZoneInput
from events.admin.shared import UsedByEventsAdmin
from events.models import Organiser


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

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and organisers_of(request.user) is None

    def has_delete_permission(self, request: HttpRequest, obj: Organiser | None = None) -> bool:
        """Not while it has coordinators: losing their last organiser would lift their limit."""
        return super().has_delete_permission(request, obj) and not (obj and obj.coordinators.exists())
