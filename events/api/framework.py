"""django-ninja, made to refuse and to limit requests as the lean endpoints do."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from copy import copy
from importlib.metadata import version
from typing import Any

import orjson
from asgiref.sync import iscoroutinefunction, sync_to_async
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern, path
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation
from ninja.parser import Parser

from events.api.endpoint import READING, guarded, query_pairs
from events.api.errors import ApiError, BadFields, Error
from eventsite.lib.lean import lean
from eventsite.lib.threads import in_database_thread


class StrictParser(Parser):
    """orjson refuses what PostgreSQL could not store: NaN, and half of a surrogate pair."""

    def parse_body(self, request: HttpRequest) -> Any:
        return orjson.loads(request.body.removeprefix(BOM_UTF8))


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = Api(title="Event Chat", version=version("event-chat"), parser=StrictParser(), openapi_url=None)


def replies(good: dict[int, Any], *errors: int) -> dict[int, Any]:
    """An operation's replies for its description, with the errors that any may give."""
    return good | dict.fromkeys(sorted({400, 429, 503, *errors}), Error)


def routes() -> Iterator[URLPattern]:
    """None needs a session or a language, so all take the lean route."""
    patterns: list[Any] = api.urls[0]
    views = {str(pattern.pattern): pattern.callback for pattern in patterns}
    for address, operations in api.default_router.path_operations.items():
        route = address.replace("{", "<").replace("}", ">")
        yield path(route, lean(_guarded(views[route], operations.operations)))


def _guarded(view: Any, operations: list[Operation]) -> Any:
    methods = [method for each in operations for method in each.methods]
    parameters = {method: _query_parameters(each) for each in operations for method in each.methods}
    # A write gets a thread of its own from Django's handler; the lean route gives a read none.
    read, write = (view, view) if iscoroutinefunction(view) else (in_database_thread(view), sync_to_async(view))

    async def respond(request: HttpRequest, **path_values: Any) -> Any:
        if request.method == "HEAD":
            request = copy(request)
            request.method = "GET"
        _check_query(request, parameters[request.method or ""])
        return await (read if request.method == "GET" else write)(request, **path_values)

    return guarded(respond, [*(READING if "GET" in methods else ()), *(name for name in methods if name != "GET")])


def _query_parameters(operation: Operation) -> set[str]:
    models: list[Any] = operation.models
    return {name for each in models if each.__ninja_param_source__ == "query" for name in each.__ninja_flatten_map__}


def _check_query(request: HttpRequest, known: set[str]) -> None:
    """ninja would pass over a misspelt or repeated parameter in silence, and refuse an empty one."""
    given = QueryDict(mutable=True)
    for name, value in query_pairs(request):
        if name not in known or name in given:
            fault = "give it once" if name in known else "there is no such parameter"
            raise ApiError(400, f"{name[:100]}: {fault}", name[:100])
        given[name] = value
    request.GET = given  # type: ignore[assignment]


@api.exception_handler(Exception)
def _pass_on(request: HttpRequest, error: Exception) -> HttpResponse:
    if isinstance(error, RequestDataTooBig):
        raise ApiError(413, "The body is too large.")
    raise error


@api.exception_handler(AuthenticationError)
def _ask_for_a_key(request: HttpRequest, error: Exception) -> HttpResponse:
    raise ApiError(401, "Send a key that works, as `Authorization: Bearer KEY`.", None, {"WWW-Authenticate": "Bearer"})


@api.exception_handler(HttpError)
def _refuse_the_body(request: HttpRequest, error: Exception) -> HttpResponse:
    raise ApiError(400, f"The body is not JSON: {error.__cause__}.")


@api.exception_handler(ValidationError)
def _name_each_fault(request: HttpRequest, error: Any) -> HttpResponse:
    faults: dict[str, str] = {}
    for fault in error.errors:
        source, *names = fault["loc"]
        name = ".".join(map(str, names[1:] if source == "body" else names)) or source
        message = "there is no such member" if fault["type"] == "extra_forbidden" else fault["msg"]
        faults.setdefault(name, message.removeprefix("Value error, "))
    raise BadFields(faults)
