from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from chat.admin.conversations import ReadOnlyAdmin
from chat.admin.insights.charts import Chart
from chat.admin.insights.report import COUNTED, Day, Report
from chat.models import Insights, Turn

PERIODS = (7, 30, 90, 365)
USUAL_PERIOD = 30
SUMMED = ("questions", "searches", "empty_searches", "helpful", "unhelpful", "tokens_read", "tokens_written", *COUNTED)


@admin.register(Insights)
class InsightsAdmin(ReadOnlyAdmin[Insights]):
    """One page of charts, for those who may read conversations."""

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="chat_insights_changelist")]

    def has_view_permission(self, request: HttpRequest, obj: Insights | None = None) -> bool:
        return request.user.has_perm("chat.view_conversation")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        periods = sorted({min(period, settings.CONVERSATION_DAYS) for period in PERIODS})
        usual = min(USUAL_PERIOD, periods[-1])
        period = next((period for period in periods if str(period) == request.GET.get("days")), usual)
        report = Report(period)
        days = report.days()
        context = {
            **self.admin_site.each_context(request),
            "title": _("What visitors want"),
            "opts": self.opts,
            "periods": periods,
            "period": period,
            "report": report,
            "days": days,
            "total": {name: sum(getattr(day, name) for day in days) for name in SUMMED},
            "charts": _charts(days),
        }
        return TemplateResponse(request, "admin/chat/insights/page.html", context)


def _charts(days: list[Day]) -> list[Chart]:
    charts = {
        _("Replies per day"): {str(Turn.Outcome(kind).label): [getattr(day, kind) for day in days] for kind in COUNTED},
        _("Feedback"): {
            _("Helpful"): [day.helpful for day in days],
            _("Not helpful"): [day.unhelpful for day in days],
        },
        _("Tokens"): {
            _("Read"): [day.tokens_read for day in days],
            _("Written"): [day.tokens_written for day in days],
        },
        _("Time to first word"): {_("Median, in ms"): [round(day.median_first_word_ms or 0) for day in days]},
    }
    return [Chart(title, [day.date for day in days], series) for title, series in charts.items()]
