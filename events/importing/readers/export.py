"""The rows of this program's own exports, whatever format carried them."""

import re
from typing import Any

from django.utils.translation import gettext as _

from events.importing.cells.text import as_text, from_json, storable
from events.importing.cells.where import PLACE_FIELDS
from events.importing.fields import FIELDS
from events.importing.record import Cells, Row

_UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_UPDATED = r"[\d-]{10}T[\d:]{8}(\.\d{6})?\+00:00"
_SEPARATORS = {"tags": ",", "languages": ",", "image": "\n", "image_alt": "\n"}
_FREE_TEXTS = ("title", "description", "place_note", "price_note", "access_notes", "note", "venue", "street")
_DATE_FIELDS = ("original", "start", "end", "skipped", "status", "title", "note", *PLACE_FIELDS)


def export_row(where: str, values: dict[str, Any]) -> Row:
    """`values` are the texts of a spreadsheet's cells, or the members of a JSON object."""
    dates, extra = (_nested(values.get(name)) for name in ("dates", "extra"))
    cells = _cells({name: value for name, value in values.items() if name in FIELDS and name not in ("dates", "extra")})
    if not isinstance(dates, list | None) or not all(isinstance(item, dict) for item in dates or ()):
        return Row(where, cells, error=_("Its dates are not as they were exported."))
    if not isinstance(extra, dict | None):
        return Row(where, cells, error=_("Its private columns are not as they were exported."))
    if "extra" in values:
        extra = {storable(name): _text(name, value) for name, value in (extra or {}).items()}
    return Row(where, cells, extra, dates and list(map(_date_cells, dates)))


def is_export(uid: object, updated: object) -> bool:
    """Other people's files have columns of these names too, but not with such values."""
    return bool(re.fullmatch(_UUID, str(uid)) and re.fullmatch(_UPDATED, str(updated)))


def _nested(value: Any) -> Any:
    if isinstance(value, str):
        return (from_json(value) or value) if value.strip(" []{}") else None
    return value


def _date_cells(item: dict[str, Any]) -> Cells:
    return _cells(
        {name: item[name] for name in _DATE_FIELDS if name in item and (name, item[name]) != ("skipped", False)}
    )


def _cells(values: dict[str, Any]) -> Cells:
    return {name: text for name, value in values.items() if (text := _text(name, value)).strip()}


def _text(name: str, value: Any) -> str:
    if isinstance(value, list) and name in _SEPARATORS:
        return _SEPARATORS[name].join(as_text(item) or "-" for item in value)
    return storable(value) if isinstance(value, str) and name in _FREE_TEXTS else as_text(value)
