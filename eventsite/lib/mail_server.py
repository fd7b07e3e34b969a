"""The mail server, as one address names it."""

from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email

from eventsite.lib import env

PORTS = {"smtp": 587, "smtps": 465}
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class MailServer(NamedTuple):
    """With no host, the site sends no mail."""

    host: str = ""
    port: int = 0
    user: str = ""
    password: str = ""
    starts_tls: bool = False
    is_tls: bool = False
    sender: str = ""


def mail_server(name: str) -> MailServer:
    if not (address := env.text(name)):
        return MailServer()
    try:
        return _parse(address)
    except (ValueError, KeyError, ValidationError):  # Their messages may quote the password.
        example = "smtp://USER:PASSWORD@HOST:587?from=events@example.org"
        raise ImproperlyConfigured(f"{name} must look like {example}, with any / ? # or % in them escaped.") from None


def _parse(address: str) -> MailServer:
    parts = urlsplit(address)
    options = dict(parse_qsl(parts.query.replace("+", "%2B"), strict_parsing=True))  # A + is part of an address.
    if not parts.hostname or parts.path.strip("/") or parts.fragment or options.keys() - {"from", "tls"}:
        raise ValueError
    user, is_tls = unquote(parts.username or ""), parts.scheme == "smtps"
    sender = options.get("from", user)
    if not sender.isascii() or "@" not in sender:
        raise ValueError
    validate_email(sender)
    wants_tls = env.SWITCH_POSITIONS[options.get("tls", "off" if parts.hostname in LOOPBACK else "on").lower()]
    usual_port = PORTS[parts.scheme]
    port = parts.port or (usual_port if wants_tls or is_tls else 25)
    return MailServer(
        parts.hostname, port, user, unquote(parts.password or ""), wants_tls and not is_tls, is_tls, sender
    )
