from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from chat.admin.agents.shared import AgentsAdmin, PartOfItsParent
from chat.admin.agents.tool_trial import ArgumentsForm, try_tool
from chat.models.rest import Method, Parameter, RestTool
from chat.tools.rest.enricher import id_parameter
from chat.tools.rest.paths import PLACEHOLDER, check_path, complete_parameters

CARD_FIELDS = ("card_title", "card_subtitle", "card_text", "card_url", "card_image", "card_start")


class ToolForm(forms.ModelForm[RestTool]):
    def clean_path(self) -> str:
        path: str = self.cleaned_data["path"]
        check_path(path)
        return path

    def clean(self) -> None:
        super().clean()
        if other := self.cleaned_data.get("enrich_with"):
            parameters = other.parameters.all()
            if not id_parameter(parameters, self.cleaned_data.get("enrich_parameter", "")):
                names = ", ".join(each.name for each in parameters if not each.fixed)
                self.add_error("enrich_parameter", _("Name the parameter that takes the ids. It has: %s") % names)


class ParameterForm(forms.ModelForm[Parameter]):
    class Meta:
        widgets = {"description": forms.Textarea({"rows": 2}), "rules": forms.Textarea({"rows": 2})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["rules"] = self.instance.rules or {}

    def clean(self) -> None:
        super().clean()
        tool = self.fields["tool"].parent_instance  # type: ignore[attr-defined]
        name, place = self.cleaned_data.get("name"), self.cleaned_data.get("place")
        if name and place == Parameter.Place.PATH and name not in PLACEHOLDER.findall(tool.path.partition("?")[0]):
            self.add_error("name", _("The path has no {%s}.") % name)
        if tool.method == Method.GET and place in (Parameter.Place.FIELD, Parameter.Place.BODY, Parameter.Place.FORM):
            self.add_error("place", _("A GET request has no body."))


class ParameterInline(PartOfItsParent):
    model = Parameter
    form = ParameterForm
    fields = ["name", "place", "type", "required", "description", "fixed", "style", "rules"]


@admin.register(RestTool)
class ToolAdmin(AgentsAdmin[RestTool]):
    form = ToolForm
    inlines = [ParameterInline]
    list_display = ["name", "api", "method", "path", "used_by", "try_it"]
    list_filter = ["api"]
    search_fields = ["name", "path", "description"]
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 3, "class": "vLargeTextField"})}}
    fieldsets = [
        (None, {"fields": ["api", "name", "description", "method", "path", "media_type"]}),
        (
            _("Rows"),
            {
                "description": _("These are JMESPath expressions. “Try it” shows what they pick."),
                "fields": ["rows", "total", "fields", "max_rows"],
            },
        ),
        (
            _("Second call, for links and pictures"),
            {"classes": ["collapse"], "fields": ["enrich_with", "enrich_parameter", "row_id", "enrich_id"]},
        ),
        (
            _("Cards"),
            {
                "classes": ["collapse"],
                "description": _("JMESPath on the fields that are kept, and on those that the second call adds."),
                "fields": CARD_FIELDS,
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RestTool]:
        return super().get_queryset(request).select_related("api").prefetch_related("agents")

    def state_of(self, obj: RestTool) -> object:
        return super().state_of(obj), list(obj.parameters.values())

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.try_view)
        return [path("<int:object_id>/try/", view, name="chat_resttool_try"), *super().get_urls()]

    def get_field_queryset(self, db: str | None, db_field: Any, request: HttpRequest | None) -> Any:
        return RestTool.objects.select_related("api") if db_field.name == "enrich_with" else None

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        complete_parameters(form.instance)

    def response_post_save_add(self, request: HttpRequest, obj: RestTool) -> Any:
        return redirect("admin:chat_resttool_try", obj.pk)

    def response_post_save_change(self, request: HttpRequest, obj: RestTool) -> Any:
        if "_try" in request.POST:
            return redirect("admin:chat_resttool_try", obj.pk)
        return super().response_post_save_change(request, obj)

    def try_view(self, request: HttpRequest, object_id: int) -> HttpResponse:
        tool = self.object_to_change(request, object_id)
        form = ArgumentsForm(tool, request.POST if request.method == "POST" else None)
        trial = try_tool(tool, form.arguments(), request) if form.is_valid() else None
        return self.page(request, "admin/chat/resttool/try.html", tool, title=_("Try it"), form=form, trial=trial)

    @admin.display(description=_("agents"))
    def used_by(self, tool: RestTool) -> str:
        return ", ".join(agent.name for agent in tool.agents.all())

    @admin.display(description=_("test"))
    def try_it(self, tool: RestTool) -> str:
        return format_html('<a href="{}">{}</a>', reverse("admin:chat_resttool_try", args=[tool.pk]), _("Try it"))
