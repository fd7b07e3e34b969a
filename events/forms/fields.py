"""Form fields that several forms share."""

from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines

from events.domain.tags import find_tags
from events.models import Tag
from events.models.fields import time_zone_names
from events.span import EARLIEST_DATE, LATEST_DATE


class LinesField(forms.CharField):
    """Browsers send line ends as CR LF, which would make untouched text look edited, to history and imports alike."""

    def to_python(self, value: Any) -> str:
        return normalize_newlines(super().to_python(value) or "")


FIELD_OVERRIDES: dict[type[models.Field[Any, Any]], dict[str, Any]] = {
    models.TextField: {"form_class": LinesField},
    models.URLField: {"assume_scheme": "https"},  # "example.org" becomes a secure link.
}


class DateField(forms.DateField):
    """The browser's own picker, which shows the date as its user writes dates and sends it in ISO form."""

    widget = forms.DateInput({"type": "date", "min": EARLIEST_DATE.isoformat(), "max": str(LATEST_DATE)}, "%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_validators = [MinValueValidator(EARLIEST_DATE), MaxValueValidator(LATEST_DATE)]


class TimeField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    input_formats = ["%H:%M", "%H:%M:%S"]


class TimeZoneInput(forms.TextInput):
    """Suggests zones as one types."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = format_html_join("", '<option value="{}">', ([zone] for zone in sorted(time_zone_names())))
        field = super().render(name, value, {**(attrs or {}), "list": "time-zones", "autocomplete": "off"}, renderer)
        return format_html('{}<datalist id="time-zones">{}</datalist>', field, options)


class TagsField(forms.CharField):
    """Names with commas between them. Cleans to tags, of which those that are new are not saved yet."""

    widget = forms.TextInput({"class": "vTextField"})

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(sorted(map(str, value))) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[Tag]:
        return find_tags(super().clean(value).split(","))
