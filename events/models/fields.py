"""Column definitions and checks that several models share.

Optional columns have defaults in the database too, so that a plain SQL insert names only what it knows.
"""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models
from django.db.models import Q
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_LINK_LENGTH = 2000
OPTIONAL_TEXT: dict[str, Any] = {"blank": True, "default": "", "db_default": ""}
OFF_BY_DEFAULT: dict[str, Any] = {"default": False, "db_default": False}
OPTIONAL_LINK: dict[str, Any] = {
    **OPTIONAL_TEXT,
    "max_length": MAX_LINK_LENGTH,
    "validators": [URLValidator(schemes=["http", "https"])],
}

time_zone_names = cache(available_timezones)


def validate_time_zone(name: str) -> None:
    if name not in time_zone_names():
        raise ValidationError(_("%(name)s is not a time zone; try one such as Europe/London."), params={"name": name})


def check(name: str, condition: Q, message: "StrOrPromise | None" = None) -> models.CheckConstraint:
    return models.CheckConstraint(name=name, condition=condition, violation_error_message=message)


def not_blank(field: str) -> Q:
    return Q(**{f"{field}__regex": r"\S"})


def blank_or_web_link(field: str) -> Q:
    return Q(**{field: ""}) | Q(**{f"{field}__istartswith": "https://"}) | Q(**{f"{field}__istartswith": "http://"})


def id_array(ids: Iterable[int]) -> RawSQL:
    """For an `__in` lookup with thousands of ids: one array is a tenth of the work of a thousand parameters."""
    return RawSQL("SELECT unnest(%s::bigint[])", ["{" + ",".join(map(str, ids)) + "}"])
