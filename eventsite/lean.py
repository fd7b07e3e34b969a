"""A short way to public, cookie-free views. Django's middleware hop between threads, which costs ten times a search."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.exception import response_for_exception
from django.http import HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, ResolverMatch, resolve

from eventsite.middleware import ContentSecurityPolicyMiddleware
from eventsite.threads import in_database_thread

View = TypeVar("View", bound=Callable[..., Awaitable[HttpResponse]])
Application = Callable[[Any, Any, Any], Awaitable[None]]

_lean_views: set[object] = set()


def lean(view: View) -> View:
    """Mark an async view that needs no session, user, language or request body."""
    _lean_views.add(view)
    return view


class LeanRoute:
    """Answers good GET requests for lean views, with the usual security headers. All else goes to `application`."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.security = SecurityMiddleware(_no_view)
        self.security_headers: dict[bool, dict[bytes, bytes]] = {}

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        match = _lean_match(scope["path"]) if scope["method"] == "GET" else None
        if not match or not (request := self._good_request(scope)):
            await self.application(scope, receive, send)
            return
        try:
            response = await match.func(request, **match.kwargs)
        except Exception as error:
            response = await in_database_thread(response_for_exception)(request, error)
        body = response.content
        headers = self._security_headers(request) | _headers_of(response) | {b"Content-Length": b"%d" % len(body)}
        await send({"type": "http.response.start", "status": response.status_code, "headers": list(headers.items())})
        await send({"type": "http.response.body", "body": body})

    def _security_headers(self, request: ASGIRequest) -> dict[bytes, bytes]:
        """What the middleware add depends only on whether the request came over HTTPS."""
        is_secure = request.is_secure()
        if is_secure not in self.security_headers:
            sample = HttpResponse()
            del sample["Content-Type"]
            for middleware in ContentSecurityPolicyMiddleware, XFrameOptionsMiddleware, SecurityMiddleware:
                middleware(_no_view).process_response(request, sample)
            self.security_headers[is_secure] = _headers_of(sample)
        return self.security_headers[is_secure]

    def _good_request(self, scope: dict[str, Any]) -> ASGIRequest | None:
        try:
            request = ASGIRequest(scope, BytesIO())
            request.get_host()
        except (SuspiciousOperation, UnicodeDecodeError):
            return None
        return None if self.security.process_request(request) else request


def _headers_of(response: HttpResponse) -> dict[bytes, bytes]:
    return {name.encode(): value.encode("latin-1") for name, value in response.items()}


@lru_cache(maxsize=256)
def _lean_match(path: str) -> ResolverMatch | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return match if match.func in _lean_views else None


def _no_view(request: object) -> HttpResponse:
    raise NotImplementedError
