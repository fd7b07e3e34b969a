"""A short way to cookie-free views. Django's middleware hop between threads, which costs ten times a search."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.handlers.exception import response_for_exception
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, ResolverMatch, resolve

from eventsite.lib.middleware import ContentSecurityPolicyMiddleware
from eventsite.lib.threads import in_database_thread

View = TypeVar("View", bound=Callable[..., Awaitable[HttpResponseBase]])
Application = Callable[[Any, Any, Any], Awaitable[None]]

_lean_views: set[object] = set()
_queries: set[object] = set()


def lean(view: View) -> View:
    """Mark an async view that needs no session, user or language."""
    _lean_views.add(view)
    return view


def lean_query(view: View) -> View:
    """Mark a lean view whose POST is like a GET: it answers whole, and needs no thread of its own."""
    _queries.add(view)
    return lean(view)


def is_lean(path: str) -> bool:
    return _lean_match(path) is not None


class LeanRoute:
    """Answers good requests for lean views, with the usual security headers. All else goes to `application`."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.body_handler = _WithoutMiddleware()
        self.security = SecurityMiddleware(_no_view)
        self.security_headers: dict[bool, dict[bytes, bytes]] = {}

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        match = _lean_match(scope["path"]) if scope["method"] in ("GET", "POST", "PUT", "PATCH", "DELETE") else None
        if not match or not (request := self._good_request(scope)):
            await self.application(scope, receive, send)
            return
        if match.func in _queries:
            request = ASGIRequest(scope, await _body_of(receive))
        elif request.method != "GET":
            await self.body_handler(scope, receive, send)  # type: ignore[arg-type]
            return
        response = await _respond(request, match)
        body = response.content
        headers = self._security_headers(request) | _headers_of(response)
        if response.status_code != 304:  # Its length would have to be that of the body which it stands for.
            headers[b"Content-Length"] = b"%d" % len(body)
        await send({"type": "http.response.start", "status": response.status_code, "headers": list(headers.items())})
        await send({"type": "http.response.body", "body": body})

    def _security_headers(self, request: ASGIRequest) -> dict[bytes, bytes]:
        """What the middleware add depends only on whether the request came over HTTPS."""
        is_secure = request.is_secure()
        if is_secure not in self.security_headers:
            sample = HttpResponse()
            del sample["Content-Type"]
            _add_security_headers(request, sample)
            self.security_headers[is_secure] = _headers_of(sample)
        return self.security_headers[is_secure]

    def _good_request(self, scope: dict[str, Any]) -> ASGIRequest | None:
        try:
            request = ASGIRequest(scope, BytesIO())
            request.get_host()
        except (SuspiciousOperation, UnicodeDecodeError):
            return None
        return None if self.security.process_request(request) else request


class _WithoutMiddleware(ASGIHandler):
    """Django's own handling of a request's body, a streamed reply and a client that hangs up."""

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponse = await _respond(request, _lean_match(request.path))
        _add_security_headers(request, response)
        if not response.streaming:
            response["Content-Length"] = len(response.content)
        return response


async def _body_of(receive: Any) -> BytesIO:
    """The server has refused any that is too large."""
    parts = [await receive()]
    while parts[-1].get("more_body"):
        parts.append(await receive())
    return BytesIO(b"".join(part.get("body", b"") for part in parts))


async def _respond(request: HttpRequest, match: Any) -> Any:
    try:
        return await match.func(request, **match.kwargs)
    except Exception as error:
        return await in_database_thread(response_for_exception)(request, error)


def _add_security_headers(request: HttpRequest, response: HttpResponse) -> None:
    for middleware in ContentSecurityPolicyMiddleware, XFrameOptionsMiddleware, SecurityMiddleware:
        middleware(_no_view).process_response(request, response)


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
