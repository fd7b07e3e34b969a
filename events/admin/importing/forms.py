from collections import Counter
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from events.domain.access import AnyUser, limit_organisers
from events.importing import limits
from events.importing.errors import ImportRefused
from events.importing.fields import EXPORT_FIELDS, FIELDS, IGNORE, KEEP
from events.importing.report import Column, Report
from events.models import Organiser

_ORDERS = {"day": True, "month": False}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        max_length=255,
        help_text=_("A spreadsheet (CSV or XLSX), a calendar (.ics, or Google's .zip), JSON or JSON-LD."),
    )
    organiser = forms.ModelChoiceField(
        Organiser.objects.order_by("name"),
        label=_("Organiser"),
        required=False,
        empty_label=_("None"),
        help_text=_("For the events that name none."),
    )

    def __init__(self, user: AnyUser, *args: Any) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        limit_organisers(self.fields["organiser"], user)

    def clean_file(self) -> Any:
        try:
            limits.check_size(self.cleaned_data["file"].size, limits.MAX_UPLOAD_BYTES)
        except ImportRefused as error:
            raise ValidationError(str(error)) from None
        return self.cleaned_data["file"]


class AnswersForm(forms.Form):
    """What only a person can say about a file."""

    order = forms.ChoiceField(
        label=_("How does this file write its dates?"),
        choices=[("day", _("Day first: 25/12 is 25 December")), ("month", _("Month first: 12/25 is 25 December"))],
        widget=forms.RadioSelect,
    )
    restore_deleted = forms.BooleanField(label=_("Add events again that were deleted here"), required=False)

    def __init__(self, report: Report, answers: dict[str, Any], data: Any = None) -> None:
        order = next((name for name, day_first in _ORDERS.items() if day_first is answers.get("day_first")), None)
        initial = {"order": order, "restore_deleted": answers.get("restore_deleted")}
        super().__init__(data, initial=initial, label_suffix="")
        self._columns = report.columns
        if not order and not report.day_first_question:
            del self.fields["order"]
        if not initial["restore_deleted"] and not report.left_out_deleted:
            del self.fields["restore_deleted"]
        for position, column in enumerate(self._columns):
            self.fields[f"column_{position}"] = forms.ChoiceField(
                label=column.name, choices=_choices(column), initial=column.field
            )

    def columns(self) -> Iterator[tuple[Column, forms.BoundField]]:
        return ((column, self[f"column_{position}"]) for position, column in enumerate(self._columns))

    def clean(self) -> None:
        uses = Counter(self._mapping().values())
        for field, label in FIELDS.items():
            if uses[field] > 1 and field != "tags":
                self.add_error(None, _("Only one column can be “%s”.") % label)
            elif self._columns and not uses[field] and field in ("title", "start"):
                self.add_error(None, _("One column must be “%s”.") % label)

    def answers(self) -> dict[str, Any]:
        return {
            "mapping": self._mapping(),
            "day_first": _ORDERS.get(self.cleaned_data.get("order", "")),
            "restore_deleted": self.cleaned_data.get("restore_deleted", False),
        }

    def _mapping(self) -> dict[str, str]:
        return {column.name: self.cleaned_data.get(field.name, KEEP) for column, field in self.columns()}


def _choices(column: Column) -> list[tuple[str, Any]]:
    fields = [(name, label) for name, label in FIELDS.items() if name not in EXPORT_FIELDS or name == column.field]
    return [(KEEP, _("Keep for staff only")), (IGNORE, _("Leave out")), *fields]
