"""The admin's actions that download the chosen events."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from events.exporting.formats import FORMATS, ExportRefused, Format
from events.models import Event
from eventsite.lib.downloads import download
from eventsite.lib.http import base_url


def _action(format: Format) -> Any:
    def export(
        model_admin: admin.ModelAdmin[Event], request: HttpRequest, events: QuerySet[Event]
    ) -> StreamingHttpResponse | None:
        try:
            chunks = format.chunks(events, base_url(request))
        except ExportRefused as refusal:
            messages.error(request, str(refusal))
            return None
        return download(chunks, f"events-{timezone.localdate()}{format.suffix}", format.content_type)

    export.__name__ = f"export_{format.suffix[1:]}"
    return admin.action(export, description=format_lazy(_("Export as {}"), format.label), permissions=["view"])


EXPORT_ACTIONS = [_action(format) for format in FORMATS]
