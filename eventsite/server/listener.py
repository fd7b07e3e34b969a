"""The socket that the site listens on, and the names that it answers to."""

import errno
import os
import resource
import socket
from contextlib import suppress

from django.conf import settings

from eventsite.lib.errors import StartupError

BACKLOG = 4096
OPEN_FILES = 65536
OPEN_FILES_ON_MACOS = 10240
EVERY_INTERFACE = ("0.0.0.0", "::", "")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0][4]
        listener = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except (socket.gaierror, UnicodeError):
        raise StartupError(f"Cannot listen on {host}: no such host; choose another with --host.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(f"Port {port} is already in use; choose another with --port.") from None
        raise StartupError(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0).lower()}.") from None
    listener.setblocking(False)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # Inherited; a token must not wait for an ACK.
    return listener


def answer_to(host: str) -> None:
    """Accept requests addressed to `host`. On every interface, with no name configured, any name may be ours."""
    if host not in EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(_as_in_url(host))
    elif settings.ALLOWED_HOSTS == settings.LOOPBACK_HOSTS:
        settings.ALLOWED_HOSTS.append("*")
    os.environ["EVENTSITE_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)  # For children that are not forked.


def address_to_open(host: str, port: int) -> str:
    return settings.PUBLIC_URL or f"http://{'127.0.0.1' if host in EVERY_INTERFACE else _as_in_url(host)}:{port}"


def serve_at(address: str) -> None:
    """Links in mail lead here."""
    settings.SERVED_URL = os.environ["EVENTSITE_SERVED_URL"] = address


def raise_open_file_limit() -> None:
    """Each visitor's socket is an open file, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (OPEN_FILES_ON_MACOS, OPEN_FILES):
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))


def _as_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
