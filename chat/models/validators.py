import re
from typing import Any
from urllib.parse import urlsplit

import jmespath
import jsonschema_rs
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from jmespath.exceptions import JMESPathError

from chat.core.model import OWN_PARAMETERS

MAX_NAME_LENGTH = 64

# What model servers accept as the name of a tool. It is also safe in an address.
validate_name = RegexValidator(
    rf"\A[A-Za-z0-9_-]{{1,{MAX_NAME_LENGTH}}}\Z",
    _("A name has 1 to 64 of the letters A to Z, digits, hyphens and underscores."),
)
validate_secret = RegexValidator(r"\A[ -~]*\Z", _("A key has only ASCII letters, digits, spaces and punctuation."))

HEADER_NAME = re.compile(r"(?!(host|content-length|transfer-encoding|connection|upgrade)\Z)[\w.-]+", re.I | re.A)
# These say who is asking, or make a proxy or framework pick another host, path or method.
RESERVED_HEADER = re.compile(
    r"authorization|cookie|content-type|accept(-encoding)?|forwarded|proxy-.*"
    r"|x-(forwarded|original|rewrite|real|host|(http-)?method).*"
)
JSON_MEDIA_TYPE = r"\A[A-Za-z0-9.-]+/([A-Za-z0-9_.+-]+[+-])?json *(;[ -~]*)?\Z"
SECRET_NAME = re.compile(r"authorization|cookie|password|token|.*(api|access|auth).?(key|token)|.*secret", re.I)


def is_secret_name(name: str) -> bool:
    return bool(SECRET_NAME.fullmatch(name))


def is_header_name(name: str) -> bool:
    return bool(HEADER_NAME.fullmatch(name))


def is_reserved_header(name: str) -> bool:
    return bool(RESERVED_HEADER.fullmatch(name.lower().replace("_", "-")))


def is_valid_name(name: str) -> bool:
    return bool(re.match(validate_name.regex, name))


def validate_base_url(address: str) -> None:
    """Unlike Django's own check, this accepts a host with no dot, such as a container's name."""
    try:
        parts = urlsplit(address)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or " " in address or not address.isprintable():
        raise ValidationError(_("Give an address that begins with https:// or http://."))
    if "@" in parts.netloc or "?" in address or "#" in address:
        raise ValidationError(_("Leave out any password, query or fragment: a key has a field of its own."))


def validate_parameters(parameters: object) -> None:
    if not isinstance(parameters, dict):
        raise ValidationError(_("Parameters are a JSON object, in braces."))
    if ours := [name for name in parameters if name in OWN_PARAMETERS]:
        raise ValidationError(_("The site sets %(names)s itself."), params={"names": ", ".join(ours)})
    if any(map(is_secret_name, parameters)):
        raise ValidationError(_("Put a key into the field for it, where it stays secret."))


def validate_jmespath(expression: str) -> None:
    try:
        jmespath.compile(expression)
    except (JMESPathError, RecursionError) as error:
        cause = str(error).splitlines()[0].removesuffix(", for expression:").rstrip(":")
        raise ValidationError(_("This is not valid JMESPath. %(cause)s"), params={"cause": cause}) from None


def compile_schema(schema: dict[str, Any]) -> jsonschema_rs.Validator:
    """It follows no reference to a file or an address. Formats are left to the API, which may be more lenient."""
    return jsonschema_rs.validator_for(schema, offline=True, validate_formats=False)


def validate_schema(schema: object) -> None:
    if not isinstance(schema, dict):
        raise ValidationError(_("Rules are a JSON object, in braces."))
    try:
        compile_schema({"properties": {"value": schema}})  # Where it will stand in a tool's schema.
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        cause = str(error).splitlines()[0]
        raise ValidationError(_("This is not valid JSON Schema. %(cause)s"), params={"cause": cause}) from None
