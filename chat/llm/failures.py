"""Say truly why a request failed. The openai library calls every failure to connect a timeout."""

import socket
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress

import aiohttp
import httpx2
import openai
from django.utils.http import parse_http_date_safe

from chat.core.model import Fault, ModelError

TRANSPORT_ERRORS = (openai.OpenAIError, httpx2.HTTPError, aiohttp.ClientError, OSError, ValueError)
FAULTS: list[tuple[type[BaseException] | tuple[type[BaseException], ...], Fault, str]] = [
    ((ssl.SSLError, aiohttp.ClientSSLError), "tls", "No secure connection could be made"),
    ((socket.gaierror, aiohttp.ClientConnectorDNSError), "unknown_host", "The server's name was not found"),
    (TimeoutError, "timeout", "The server timed out"),
    (aiohttp.ClientConnectorError, "refused", "The connection was refused"),
    (aiohttp.ClientResponseError, "not_a_stream", "The server's answer was not HTTP"),
    ((aiohttp.ClientError, ConnectionError), "dropped", "The connection was dropped"),
]


def as_model_error(error: Exception) -> ModelError:
    if isinstance(error, openai.APIStatusError):
        response = error.response
        words = response.headers.get("Location") or " ".join(response.text.split())
        cause = f"The server answered {error.status_code}: {words}"
        return ModelError(cause, status=error.status_code, retry_after=_retry_after(response.headers))
    for kinds, fault, words in FAULTS:
        if found := next((cause for cause in _causes(error) if isinstance(cause, kinds)), None):
            return ModelError(f"{words} ({found})." if str(found) else f"{words}.", fault=fault)
    return ModelError(f"{type(error).__name__}: {error}" + (f" ({error.__cause__})" if error.__cause__ else ""))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return float(headers[name]) * seconds
    moment = parse_http_date_safe(headers.get("retry-after", ""))
    return None if moment is None else moment - time.time()
