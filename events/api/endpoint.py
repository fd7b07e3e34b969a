"""What every public endpoint shares: its methods, open CORS, a rate limit, typed parameters and one error shape."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, ValidationError

from events.api.errors import ApiError, json_response
from events.search import IndexNotReady, QueryError
from eventsite.lib.lean import lean
from eventsite.lib.limits import Limit, client_address
from eventsite.lib.query_strings import longest_parameter
from eventsite.lib.schemas import first_fault, list_parameters
from eventsite.lib.transfers import economical

REQUESTS_PER_ADDRESS = Limit("api-address", count=1200, seconds=60)
MAX_QUERY_STRING_LENGTH = 16_000
READING = ("GET", "HEAD")

Parameters = TypeVar("Parameters", bound=BaseModel)


def endpoint(answer: Callable[..., Awaitable[object]]) -> Callable[..., Coroutine[Any, Any, HttpResponse]]:
    """Make a view of a function that returns the reply's body, or a response, or raises `ApiError`."""
    return lean(guarded(answer, READING))


def guarded(
    answer: Callable[..., Awaitable[object]], methods: Sequence[str]
) -> Callable[..., Coroutine[Any, Any, HttpResponse]]:
    async def view(request: HttpRequest, **path_values: Any) -> HttpResponse:
        try:
            response = await economical(request, await _respond(answer, methods, request, path_values))
        except ApiError as error:
            response = error.response
        response["Access-Control-Allow-Origin"] = "*"
        return response

    view.__name__, view.__module__ = answer.__name__, answer.__module__
    return csrf_exempt(view)


async def _respond(
    answer: Callable[..., Awaitable[object]], methods: Sequence[str], request: HttpRequest, path_values: dict[str, Any]
) -> HttpResponse:
    if request.method not in methods:
        allowed = ", ".join([*methods, "OPTIONS"])
        if request.method != "OPTIONS":
            raise ApiError(405, f"Only {allowed} are allowed.", headers={"Allow": allowed})
        headers = {"Allow": allowed, "Access-Control-Allow-Methods": allowed}
        headers["Access-Control-Allow-Headers"] = "*, Authorization"  # The star stands for every header but this one.
        return HttpResponse(status=204, headers=headers)
    if not await REQUESTS_PER_ADDRESS.allow(client_address(getattr(request, "scope", {}))):
        raise ApiError(429, "Too many requests; try again in a minute.", headers={"Retry-After": "60"})
    try:
        body = await answer(request, **path_values)
    except QueryError as error:
        raise ApiError(400, f"{error.param}: {error.message}", error.param) from None
    except (IndexNotReady, OperationalError):
        raise ApiError(503, "The site is starting; try again in a moment.", headers={"Retry-After": "2"}) from None
    return body if isinstance(body, HttpResponse) else json_response(body)


def query_pairs(request: HttpRequest) -> list[tuple[str, str]]:
    """Without those that are empty."""
    query_string = request.META.get("QUERY_STRING", "")
    if len(query_string) > MAX_QUERY_STRING_LENGTH:
        name = longest_parameter(query_string)
        raise ApiError(400, f"{name}: a query has at most {MAX_QUERY_STRING_LENGTH} characters", name)
    return parse_qsl(query_string)


def read_parameters(request: HttpRequest, model: type[Parameters]) -> Parameters:
    values: dict[str, str] = {}
    for name, value in query_pairs(request):
        if name in values and name not in list_parameters(model):
            raise ApiError(400, f"{name}: give it once", name)
        values[name] = f"{values[name]},{value}" if name in values else value
    try:
        return model.model_validate(values)
    except ValidationError as error:
        param, message = first_fault(error)
        raise ApiError(400, message, param) from None
