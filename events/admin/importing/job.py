"""Upload a file, answer what it leaves open, look at the preview, and import it."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from events.admin.importing.forms import AnswersForm, UploadForm
from events.admin.importing.problems import problems_download
from events.admin.importing.source import what_remains
from events.importing import uploads
from events.importing.report import Report
from events.models.imports import ImportJob

State = ImportJob.State


@admin.register(ImportJob)
class ImportJobAdmin(admin.ModelAdmin[ImportJob]):
    list_display = ["name", "uploaded_at", "user", "state", "outcome"]
    ordering = ["-pk"]
    actions = None

    @admin.display(description=_("result"))
    def outcome(self, job: ImportJob) -> str:
        return str(job.message)

    def get_queryset(self, request: HttpRequest) -> QuerySet[ImportJob]:
        """A file may hold private columns, so it is its owner's alone."""
        jobs = ImportJob.objects.defer("report")
        return jobs if request.user.is_superuser else jobs.filter(user=request.user.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(uploads.PERMISSIONS)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_add_permission(request) and not (obj and obj.state in uploads.RUNNING)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("new/", view(self.add_view), name="events_import"),
            path("<int:pk>/problems.csv", view(self.problems), name="events_importjob_problems"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Imports")})

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        form = UploadForm(request.user, *sent, source=request.GET.get("source", ""))
        if not form.is_valid():
            return self._page(request, "upload", title=_("Import events"), form=form)
        file = form.cleaned_data["file"]
        job = ImportJob(name=file.name, user_id=request.user.pk, organiser=form.cleaned_data["organiser"])
        if source := form.cleaned_data.get("source"):
            job.answers["source_id"] = source.pk
        uploads.store(job, file)
        return redirect("admin:events_importjob_change", job.pk)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        job = self._job(request, int(object_id) if object_id.isdecimal() else 0)
        report = Report.from_json(job.report)
        form = AnswersForm(job, report, request.POST if {"check", "answers"} & request.POST.keys() else None)
        # What is imported is what was previewed, so changed answers lead to a new preview first.
        if "import" in request.POST and not (form.is_bound and form.has_changed()):
            answers = {"skip_bad_rows": bool(report.bad_rows.count)}
            uploads.resume(job, State.IMPORTING, answers, only_from=[State.CHECKED])
        elif form.is_valid():
            uploads.resume(job, State.CHECKING, form.answers(), only_from=[State.ASKING, State.CHECKED, State.REFUSED])
        else:
            is_running = job.state in uploads.RUNNING
            page = "progress" if is_running else "job"
            since = what_remains(request, report) if job.state == State.IMPORTED else {}
            response = self._page(request, page, title=job.name, job=job, report=report, form=form, **since)
            if is_running:
                response["Refresh"] = "1"
            return response
        return redirect(request.path)

    def problems(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        return problems_download(Report.from_json(self._job(request, pk).report))

    def _job(self, request: HttpRequest, pk: int) -> ImportJob:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return get_object_or_404(self.get_queryset(request), pk=pk)

    def _page(self, request: HttpRequest, name: str, **context: Any) -> TemplateResponse:
        context |= {**self.admin_site.each_context(request), "opts": self.opts}
        return TemplateResponse(request, f"admin/importing/{name}.html", context)
