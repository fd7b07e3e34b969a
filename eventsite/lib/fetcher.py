"""Requests to addresses that staff typed in, which must not become a way into the server's own network."""

import asyncio
import socket
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import aiohttp
from django.conf import settings
from django.utils.translation import gettext as _
from yarl import URL

MAX_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_NAT64 = ip_network("64:ff9b::/96")


class FetchError(Exception):
    """The message is one sentence for staff. It names the host at most, as the rest of an address can be secret."""


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes
    url: str


@dataclass(frozen=True)
class _Request:
    method: str
    url: URL
    headers: Mapping[str, str]
    secret_headers: Mapping[str, str]
    body: bytes | None


async def fetch(
    url: str,
    *,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    secret_headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    seconds: float,
    max_bytes: int,
    same_origin: bool = False,
) -> Response:
    """The final response, whatever its status. The limits cover all redirects, and the body once it is unpacked.

    `secret_headers` go only to the scheme, host and port of `url`. With `same_origin`, nothing goes elsewhere.
    """
    try:
        request = _Request(method.upper(), URL(url), headers or {}, secret_headers or {}, body)
        async with asyncio.timeout(seconds):
            for _hop in range(MAX_REDIRECTS + 1):
                response = await _send(request, max_bytes)
                if not _is_redirect(response.status, response.headers):
                    return response
                request = _redirected(request, response, same_origin)
    except TimeoutError:
        raise FetchError(_("There was no complete answer within %g seconds.") % seconds) from None
    except ValueError:
        raise FetchError(_("The address or a header is not valid.")) from None
    raise FetchError(_("The address redirects more than %d times.") % MAX_REDIRECTS)


def may_connect(host: str, address: str) -> bool:
    """Whether the address is public, or the operator has allowed it, its network or the host's name."""
    target = _unwrapped(ip_address(address))
    for allowed in settings.PRIVATE_HOSTS_ALLOWED:
        with suppress(ValueError):
            if allowed.lower() == host or target in ip_network(allowed.strip("[]"), strict=False):
                return True
    is_site_local = isinstance(target, IPv6Address) and target.is_site_local
    return target.is_global and not (target.is_multicast or target.is_reserved or is_site_local)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Some IPv6 addresses are only a way to reach an IPv4 one."""
    if isinstance(address, IPv4Address):
        return address
    return (
        IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour or address
    )


async def _send(request: _Request, max_bytes: int) -> Response:
    if request.url.scheme not in ("http", "https") or not (host := request.url.host):
        raise FetchError(_("Only http and https addresses can be fetched."))
    refused = []

    # Checked as each socket is made, so that no second answer from DNS can slip in between.
    def guarded_socket(target: aiohttp.AddrInfoType) -> socket.socket:
        family, kind, protocol, _name, address = target
        if not may_connect(host, str(address[0])):
            refused.append(address)
            raise PermissionError
        return socket.socket(family, kind, protocol)

    connector = aiohttp.TCPConnector(socket_factory=guarded_socket, resolver=aiohttp.ThreadedResolver())
    headers = {**request.headers, **request.secret_headers}
    try:
        async with (
            aiohttp.ClientSession(connector=connector) as session,
            session.request(
                request.method, request.url, headers=headers, data=request.body, allow_redirects=False
            ) as response,
        ):
            body = b"" if _is_redirect(response.status, response.headers) else await _read(response, max_bytes)
            return Response(response.status, response.headers, body, str(request.url))
    except aiohttp.ClientSSLError:
        raise FetchError(_("No secure connection could be made to %s.") % host) from None
    except aiohttp.ClientConnectorError:
        if refused:
            message = _("%s is a private address. The operator can allow it with EVENTSITE_ALLOW_PRIVATE_HOSTS.")
            raise FetchError(message % host) from None
        raise FetchError(_("%s cannot be reached.") % host) from None
    except aiohttp.InvalidURL:
        raise
    except aiohttp.ClientError:
        raise FetchError(_("The answer from %s was cut short or garbled.") % host) from None


async def _read(response: aiohttp.ClientResponse, max_bytes: int) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > max_bytes:
            raise FetchError(_("The answer is larger than %s bytes.") % f"{max_bytes:,}")
    return bytes(body)


def _is_redirect(status: int, headers: Mapping[str, str]) -> bool:
    return status in _REDIRECTS and "Location" in headers


def _redirected(request: _Request, response: Response, same_origin: bool) -> _Request:
    target = request.url.join(URL(response.headers["Location"]))
    if response.status == 303 or (response.status in (301, 302) and request.method == "POST"):
        request = replace(request, method="GET", body=None)
    if (target.scheme, target.host, target.port) != (request.url.scheme, request.url.host, request.url.port):
        if same_origin:
            raise FetchError(_("The address redirects to another site."))
        request = replace(request, secret_headers={})
    return replace(request, url=target)
