"""The plain way to say when an event happens and how it repeats."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _

from events.forms.fields import DateField
from events.forms.span import SPAN_FIELDS, SpanForm
from events.schedule import MAX_DATES, Expansion, Rule, ScheduleError, expand, first_match
from events.schedule.rule import MAX_RULE_LENGTH, WEEKDAYS
from events.span import Span

CUSTOM = "custom"
REPEATS = {
    "": _("Does not repeat"),
    "DAILY": _("Daily"),
    "WEEKLY": _("Weekly"),
    "MONTHLY": _("Monthly"),
    "YEARLY": _("Yearly"),
    CUSTOM: _("By a calendar rule"),
}
WEEKS = {1: _("First"), 2: _("Second"), 3: _("Third"), 4: _("Fourth"), -1: _("Last")}
REPEAT_FIELDS = ("repeat", "interval", "weeks", "weekdays", "until", "count", "rule")


class ScheduleForm(SpanForm):
    repeat = forms.ChoiceField(label=_("Repeats"), choices=REPEATS, required=False)
    interval = forms.IntegerField(label=_("Every"), required=False, initial=1, min_value=1, max_value=999)
    weeks = forms.TypedMultipleChoiceField(
        label=_("Week of the month"),
        choices=WEEKS,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("For “the second Tuesday”, tick Second and Tue. Tick nothing to keep the day's number."),
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("On"), choices=WEEKDAYS_ABBR, coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    until = DateField(label=_("Until"), required=False)
    count = forms.IntegerField(label=_("Or number of dates"), required=False, min_value=1, max_value=MAX_DATES)
    rule = forms.CharField(
        label=_("Rule"),
        required=False,
        max_length=MAX_RULE_LENGTH,
        widget=forms.TextInput({"class": "vLargeTextField"}),
        help_text=_("An iCalendar RRULE, such as FREQ=MONTHLY;BYMONTHDAY=1,15."),
    )

    rule_text = ""
    """What was stored and, once the form is valid, what is to be. Empty if the event does not repeat."""
    expansion: Expansion | None = None

    def show_rule(self, rule: str, first: Span, zone: ZoneInfo) -> None:
        self.show_span(first)
        self.rule_text = rule
        self.initial = {**self.initial, "rule": rule, **(_as_plain(rule, first, zone) or {"repeat": CUSTOM})}

    @property
    def schedule_changed(self) -> bool:
        return self.span_changed or not set(REPEAT_FIELDS).isdisjoint(self.changed_data)

    def clean_schedule_in(self, zone: ZoneInfo) -> None:
        if not (self.span and self.schedule_changed and self.errors.keys().isdisjoint(SPAN_FIELDS + REPEAT_FIELDS)):
            return
        repeat = self.cleaned_data["repeat"]
        try:
            if repeat == CUSTOM:
                self.rule_text = self.cleaned_data["rule"]
            elif repeat:
                self.rule_text, self.span = rule_from_plain(self.cleaned_data, self.span, zone)
            else:
                self.rule_text = ""
                return
            self.expansion = expand(self.rule_text, self.span, zone, timezone.localdate(timezone=zone))
        except ScheduleError as error:
            self.add_error("rule" if repeat == CUSTOM else "repeat", str(error))


def rule_from_plain(values: dict[str, Any], wanted: Span, zone: ZoneInfo) -> tuple[str, Span]:
    """The rule that the plain fields describe, and its first date on or after the wanted one."""
    frequency, until, day = values["repeat"], values["until"], wanted.start_date
    if until and values["count"]:
        raise ScheduleError(_("End the series on a date or after a number of dates, not both."))
    if until and until < day:
        raise ScheduleError(_("The series cannot end before it starts."))
    if (wanted.last_date - day).days > {"DAILY": 1, "WEEKLY": 7}.get(frequency, 366) * (values["interval"] or 1):
        raise ScheduleError(_("Each date would run into the next. Empty “Last day”, and end the series with “Until”."))

    weekdays = [] if frequency == "DAILY" else [WEEKDAYS[weekday] for weekday in values["weekdays"]]
    if frequency in ("MONTHLY", "YEARLY"):
        if weekdays and not values["weeks"]:
            raise ScheduleError(_("Tick a week of the month too, or untick the weekdays."))
        weekdays = [f"{week}{weekday}" for week in values["weeks"] for weekday in weekdays or [WEEKDAYS[day.weekday()]]]
    parts = {
        "FREQ": frequency,
        "INTERVAL": values["interval"] != 1 and values["interval"],
        "BYMONTH": frequency == "YEARLY" and weekdays and day.month,
        "BYDAY": ",".join(weekdays),
        "UNTIL": until and f"{until:%Y%m%d}",
        "COUNT": values["count"],
    }
    rule = ";".join(f"{name}={value}" for name, value in parts.items() if value)
    # "Every other Monday", asked for on a Friday, starts on the coming Monday.
    every_time = ";".join(part for part in rule.split(";") if not part.startswith("INTERVAL"))
    return rule, first_match(every_time, wanted, zone)


def _as_plain(text: str, first: Span, zone: ZoneInfo) -> dict[str, Any] | None:
    """The plain fields that give the very same dates as a rule, if there are any."""
    today = timezone.localdate(timezone=zone)
    try:
        rule, dates = Rule.parse(text, zone), expand(text, first, zone, today)
        values: dict[str, Any] = {
            "repeat": "WEEKLY" if rule.frequency == "DAILY" and rule.weekdays else rule.frequency,
            "interval": rule.interval,
            "weeks": sorted({week for week, _day in rule.weekdays if week in WEEKS} or rule.positions & WEEKS.keys()),
            "weekdays": sorted({day for _week, day in rule.weekdays}),
            "until": rule.until and rule.until.date(),
            "count": rule.count,
        }
        if values["repeat"] not in REPEATS:
            return None
        # An imported rule often ends just before the start time on its last day, so the last date is tried too.
        for candidate in (values, values | {"until": rule.until and dates.spans[-1].start_date}):
            if expand(*rule_from_plain(candidate, first, zone), zone, today) == dates:
                return candidate
    except ScheduleError:
        pass
    return None
