from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

CONFIRMED = "confirmed"


def count_of_events(count: int) -> str:
    return ngettext("%d event", "%d events", count) % count


def answer(request: HttpRequest) -> Any:
    """The data for an action's form: none until its question has been answered."""
    return request.POST if CONFIRMED in request.POST else None


def ask(
    model_admin: admin.ModelAdmin[Any],
    request: HttpRequest,
    *,
    title: StrOrPromise,
    button: StrOrPromise,
    text: StrOrPromise = "",
    form: forms.BaseForm | None = None,
) -> TemplateResponse:
    """The page between choosing an action and doing it. It sends the selection back as it came, "all" included."""
    carried = ("action", "select_across", ACTION_CHECKBOX_NAME)
    context = {
        **model_admin.admin_site.each_context(request),
        "opts": model_admin.opts,
        "title": title,
        "button": button,
        "text": text,
        "form": form,
        "selection": [(name, value) for name in carried for value in request.POST.getlist(name)],
    }
    return TemplateResponse(request, "admin/events/question.html", context)
