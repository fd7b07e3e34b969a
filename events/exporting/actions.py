"""The admin's actions that download the chosen events."""

from collections.abc import AsyncIterator
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from events.exporting.formats import FORMATS, Chunks, ExportRefused, Format
from events.models import Event
from eventsite.http import base_url


def _action(format: Format) -> Any:
    def export(
        model_admin: admin.ModelAdmin[Event], request: HttpRequest, events: QuerySet[Event]
    ) -> StreamingHttpResponse | None:
        try:
            chunks = format.chunks(events, base_url(request))
        except ExportRefused as refusal:
            messages.error(request, str(refusal))
            return None
        disposition = content_disposition_header(True, f"events-{timezone.localdate()}{format.suffix}")
        return StreamingHttpResponse(
            _streamed(chunks), format.content_type, headers={"Content-Disposition": disposition}
        )

    export.__name__ = f"export_{format.suffix[1:]}"
    return admin.action(export, description=format_lazy(_("Export as {}"), format.label), permissions=["view"])


async def _streamed(chunks: Chunks) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read an ordinary iterator to its end before it sent any of it."""
    next_chunk = sync_to_async(lambda: next(chunks, None))
    while (chunk := await next_chunk()) is not None:
        if chunk:
            yield chunk


EXPORT_ACTIONS = [_action(format) for format in FORMATS]
