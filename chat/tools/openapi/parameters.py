"""An operation's parameters and request body, as unsaved `Parameter` rows."""

import re
from typing import Any

from django.utils.translation import gettext as _

from chat.models.rest import Method, Parameter
from chat.models.validators import JSON_MEDIA_TYPE, is_header_name, is_reserved_header
from chat.tools.openapi.document import Document, mapping, text
from chat.tools.openapi.operations import Operation
from chat.tools.openapi.parser import DocumentError
from chat.tools.openapi.schemas import combined, description_of, plain_schema, writable_properties

Place, Style = Parameter.Place, Parameter.Style

JSON_MEDIA = re.compile(r"[/+]json\b|\*/\*")
PLAIN_JSON = "application/json"
FORM_MEDIA = "application/x-www-form-urlencoded"
DELIMITED = {"form": Style.COMMAS, "spaceDelimited": Style.SPACES, "pipeDelimited": Style.PIPES}


def parameters_of(document: Document, operation: Operation) -> list[Parameter]:
    # An operation's own parameter replaces its path's.
    given = {
        (text(each.get("in")), text(each.get("name"))): each for each in map(document.resolve, operation.parameters)
    }
    keys = {(text(scheme.get("in")), text(scheme.get("name")).lower()) for scheme in document.security_schemes}
    found = [
        _from_parameter(document, place, name, parameter)
        for (place, name), parameter in given.items()
        if _is_for_the_model(place, name) and (place, name.lower()) not in keys
    ]
    return found if operation.method == Method.GET else found + _from_body(document, operation)


def media_type_of(document: Document, operation: Operation) -> str:
    """Of its JSON body. Empty if plain application/json will do."""
    media = _json_media_in(document.resolve(operation.content.get("requestBody")))
    return media if media != PLAIN_JSON and re.match(JSON_MEDIA_TYPE, media) else ""


def json_schema_in(part: dict[str, Any]) -> object | None:
    """Of a request body, a response or a parameter. None if it is not JSON."""
    media = _json_media_in(part)
    return mapping(part["content"][media]).get("schema", {}) if media else None


def _json_media_in(part: dict[str, Any]) -> str:
    offered = [media for media in mapping(part.get("content")) if JSON_MEDIA.search(media)]
    return PLAIN_JSON if PLAIN_JSON in offered else next(iter(offered), "")


def _is_for_the_model(place: str, name: str) -> bool:
    if place == Place.HEADER:
        return is_header_name(name) and not is_reserved_header(name)
    return bool(name) and place in (Place.QUERY, Place.PATH)


def _from_parameter(document: Document, place: str, name: str, given: dict[str, Any]) -> Parameter:
    as_json = json_schema_in(given)
    parameter = _parameter(document, name, place, as_json or given.get("schema"))
    parameter.required = place == Place.PATH or given.get("required") is True
    parameter.description = description_of(given) or parameter.description
    parameter.style = _style(place, given) if as_json is None else Style.JSON
    return parameter


def _style(place: str, given: dict[str, Any]) -> str:
    style = text(given.get("style")) or "form"
    if style in ("label", "matrix"):
        raise DocumentError(_("Parameters in the style “%s” cannot be sent.") % style)
    if place != Place.QUERY:
        return Style.COMMAS
    if style == "deepObject":
        return Style.DEEP
    return Style.REPEATED if given.get("explode", style == "form") else DELIMITED.get(style, Style.COMMAS)


def _from_body(document: Document, operation: Operation) -> list[Parameter]:
    body = document.resolve(operation.content.get("requestBody"))
    contents = mapping(body.get("content"))
    place, given = Place.FIELD, json_schema_in(body)
    forms = [mapping(each) for media, each in contents.items() if media.lower().startswith(FORM_MEDIA)]
    if given is None and forms:
        place, given = Place.FORM, forms[0].get("schema", {})
    if given is None:
        if contents:
            raise DocumentError(_("Its request body is neither JSON nor a form."))
        return []

    schema = combined(document, given)
    if not schema["properties"] and place != Place.FORM:
        return [_parameter(document, "body", Place.BODY, given, required=body.get("required") is True)]
    fields = [
        _parameter(document, name, place, part, required=name in schema["required"])
        for name, part in writable_properties(document, schema).items()
    ]
    if place == Place.FORM:
        encodings = mapping(forms[0].get("encoding"))
        for field in fields:
            field.style = _form_style(field, mapping(encodings.get(field.name)))
    return fields


def _form_style(field: Parameter, encoding: dict[str, Any]) -> str:
    """With a style it is written as in a query. Otherwise its content type decides, which for an object is JSON."""
    if encoding.keys() & {"style", "explode", "allowReserved"}:
        return _style(Place.QUERY, encoding)
    is_json = field.type == Parameter.Type.OBJECT or JSON_MEDIA.search(text(encoding.get("contentType")))
    return Style.JSON if is_json else Style.REPEATED


def _parameter(document: Document, name: str, place: str, given: object, *, required: bool = False) -> Parameter:
    rules = plain_schema(document, given)
    kind = rules.pop("type", Parameter.Type.ANY)
    return Parameter(
        name=name,
        place=place,
        type=kind,
        required=required,
        description=rules.pop("description", ""),
        style=Style.DEEP if kind == Parameter.Type.OBJECT else Style.REPEATED,
        rules=rules or None,
    )
