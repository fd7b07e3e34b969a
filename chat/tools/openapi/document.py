"""An OpenAPI document. Real ones break the rules, so a part of the wrong type counts as absent."""

from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import unquote, urljoin

import orjson
from django.utils.translation import gettext as _

from chat.tools.openapi.parser import DocumentError, parse

MAX_REFERENCES_IN_A_ROW = 20


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def text(value: object) -> str:
    return value.replace("\0", "").strip() if isinstance(value, str) else ""


@dataclass(frozen=True)
class Document:
    content: dict[str, Any]
    url: str = ""
    """Where it came from, if not from a file."""

    @classmethod
    def read(cls, data: bytes, url: str = "") -> Self:
        content = mapping(parse(data))
        if "swagger" in content:
            raise DocumentError(_("This is a Swagger 2 document. Convert it to OpenAPI 3, or add tools by hand."))
        if not str(content.get("openapi")).startswith("3."):
            raise DocumentError(_("This is not an OpenAPI 3 document: it has no line such as “openapi: 3.1.0”."))
        if not mapping(content.get("paths")):
            raise DocumentError(_("The document describes no operations."))
        return cls(content, url)

    def as_json(self) -> bytes:
        try:
            return orjson.dumps(self.content)
        except TypeError:
            raise DocumentError(_("The document is nested too deeply.")) from None

    @property
    def address(self) -> str:
        """Of the API: its first server, or else its first path's."""
        paths = mapping(self.content["paths"]).values()
        return next(filter(None, map(self.server_of, [self.content, *paths])), self._absolute("/"))

    @property
    def security_schemes(self) -> list[dict[str, Any]]:
        return list(map(mapping, mapping(mapping(self.content.get("components")).get("securitySchemes")).values()))

    def server_of(self, part: object) -> str:
        """The first server that the document, a path or an operation names itself."""
        for server in map(mapping, items(mapping(part).get("servers"))):
            url = text(server.get("url"))
            for name, variable in mapping(server.get("variables")).items():
                url = url.replace(f"{{{name}}}", str(mapping(variable).get("default", "")))
            return self._absolute(url)
        return ""

    def resolve(self, part: object) -> dict[str, Any]:
        """Follow `$ref`. What stands beside a reference, such as a description, overrides its target."""
        found = mapping(part)
        for _hop in range(MAX_REFERENCES_IN_A_ROW):
            if not isinstance(reference := found.get("$ref"), str):
                return found
            found = self._target(reference) | {key: value for key, value in found.items() if key != "$ref"}
        raise DocumentError(_("The reference %s leads in a circle.") % reference)

    def _target(self, reference: str) -> dict[str, Any]:
        if not reference.startswith("#/"):
            raise DocumentError(_("It refers to another file, %s. Bundle the document into one file.") % reference)
        target: Any = self.content
        try:
            for step in unquote(reference).split("/")[1:]:
                target = target[int(step) if isinstance(target, list) else step.replace("~1", "/").replace("~0", "~")]
        except (LookupError, TypeError, ValueError):
            raise DocumentError(_("The reference %s leads nowhere.") % reference) from None
        return mapping(target)

    def _absolute(self, url: str) -> str:
        try:
            return urljoin(self.url, url).rstrip("/")
        except ValueError:
            return ""
