"""The dates of an event, a page of them at a time, so that a long series is as quick to edit as a short one."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from events.domain.access import organisers_of, venues_within
from events.domain.wording import describe_span
from events.forms.span import SPAN_FIELDS, SpanForm
from events.models import Event, Occurrence
from events.schedule.edits import save_date, starts_at
from events.schedule.series import is_exception
from events.span import Span

PAGE_SIZE = 20


class DateForm(SpanForm, forms.ModelForm[Occurrence]):
    field_order = SPAN_FIELDS

    class Meta:
        exclude = SPAN_FIELDS  # noqa: DJ006 - Checked and stored as one span, not column by column.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.show_span(self.instance.span)
            self.summary = describe_span(self.instance.span)
            self.empty_permitted = True  # An untouched date needs no checking.

    def save(self, commit: bool = True) -> Occurrence:
        save_date(self.instance, self.span or self.instance.span)
        return self.instance


class DateFormSet(forms.BaseInlineFormSet[Occurrence, Event, Any]):
    def __init__(self, *args: Any, dates_from: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.dates_from = dates_from

    def get_queryset(self) -> QuerySet[Occurrence]:
        return self._page

    @cached_property
    def _page(self) -> QuerySet[Occurrence]:
        dates = super().get_queryset()
        if self.is_bound:  # The rows that were on the page, even if the day or the series has moved on since.
            ids = (
                self.data.get(f"{self.add_prefix(n)}-id", "") for n in range(min(self.initial_form_count(), PAGE_SIZE))
            )
            return dates.filter(pk__in=[pk for pk in ids if pk.isdecimal()])
        if self.total == 1 and not any(is_exception(row) and not row.moved for row in dates):
            return dates.none()  # The event's own fields say it all.
        return dates[self._offset : self._offset + PAGE_SIZE]

    @cached_property
    def total(self) -> int:
        return super().get_queryset().count()

    @cached_property
    def _offset(self) -> int:
        """`dates_from` is a day or a number of dates to pass over. By default it is today."""
        if self.total <= PAGE_SIZE:
            return 0
        if re.fullmatch(r"[0-9]{1,9}", self.dates_from):
            offset = int(self.dates_from)
        else:
            day = _day_or_none(self.dates_from) or timezone.localdate(timezone=self.instance.zone)
            offset = super().get_queryset().filter(start_date__lt=day).count()
        return offset if offset < self.total else self.total - PAGE_SIZE

    @cached_property
    def paging(self) -> dict[str, int] | None:
        if self.total <= PAGE_SIZE:
            return None
        return {
            "first": self._offset + 1,
            "last": min(self._offset + PAGE_SIZE, self.total),
            "earlier": max(self._offset - PAGE_SIZE, 0),
        }

    def add_fields(self, form: DateForm, index: int | None) -> None:
        super().add_fields(form, index)
        gone = _("The series has changed since this page was opened. Open it again.")
        form.fields["id"].error_messages["invalid_choice"] = gone
        if form.instance.from_rule and "DELETE" in form.fields:
            form.fields["DELETE"].disabled = True  # The rule would bring it back: it is skipped instead.

    def clean(self) -> None:
        placed = [
            form for form in self.forms if form.span and form.span_changed and not form.cleaned_data.get("DELETE")
        ]
        deleted = [form for form in self.initial_forms if form.cleaned_data.get("DELETE")]
        leaving = {form.instance.pk for form in [*placed, *deleted] if form.instance.pk}
        seen: list[Span] = []
        for form in placed:
            assert form.span
            refuse_twin(form, self.instance, leaving, seen)
            seen.append(form.span)


def refuse_twin(form: SpanForm, event: Event, leaving: set[int], entered: Sequence[Span] = ()) -> None:
    """No two dates start together, be the other one stored or just entered. Rows that are leaving do not count."""
    assert form.span
    stored = starts_at(event, form.span).filter(skipped=False).exclude(pk__in=leaving) if event.pk else None
    if stored or any(span[:2] == form.span[:2] for span in entered):
        form.add_error("start_date", _("The event already has this date at this time."))


class DateInline(admin.StackedInline[Occurrence, Event]):
    model = Occurrence
    form = DateForm
    formset = DateFormSet
    template = "admin/events/event/dates.html"
    fields = [*SPAN_FIELDS, "status", "title", "venue", "note", "skipped"]
    autocomplete_fields = ["venue"]
    extra = 0

    def get_queryset(self, request: HttpRequest) -> QuerySet[Occurrence]:
        return super().get_queryset(request).select_related("venue")

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> Any:
        return venues_within(organisers_of(request.user)) if db_field.name == "venue" else None


def _day_or_none(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None
