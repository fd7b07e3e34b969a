from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from chat.admin.agents.connection_trial import report_trial
from chat.admin.agents.secret_field import KEPT, SecretField
from chat.admin.agents.shared import AgentsAdmin, is_another_host
from chat.core.providers import PROVIDERS
from chat.llm import Model
from chat.models.agents import Connection

ADDRESSES = {name: provider.address for name, provider in PROVIDERS.items()}


class ConnectionForm(forms.ModelForm[Connection]):
    new_key = SecretField(label=_("Key"), help_text=_("It is never shown again. A local server may need none."))
    remove_key = forms.BooleanField(label=_("Remove the key"), required=False)

    class Meta:
        widgets = {"parameters": forms.Textarea({"rows": 3, "class": "vLargeTextField"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["parameters"] = self.instance.parameters or {}
        if self.instance.api_key:
            self.fields["new_key"].widget.attrs["placeholder"] = KEPT

    def clean_base_url(self) -> str:
        """A preset's address that was left in the field gives way to that of the chosen provider."""
        address: str = self.cleaned_data["base_url"]
        chosen = PROVIDERS.get(self.cleaned_data.get("provider", ""))
        if chosen and address in ADDRESSES.values():
            if chosen.needs_own_address:
                raise forms.ValidationError(_("Enter your own address, in the form %s.") % chosen.address)
            return chosen.address
        return address

    def clean(self) -> None:
        super().clean()
        stored, entered = self.instance, self.cleaned_data
        if entered.get("new_key") or entered.get("remove_key"):
            stored.api_key = entered.get("new_key", "")
        elif stored.api_key and is_another_host(stored.base_url, entered.get("base_url", stored.base_url)):
            self.add_error("new_key", _("The address is on another host, so enter the key again or remove it."))


@admin.register(Connection)
class ConnectionAdmin(AgentsAdmin[Connection]):
    form = ConnectionForm
    list_display = ["name", "model", "base_url", "has_key", "is_default"]

    def get_fieldsets(self, request: HttpRequest, obj: Connection | None = None) -> list[Any]:
        key = ["new_key", "remove_key"] if obj and obj.api_key else ["new_key"]
        key = key if self.has_change_permission(request) or not obj else []
        return [
            (None, {"fields": ["name", "provider", "base_url", *key, "model", "is_default"]}),
            (_("Requests"), {"fields": ["api", "context_tokens", "parameters"]}),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_default": not Connection.objects.exists(), **super().get_changeform_initial_data(request)}

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "provider":
            kwargs["choices"] = db_field.get_choices(blank_choice=[("", _("Judge by the address"))])
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context |= _who_answers() | {"addresses": ADDRESSES}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.test_environment))
        return [path("test/", view, name="chat_connection_test"), *super().get_urls()]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A filter such as ?api_key__startswith= would spell out the key."""
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, _who_answers())

    def save_model(self, request: HttpRequest, obj: Connection, form: ConnectionForm, change: bool) -> None:
        if obj.is_default:
            Connection.objects.update(is_default=False)
        super().save_model(request, obj, form, change)
        if "_test" in request.POST:  # After the commit, so that a slow model holds no lock.
            transaction.on_commit(lambda: report_trial(request, obj.as_model()))

    def response_post_save_change(self, request: HttpRequest, obj: Connection) -> Any:
        if "_test" in request.POST:
            return redirect("admin:chat_connection_change", obj.pk)
        return super().response_post_save_change(request, obj)

    response_post_save_add = response_post_save_change

    def test_environment(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if model := Model.from_environment():
            report_trial(request, model)
        return redirect("admin:chat_connection_changelist")

    @admin.display(description=_("key"), boolean=True)
    def has_key(self, connection: Connection) -> bool:
        return bool(connection.api_key)


def _who_answers() -> dict[str, Any]:
    model = Model.from_environment()
    return {"environment_model": model and model.name, "default": Connection.objects.filter(is_default=True).first()}
