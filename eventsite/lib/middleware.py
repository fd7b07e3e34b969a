import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from eventsite.lib.database import first_line

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: https: http:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
_STYLES = "eventsite.styles"

logger = logging.getLogger(__name__)


def allow_style(request: HttpRequest, digest: str) -> None:
    """Let the page hold the style element that has this SHA-256, in Base64."""
    request.META.setdefault(_STYLES, []).append(f"'sha256-{digest}'")


def policy_for(request: HttpRequest) -> str:
    styles = " ".join(request.META.get(_STYLES, ()))
    return f"{CONTENT_SECURITY_POLICY}; style-src 'self' {styles}" if styles else CONTENT_SECURITY_POLICY


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    """Pages load only this site's files, and pictures from anywhere. A view may set a policy of its own."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Content-Security-Policy", policy_for(request))
        return response


class DatabaseOutageMiddleware(MiddlewareMixin):
    """An outage is no bug: crawlers should come back later, and the log needs one line, not a traceback."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError):
            return None
        logger.error("The database failed: %s.", first_line(exception))
        return HttpResponse(render_to_string("500.html"), status=503, headers={"Retry-After": "10"})
