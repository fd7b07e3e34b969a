from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from events.forms.fields import DateField, TimeField
from events.span import LATEST_DATE, ONE_DAY, Span

SPAN_FIELDS = ("start_date", "start_time", "end_time", "end_date")
# An end time before the start time means the next morning, unless that is so long that a slip is likelier.
LONGEST_NIGHT = timedelta(hours=16)


class SpanForm(forms.Form):
    """When something happens. The last day is asked for only if the times do not settle it."""

    start_date = DateField(label=_("Date"))
    start_time = TimeField(label=_("From"), required=False)
    end_time = TimeField(label=_("To"), required=False)
    end_date = DateField(label=_("Last day"), required=False)

    span: Span | None = None
    """What was stored and, once the form is valid, what is to be."""

    def show_span(self, span: Span) -> None:
        self.span = span
        start, end = (clock and time(clock.hour, clock.minute) for clock in (span.start_time, span.end_time))
        implied = span.end_date == _implied_end(span.start_date, start, end)
        shown = (span.start_date, start, end, None if implied else span.end_date)
        self.initial = {**self.initial, **dict(zip(SPAN_FIELDS, shown, strict=True))}

    @property
    def span_changed(self) -> bool:
        return not set(SPAN_FIELDS).isdisjoint(self.changed_data)

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.span_changed and self.errors.keys().isdisjoint(SPAN_FIELDS):
            self.span = self._entered_span(*(self.cleaned_data[name] for name in SPAN_FIELDS))
        return self.cleaned_data

    def _entered_span(self, day: date, start: time | None, end: time | None, last_day: date | None) -> Span | None:
        if end is not None:
            last_day = last_day or _implied_end(day, start, end)
        if start is None and end is not None:
            self.add_error("start_time", _("Give a start time too, or neither for all day."))
        elif last_day is not None and last_day < day:
            self.add_error("end_date", _("The last day cannot be before the first."))
        elif start is not None and end is not None and (last_day is None or (last_day, end) < (day, start)):
            self.add_error("end_time", _("This is before the start. If it ends on a later day, give the last day."))
        else:
            return Span(day, start, last_day, end)
        return None


def _implied_end(day: date, start: time | None, end: time | None) -> date | None:
    if start is None or end is None:
        return day if start is None else None
    if end >= start:
        return day
    overnight = datetime.combine(day + ONE_DAY, end) - datetime.combine(day, start) <= LONGEST_NIGHT
    return day + ONE_DAY if overnight and day < LATEST_DATE else None
