import time
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from asgiref.sync import async_to_sync
from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from chat.admin.agents.secret_field import KEPT, SecretField
from chat.admin.agents.shared import AgentsAdmin, is_another_host
from chat.agents.connections import import_model_client
from chat.core.messages import Reply
from chat.llm import Model, ModelError, stream_reply
from chat.models.agents import Connection

TEST_QUESTION = {"role": "user", "content": "Call the tool ping."}
TEST_TOOL = {
    "type": "function",
    "function": {"name": "ping", "description": "Checks the line.", "parameters": {"type": "object", "properties": {}}},
}


class ConnectionForm(forms.ModelForm[Connection]):
    new_key = SecretField(label=_("Key"), help_text=_("It is never shown again. A local server may need none."))
    remove_key = forms.BooleanField(label=_("Remove the key"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.api_key:
            self.fields["new_key"].widget.attrs["placeholder"] = KEPT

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

    def get_fields(self, request: HttpRequest, obj: Connection | None = None) -> list[Any]:
        key = ["new_key", "remove_key"] if obj and obj.api_key else ["new_key"]
        return [
            "name",
            "base_url",
            *(key if self.has_change_permission(request) or not obj else []),
            "model",
            "is_default",
        ]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.test_environment))
        return [path("test/", view, name="chat_connection_test"), *super().get_urls()]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A filter such as ?api_key__startswith= would spell out the key."""
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        model = Model.from_environment()
        return super().changelist_view(request, {"environment_model": model and model.name})

    def save_model(self, request: HttpRequest, obj: Connection, form: ConnectionForm, change: bool) -> None:
        if obj.is_default:
            Connection.objects.update(is_default=False)
        super().save_model(request, obj, form, change)
        if "_test" in request.POST:  # After the commit, so that a slow model holds no lock.
            transaction.on_commit(lambda: self._test(request, obj.as_model()))

    def response_post_save_change(self, request: HttpRequest, obj: Connection) -> Any:
        if "_test" in request.POST:
            return redirect("admin:chat_connection_change", obj.pk)
        return super().response_post_save_change(request, obj)

    response_post_save_add = response_post_save_change

    def test_environment(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if model := Model.from_environment():
            self._test(request, model)
        return redirect("admin:chat_connection_changelist")

    @admin.display(description=_("key"), boolean=True)
    def has_key(self, connection: Connection) -> bool:
        return bool(connection.api_key)

    def _test(self, request: HttpRequest, model: Model) -> None:
        import_model_client()
        started = time.perf_counter()
        try:
            calls_tools = _calls_tools(replace(model, metered=False))
        except ModelError as error:
            messages.error(
                request, _("The model %(model)s gave no answer. %(cause)s") % {"model": model.name, "cause": error}
            )
            return
        facts = {"model": model.name, "seconds": time.perf_counter() - started}
        if calls_tools:
            messages.success(
                request, _("The model %(model)s answered in %(seconds).1f seconds, and can call tools.") % facts
            )
        else:
            message = _("The model %(model)s answered in %(seconds).1f seconds, but called no tool when asked to.")
            messages.warning(request, message % facts)


@async_to_sync
async def _calls_tools(model: Model) -> bool:
    async with aclosing(stream_reply(model, [TEST_QUESTION], [TEST_TOOL])) as stream:
        return any([isinstance(piece, Reply) and bool(piece.calls) async for piece in stream])
