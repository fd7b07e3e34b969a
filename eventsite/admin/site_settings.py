from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from events.domain import pictures
from events.domain.prices import announce_default_currency
from events.places import find_cities
from eventsite.admin.embedding import page_context
from eventsite.change_forms import CarefulAdmin
from eventsite.models import SiteSettings

LOGO_FORMATS = [*pictures.FORMATS, "ICO", "BMP", "TIFF"]


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    class Meta:
        field_classes = {"logo": forms.FileField}  # An ImageField would judge the file by its name.
        widgets = {
            "colour": forms.ColorInput,
            "crisis_text": forms.Textarea({"rows": 4, "class": "vLargeTextField"}),
            "instructions": forms.Textarea({"rows": 4, "class": "vLargeTextField"}),
        }

    def clean_logo(self) -> Any:
        """Drawn afresh, so that every browser can show it and it is quick to load."""
        logo = self.cleaned_data["logo"]
        return pictures.redraw(logo, LOGO_FORMATS).thumbnail if isinstance(logo, UploadedFile) else logo

    def clean_currency(self) -> str:
        return str(self.cleaned_data["currency"]).upper()

    def clean_home_area(self) -> str:
        town: str = self.cleaned_data["home_area"]
        if town and not find_cities(town):
            raise forms.ValidationError(_("No town of this name is known. Try a larger one nearby."))
        return town


@admin.register(SiteSettings)
class SiteSettingsAdmin(CarefulAdmin[SiteSettings]):
    """There is one row, so its list leads straight to its form."""

    form = SiteSettingsForm

    def get_urls(self) -> list[URLPattern]:
        return [
            path("embed/", self.admin_site.admin_view(self.embed_view), name="eventsite_embed"),
            *super().get_urls(),
        ]

    def embed_view(self, request: HttpRequest) -> HttpResponse:
        """For all staff, as it changes nothing and shows only what is public."""
        context = self.admin_site.each_context(request) | {"title": _("Put events on another site")}
        context["is_nav_sidebar_enabled"] = False  # The preview needs the room.
        return render(request, "admin/eventsite/embed.html", context | page_context(request))

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: SiteSettingsForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "currency" in form.changed_data:
            announce_default_currency()

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect("admin:eventsite_sitesettings_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> SiteSettings:
        return SiteSettings.load()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteSettings | None = None) -> bool:
        return False
