import time
from pathlib import PurePosixPath
from typing import cast

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from events import search
from events.api.writing.callers import events_of_caller
from events.domain.access import events_of, may_preview
from events.domain.pictures import events_with_upload, for_a_phone, is_public_upload
from events.models import Event
from events.models.picture import FOLDER
from eventsite.domain.keys import bearer_token
from eventsite.lib import encoder
from eventsite.lib.metrics import exposition
from eventsite.server.postgres.base import DatabaseWrapper

PICTURE_TYPES = {
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".ico": "image/x-icon",
    ".jfif": "image/jpeg",
    ".jpe": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}

# A new worker's index may lack what was imported while the site was down. Under constant writes it never has it all.
_catching_up_until = time.monotonic() + 30


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    global _catching_up_until
    database = cast(DatabaseWrapper, connection).answers(seconds=1)
    current = database and search.is_current()
    if current:
        _catching_up_until = 0
    index = search.is_ready() and time.monotonic() > _catching_up_until
    meaning = encoder.is_current() if database else not settings.MEANING_MODEL
    report = {"database": database, "index": index, "index_is_current": current, "meaning_is_current": meaning}
    return JsonResponse(report, status=200 if database and index else 503)


@require_safe
def upload(request: HttpRequest, name: str) -> HttpResponse:
    """An uploaded picture. No other kind of file is public, and the sandbox keeps even an SVG from running."""
    is_public = is_public_upload(name)
    if not is_public and not _managed_by_caller(request, events_with_upload(name)):
        raise Http404
    try:
        content_type = PICTURE_TYPES[PurePosixPath(name).suffix.lower()]
        if "phone" in request.GET and name.startswith(f"{FOLDER}/"):
            content_type, content = "image/webp", for_a_phone(name)
        else:
            with default_storage.open(name) as picture:
                content = picture.read()
    except (KeyError, OSError, ValueError, SuspiciousFileOperation):
        raise Http404 from None
    headers = {
        "Content-Security-Policy": "default-src 'none'; sandbox",
        "Cache-Control": "max-age=3600" if is_public else "private, no-store",
    }
    return HttpResponse(content, content_type, headers=headers)


def _managed_by_caller(request: HttpRequest, events: QuerySet[Event]) -> bool:
    managed = events_of(request.user) if may_preview(request.user) else events_of_caller(request)
    return (events & managed).exists()


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(bearer_token(request.headers.get("Authorization", "")), settings.METRICS_TOKEN):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(exposition(), "text/plain; version=0.0.4; charset=utf-8")
