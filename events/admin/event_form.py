from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext_lazy as _

from events.admin.dates import refuse_twin
from events.admin.place_form import PlaceForm
from events.domain.prices import kind_of_price
from events.domain.tags import saved_tags
from events.domain.zones import automatic_zone
from events.forms.fields import DateField, TagsField, TimeZoneInput
from events.forms.schedule import ScheduleForm
from events.models import Event, Occurrence, Recurrence
from events.schedule import ScheduleError
from events.schedule.edits import set_schedule
from events.schedule.split import rule_before, series_from


class EventForm(ScheduleForm, PlaceForm):
    """An event together with its first date and its rule."""

    tags = TagsField(label=_("Tags"), required=False, help_text=_("Separated by commas. New ones are made for you."))
    time_zone = forms.CharField(
        label=_("Time zone"),
        required=False,
        widget=TimeZoneInput({"placeholder": _("Follows from the place"), "class": "vTextField"}),
        help_text=_("All of this event's times are in this zone."),
    )
    changes_from = DateField(
        label=_("Change only this and later dates"),
        required=False,
        help_text=_(
            "Give a day, and all that you change on this page applies from then on. "
            "The earlier dates stay as they are, as an event of their own."
        ),
    )

    class Meta:
        widgets = {"description": forms.Textarea({"rows": 5, "class": "vLargeTextField"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.first_date: Occurrence | None = None
        self.recurrence: Recurrence | None = None
        if not (event := self.instance).pk:
            return
        if event.time_zone == automatic_zone(event):
            # Left empty, it goes on following the place.
            self.initial["time_zone"] = ""
            self.fields["time_zone"].widget.attrs["placeholder"] = _("%s (automatic)") % event.time_zone
        if recurrence := Recurrence.objects.filter(event=event).first():
            self.recurrence = recurrence
            self.show_rule(recurrence.rule, recurrence.span, event.zone)
        elif first := event.occurrences.first():
            self.first_date = first
            self.show_span(first.span)

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        Event._meta.get_field("time_zone").run_validators(zone)
        return zone

    def clean_currency(self) -> str:
        return str(self.cleaned_data["currency"]).upper()

    def clean_languages(self) -> list[str]:
        return [code.lower() for code in self.cleaned_data["languages"]]

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if not values.get("time_zone"):
            given = {
                name: values[name] for name in ("venue", "city", "region", "country", "organiser") if name in values
            }
            values["time_zone"] = automatic_zone(Event(**given))
        if "price" in values:
            values["price"] = kind_of_price(values["price"], values.get("price_min"), values.get("price_max"))
        self.clean_schedule_in(ZoneInfo(values["time_zone"]))
        if self.first_date and self.span and self.span_changed and not self.rule_text:
            refuse_twin(self, self.instance, leaving={self.first_date.pk})
        if values.get("changes_from") and not self.errors:
            self._leave_out_dates_before(values["changes_from"], ZoneInfo(values["time_zone"]))
        return values

    def _leave_out_dates_before(self, day: date, zone: ZoneInfo) -> None:
        try:
            if not (self.recurrence and self.span):
                raise ScheduleError(_("This event is not a series."))
            rule_before(day, self.recurrence, self.instance.zone)
            self.rule_text, self.span = series_from(day, self.rule_text, self.span, zone)
        except ScheduleError as error:
            self.add_error("changes_from", str(error))

    def save_tags(self) -> None:
        self.cleaned_data["tags"] = saved_tags(self.cleaned_data["tags"])

    def save_schedule(self) -> list[Occurrence]:
        """Returns the dates that were kept although the rule no longer has them."""
        is_split = self.cleaned_data["changes_from"]
        if self.span and (self.schedule_changed or is_split or not self.instance.occurrences.exists()):
            return set_schedule(self.instance, self.span, self.rule_text, self.first_date)
        return []
