from pathlib import PurePosixPath

from django.core.files.storage import default_storage
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from events import search

PICTURE_TYPES = {
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    parts = {"database": _database_answers(), "index": search.is_ready()}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


@require_safe
@cache_control(max_age=60 * 60)
def upload(request: HttpRequest, name: str) -> HttpResponse:
    """An uploaded picture. No other kind of file is public, and the sandbox keeps even an SVG from running."""
    try:
        content_type = PICTURE_TYPES[PurePosixPath(name).suffix.lower()]
        with default_storage.open(name) as picture:
            content = picture.read()
    except (KeyError, OSError, ValueError):
        raise Http404 from None
    return HttpResponse(content, content_type, headers={"Content-Security-Policy": "default-src 'none'; sandbox"})


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
