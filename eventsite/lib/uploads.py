"""Who may send a large request.

Daphne takes in a whole body before Django can ask who sent it. So staff get a signed cookie, which the server
can check as soon as the headers arrive.
"""

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

COOKIE = "may_upload"
ADMIN_PATH = "/admin/"
LARGEST_BODY = 4 * 1024 * 1024
LARGEST_STAFF_BODY = 256 * 1024 * 1024


def largest_body(cookie: str) -> int:
    return LARGEST_STAFF_BODY if _is_genuine(cookie) else LARGEST_BODY


class UploadPermitMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_staff = request.path.startswith(ADMIN_PATH) and response.status_code < 500 and request.user.is_staff
        if is_staff and not _is_genuine(request.COOKIES.get(COOKIE, "")):
            response.set_cookie(
                COOKIE,
                signing.dumps(True, salt=COOKIE),
                path=ADMIN_PATH,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def _is_genuine(cookie: str) -> bool:
    try:
        return bool(signing.loads(cookie, salt=COOKIE, max_age=settings.SESSION_COOKIE_AGE))
    except signing.BadSignature:
        return False
