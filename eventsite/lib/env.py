"""Read settings from the environment, refusing nonsense with one sentence that names the variable."""

import json
import os
import re
import secrets
import tempfile
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured

SWITCH_POSITIONS = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in SWITCH_POSITIONS:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return SWITCH_POSITIONS.get(value, default)


def choice(name: str, *choices: str) -> str:
    value = text(name).lower()
    if value and value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def json_object(name: str) -> dict[str, Any]:
    try:
        value = json.loads(text(name, "{}"))
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise ImproperlyConfigured(f'{name} must be a JSON object, such as {{"name": 1}}.')
    return value


def whole_number(name: str, *, default: int, least: int = 1, most: int = 10**12) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and least <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in items(name)]
    except ValueError:
        raise ImproperlyConfigured(f"{name} must list addresses or networks, such as 127.0.0.1,10.0.0.0/8.") from None


def web_address(name: str) -> str:
    value = text(name).rstrip("/")
    try:
        parts = urlsplit(value)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if value and not usable:
        raise ImproperlyConfigured(f"{name} must be an address that starts with http:// or https://.")
    return value


def site_address(name: str) -> str:
    value = web_address(name)
    if any(urlsplit(value)[2:]):
        raise ImproperlyConfigured(f"{name} must have no path, like https://events.example.org.")
    return value


def redis_address(name: str) -> str:
    if value := text(name):
        from redis.asyncio.connection import parse_url

        try:
            parse_url(value)
        except ValueError:
            raise ImproperlyConfigured(f"{name} must look like redis://HOST:6379/0.") from None
    return value


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(text(name) or tzlocal.get_localzone_name() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(f"{name} must be a time zone such as Europe/London, not {text(name)!r}.") from None


def database(name: str) -> dict[str, Any]:
    if text(name).partition("://")[0] in ("postgres", "postgresql"):
        try:
            if (parsed := dj_database_url.parse(text(name)))["NAME"]:
                return dict(parsed)
        except ValueError:
            pass  # The library's message may quote the password.
    raise ImproperlyConfigured(f"{name} must look like postgresql://USER:PASSWORD@HOST/DATABASE.")


def data_folder(name: str) -> Path:
    folder = Path(text(name) or platformdirs.user_data_dir("eventsite")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot create {folder} ({error.strerror}); set {name} to another folder."
        ) from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"Cannot write to {folder}; set {name} to another folder.")
    return folder


def model_source(name: str, default: str) -> str:
    """A name on the model hub, a folder's absolute path, or nothing for `off`."""
    value = text(name)
    if not value or value.lower() in SWITCH_POSITIONS:
        return default if switch(name, default=True) else ""
    if (folder := Path(value).expanduser()).is_dir() or folder.is_absolute():
        return str(folder.resolve())
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", value):
        raise ImproperlyConfigured(f"{name} must be a name on the model hub, a folder or off, not {value!r}.")
    return value


def stored_secret(path: Path) -> str:
    """The secret kept at `path`, made on first use."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                os.link(draft.name, path)  # Appears whole or not at all.
            except FileExistsError:
                return path.read_text().strip()  # A command that started beside us won.
    return path.read_text().strip()
