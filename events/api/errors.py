"""The one shape in which every endpoint refuses a request."""

from typing import NotRequired

import orjson
from django.http import HttpResponse
from typing_extensions import TypedDict

MAX_FAULTS = 100


class Fault(TypedDict):
    message: str
    param: str | None
    fields: NotRequired[dict[str, str]]


class Error(TypedDict):
    error: Fault


class ApiError(Exception):
    def __init__(self, status: int, message: str, param: str | None = None, headers: dict[str, str] | None = None):
        super().__init__(message)
        self.status, self.headers = status, headers
        self.fault = Fault(message=message, param=param)

    @property
    def response(self) -> HttpResponse:
        return json_response({"error": self.fault}, self.status, self.headers)


class BadFields(ApiError):
    """What is wrong with each member of a body, by a name such as `title` or `dates.0.start`."""

    def __init__(self, faults: dict[str, str]) -> None:
        faults = {name[:100]: message[:300] for name, message in list(faults.items())[:MAX_FAULTS]}
        super().__init__(400, "; ".join(f"{name}: {message}" for name, message in faults.items()), next(iter(faults)))
        self.fault["fields"] = faults


def json_response(body: object, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(orjson.dumps(body), "application/json", status, headers=headers)
