import codecs

from django.http import HttpResponseBase
from django.utils.translation import gettext as _

from events.importing.report import Report
from eventsite.lib.downloads import csv_lines, csv_text, download


def problems_download(report: Report) -> HttpResponseBase:
    kinds = {_("Bad row"): report.bad_rows, _("Warning"): report.warnings}
    rows = [[kind, *map(csv_text, problem)] for kind, problems in kinds.items() for problem in problems.listed]
    for _event, title, difference in report.clashes:
        cause = _("%(part)s: “%(here)s” here, “%(source)s” in the source") % difference._asdict()
        rows.append([_("Not taken"), "", csv_text(title), csv_text(cause)])
    data = codecs.BOM_UTF8 + csv_lines([[_("Kind"), _("Where"), _("Title"), _("Cause")], *rows])
    return download(iter([data]), "problems.csv", "text/csv; charset=utf-8")
