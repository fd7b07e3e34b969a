from typing import Any

import orjson
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from chat.admin.agents.api_forms import ApiForm, CredentialForm, CredentialFormSet
from chat.admin.agents.operations import OperationsForm
from chat.admin.agents.shared import AgentsAdmin, PartOfItsParent
from chat.models.rest import ApiDocument, Credential, RestApi
from chat.tools.openapi import Document
from eventsite.models import Receipt


class CredentialInline(PartOfItsParent):
    model = Credential
    form = CredentialForm
    formset = CredentialFormSet  # type: ignore[assignment]
    fields = ["kind", "name", "new_secret"]


@admin.register(RestApi)
class ApiAdmin(AgentsAdmin[RestApi]):
    form = ApiForm
    inlines = [CredentialInline]
    list_display = ["name", "base_url", "tool_count"]
    search_fields = ["name", "base_url"]

    def get_fieldsets(self, request: HttpRequest, obj: RestApi | None = None) -> list[Any]:
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ["name", "base_url", "more_methods"]})]
        document = ["document_url", "fetch_again", "file"] if obj and obj.document_url else ["document_url", "file"]
        advice = _("If the API has one, you can tick its operations next. Otherwise describe its endpoints by hand.")
        return [
            (None, {"fields": ["name"]}),
            (_("OpenAPI document"), {"fields": document, "description": advice}),
            (_("Requests"), {"fields": ["base_url", "more_methods"]}),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RestApi]:
        return super().get_queryset(request).annotate(tool_count=Count("tools")).order_by("name")

    def state_of(self, obj: RestApi) -> object:
        return super().state_of(obj), list(obj.credentials.values())

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.choose_operations)
        return [path("<int:object_id>/operations/", view, name="chat_restapi_operations"), *super().get_urls()]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["has_document"] = ApiDocument.objects.filter(api=context["object_id"]).exists()
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: RestApi, form: ApiForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        form.save_document()

    def response_post_save_add(self, request: HttpRequest, obj: RestApi) -> Any:
        if ApiDocument.objects.filter(api=obj).exists():
            return redirect("admin:chat_restapi_operations", obj.pk)
        return redirect(f"{reverse('admin:chat_resttool_add')}?api={obj.pk}")

    def choose_operations(self, request: HttpRequest, object_id: int) -> HttpResponse:
        api = self.object_to_change(request, object_id, also_needs="chat.add_resttool")
        document = Document(orjson.loads(get_object_or_404(ApiDocument, api=api).json), api.document_url)
        form = OperationsForm(api, document, request, request.POST if request.method == "POST" else None)
        if form.is_bound and (counts := _make_tools_once(request, form)):
            made, reused = counts
            if made:
                message = ngettext("Made %d tool. Try it next.", "Made %d tools. Try them next.", made)
                messages.success(request, message % made)
            if reused:
                message = ngettext("Reused %d tool that was there.", "Reused %d tools that were there.", reused)
                messages.success(request, message % reused)
            return redirect(_tools_url(api))
        return self.page(request, "admin/chat/restapi/operations.html", api, title=_("Choose operations"), form=form)

    @admin.display(description=_("tools"), ordering="tool_count")
    def tool_count(self, api: Any) -> str:
        return format_html('<a href="{}">{}</a>', _tools_url(api), api.tool_count)


@transaction.atomic
def _make_tools_once(request: HttpRequest, form: OperationsForm) -> list[int] | None:
    """How many were made, and how many reused.

    Each showing of the page has another CSRF token, so only a double click or a reload sends the same values.
    """
    receipt = Receipt.claim(request.user.pk, request.path, list(request.POST.lists()))
    if not receipt.result and form.is_valid() and (tools := form.save()):
        reused = sum(tool in form.present for tool in tools)
        receipt.result = [len(tools) - reused, reused]
        receipt.save()
    return receipt.result or None


def _tools_url(api: RestApi) -> str:
    return f"{reverse('admin:chat_resttool_changelist')}?api__id__exact={api.pk}"
