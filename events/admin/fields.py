"""Form fields that several of the admin's forms share."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Lower
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy as _

from events.models import Tag
from events.models.fields import time_zone_names
from events.span import EARLIEST_DATE, LATEST_DATE

MAX_TAGS = 100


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
        names = [" ".join(name.split()) for name in super().clean(value).split(",") if name.strip()]
        if len(names) > MAX_TAGS:
            raise ValidationError(_("An event can have at most %d tags.") % MAX_TAGS)
        for name in names:
            Tag._meta.get_field("name").run_validators(name)
        tags = Tag.objects.alias(key=Lower("name")).filter(
            Q(key__in=[Lower(Value(name)) for name in names]) | ~Q(aliases=[])
        )
        known: dict[str, Tag] = {alias.lower(): tag for tag in tags for alias in tag.aliases}
        known |= {tag.name.lower(): tag for tag in tags}
        found = [known.setdefault(name.lower(), Tag(name=name)) for name in names]
        return list({tag.name: tag for tag in found}.values())


def saved_tags(tags: list[Tag]) -> list[Tag]:
    return [
        tag if tag.pk else Tag.objects.get_or_create(name__iexact=tag.name, defaults={"name": tag.name})[0]
        for tag in tags
    ]
