"""What every keyed endpoint shares: the key, its rate, a typed body and OpenAI's error shape."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from django.db import OperationalError
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, ValidationError

from events.api.errors import json_response
from eventsite.domain.keys import ApiKey, authenticate, bearer_token
from eventsite.lib.lean import lean
from eventsite.lib.schemas import first_fault
from eventsite.lib.threads import in_database_thread

MAX_BODY_BYTES = 2_000_000
ERROR_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}

Body = TypeVar("Body", bound=BaseModel)
View = Callable[..., Coroutine[Any, Any, HttpResponseBase]]


class Refusal(Exception):
    def __init__(self, status: int, code: str, message: str, param: str | None = None, **headers: str) -> None:
        super().__init__(message)
        kind = ERROR_TYPES.get(status, "invalid_request_error" if status < 500 else "server_error")
        self.body = {"error": {"message": message, "type": kind, "param": param, "code": code}}
        self.response = json_response(self.body, status, {name.replace("_", "-"): v for name, v in headers.items()})

    @classmethod
    def of_failed_turn(cls, code: str, message: str) -> "Refusal":
        return cls({"budget_spent": 429, "no_model": 503, "no_worker": 503}.get(code, 502), code, message)


def keyed(method: str) -> Callable[[Callable[..., Awaitable[object]]], View]:
    """Make a view of `answer(request, key)`, which returns a body or a response, or raises `Refusal`."""

    def decorate(answer: Callable[..., Awaitable[object]]) -> View:
        async def view(request: HttpRequest, **path_values: Any) -> HttpResponseBase:
            try:
                if request.method != method:
                    raise Refusal(405, "method_not_allowed", f"Only {method} is allowed.", Allow=method)
                body = await answer(request, await _key_of(request), **path_values)
            except Refusal as refusal:
                return refusal.response
            except OperationalError:
                return Refusal(503, "unavailable", "The site cannot reach its database.", Retry_After="2").response
            return body if isinstance(body, HttpResponseBase) else json_response(body)

        view.__name__, view.__module__ = answer.__name__, answer.__module__
        return lean(csrf_exempt(view))

    return decorate


def read_body(request: HttpRequest, model: type[Body]) -> Body:
    body = request.read(MAX_BODY_BYTES + 1)
    if len(body) > MAX_BODY_BYTES:
        raise Refusal(413, "request_too_large", f"A request has at most {MAX_BODY_BYTES:,} bytes.")
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        param, message = first_fault(error)
        raise Refusal(400, "invalid_value", message, param) from None


@csrf_exempt
async def unknown_path(request: HttpRequest) -> HttpResponseBase:
    return Refusal(404, "unknown_url", "This server has /v1/models and /v1/chat/completions.").response


async def _key_of(request: HttpRequest) -> ApiKey:
    token = bearer_token(request.headers.get("Authorization", ""))
    if not (token and (key := await in_database_thread(authenticate)(token))):
        message = "Send a valid API key as `Authorization: Bearer KEY`."
        raise Refusal(401, "invalid_api_key", message, WWW_Authenticate="Bearer")
    if not await key.within_rate():
        message = f"This key may make {key.requests_per_minute} requests a minute."
        raise Refusal(429, "rate_limit_exceeded", message, Retry_After="60")
    return key
