from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from chat.admin.answers import lessons, trial
from chat.answers.importing import Report, import_answers
from chat.models.answers import Answer
from events.importing.errors import ImportRefused
from eventsite.change_forms import CarefulAdmin

PROBLEMS_SHOWN = 20


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}))


@admin.register(Answer)
class AnswerAdmin(CarefulAdmin[Answer]):
    fields = ["question", "text", "phrasings"]
    formfield_overrides = {
        models.CharField: {"widget": forms.TextInput({"class": "vLargeTextField", "dir": "auto"})},
        models.TextField: {"widget": forms.Textarea({"class": "vLargeTextField", "dir": "auto", "rows": 5})},
    }
    list_display = ["question", "beginning", "phrasing_count", "updated_at"]
    search_fields = ["question", "text", "phrasings"]

    @admin.display(description=_("answer"))
    def beginning(self, answer: Answer) -> str:
        return Truncator(answer.text).chars(120)

    @admin.display(description=_("other ways to ask"))
    def phrasing_count(self, answer: Answer) -> int:
        return len(answer.ways_to_ask) - 1

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, Any] = {
            "import": self.import_view,
            "try": self.try_view,
            "phrasing": require_POST(lessons.add_phrasing),
            "alias": require_POST(lessons.add_alias),
        }
        guarded = self.admin_site.admin_view
        own = [path(f"{name}/", guarded(view), name=f"chat_answer_{name}") for name, view in views.items()]
        return [*own, *super().get_urls()]

    def try_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return self._page(request, "try", _("Try a question"), **trial.page_context(request))

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if form.is_valid():
            try:
                report = _import(form.cleaned_data["file"])
            except ImportRefused as refusal:
                form.add_error("file", str(refusal))
            else:
                messages.add_message(request, messages.SUCCESS if report.counts else messages.WARNING, str(report))
                for problem in report.problems[:PROBLEMS_SHOWN]:
                    messages.warning(request, problem)
                return redirect("admin:chat_answer_changelist")
        return self._page(request, "import", _("Import answers"), form=form)

    def _page(self, request: HttpRequest, name: str, title: object, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        return TemplateResponse(request, f"admin/chat/answer/{name}.html", context)


def _import(upload: "UploadedFile[bytes]") -> Report:
    with NamedTemporaryFile() as file:
        file.writelines(upload.chunks())
        file.flush()
        return import_answers(Path(file.name))
