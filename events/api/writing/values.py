"""The values that a body can hold. Each is checked on its own, so that one reply can name every bad one."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Any

from annotated_types import GroupedMetadata
from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db import models
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from events import places
from events.span import EARLIEST_DATE, LATEST_DATE


@dataclass(frozen=True)
class Column(GroupedMetadata):
    """Checks a value as the admin does for this column. Null and empty mean its default, if it may be left out."""

    model: type[models.Model]
    name: str
    optional: bool = False

    def __iter__(self) -> Iterator[object]:
        yield AfterValidator(self._clean)
        if self._field.max_length:
            yield Field(json_schema_extra={"maxLength": self._field.max_length})

    @property
    def _field(self) -> Any:
        return self.model._meta.get_field(self.name)

    def _clean(self, value: Any) -> Any:
        field = self._field
        if isinstance(value, str) and not isinstance(field, models.TextField):
            value = " ".join(value.splitlines()).strip()  # The admin's box for it has one line.
        if value in (None, "") and (field.blank or self.optional):
            return field.get_default()
        if isinstance(field, models.DecimalField):
            value = Decimal(str(value))
        try:
            ProhibitNullCharactersValidator()(value)
            return field.clean(value, None)
        except ValidationError as error:
            raise ValueError(error.messages[0]) from None


def _moment(text: object) -> date:
    try:
        written = text.strip() if isinstance(text, str) else ""
        moment = date.fromisoformat(written) if len(written) <= 10 else datetime.fromisoformat(written)
    except ValueError:
        raise ValueError("give a day such as 2030-03-05, or a time such as 2030-03-05T19:30") from None
    if not EARLIEST_DATE.year < moment.year < LATEST_DATE.year:
        raise ValueError(f"the year must lie between {EARLIEST_DATE.year} and {LATEST_DATE.year}")
    return moment.replace(microsecond=0) if isinstance(moment, datetime) else moment


def _country(name: str | None) -> str:
    if name and not places.locate(country=name).country:
        raise ValueError("no country is known by this name")
    return places.locate(country=name).country if name else ""


def _as_list(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, str) else value


Moment = Annotated[
    date,
    PlainValidator(_moment),
    WithJsonSchema({"type": "string", "examples": ["2030-03-05T19:30", "2030-03-05T19:30:00+01:00", "2030-03-05"]}),
]
Country = Annotated[Annotated[str, Field(max_length=100)] | None, AfterValidator(_country)]
Text = Annotated[str, Field(max_length=50_000, pattern=r"^[^\x00]*$")]
Amount = Annotated[float, Field(ge=0, strict=True)]
Age = Annotated[int, Field(ge=0, le=150, strict=True)]
Language = Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}$"), AfterValidator(str.lower)]
Currency = Annotated[str, Field(pattern=r"^([A-Za-z]{3})?$"), AfterValidator(str.upper)]
ONE_OR_MANY = BeforeValidator(_as_list)
