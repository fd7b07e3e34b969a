from collections import Counter
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from events.domain.access import AnyUser, limit_organisers
from events.domain.sources import MAX_NAME_LENGTH, reach_of, sources_within, unused_name
from events.importing import limits
from events.importing.errors import ImportRefused
from events.importing.fields import EXPORT_FIELDS, FIELDS, IGNORE, KEEP
from events.importing.report import Column, Question, Report
from events.models import Organiser
from events.models.imports import ImportJob, Source

_ORDERS = {"day": True, "month": False}
_SAME = {"same": True, "different": False}
_NEW = "new"


def _files_sources(user: AnyUser) -> QuerySet[Source]:
    return sources_within(reach_of(user)).exclude(kind=Source.Kind.FEED).select_related("organiser").order_by("name")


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
    source = forms.ModelChoiceField(
        Source.objects.none(),
        label=_("It is a new version of"),
        required=False,
        empty_label=_("Tell by its rows"),
    )

    def __init__(self, user: AnyUser, *args: Any, source: str = "") -> None:
        super().__init__(*args, initial={"source": source})  # type: ignore[misc]
        self.label_suffix = ""
        sources: Any = self.fields["source"]
        sources.queryset = _files_sources(user)
        sources.label_from_instance = lambda source: _with_organiser(source.name, source)
        if not sources.queryset:
            del self.fields["source"]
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
    withdraw_missing = forms.BooleanField(label=_("Make drafts of the events whose rows have left"), required=False)
    source = forms.ChoiceField(label=_("This file is"), required=False)
    source_name = forms.CharField(label=_("Name of the new source"), max_length=MAX_NAME_LENGTH, required=False)
    all_same = forms.ChoiceField(
        label=_("All that are not answered above are"),
        choices=[("", "—"), ("same", _("the same events")), ("different", _("other events"))],
        required=False,
    )

    def __init__(self, job: ImportJob, report: Report, data: Any = None) -> None:
        self._job, answers = job, job.answers
        order = _choice(_ORDERS, answers.get("day_first"))
        initial = {name: answers.get(name) for name in ("restore_deleted", "withdraw_missing")}
        initial |= {"order": order, "all_same": _choice(_SAME, answers.get("all_same"))}
        super().__init__(data, initial=initial, label_suffix="")
        self._columns, self._questions = report.columns, report.questions
        self._offer_sources(job, report)
        if not initial["withdraw_missing"] and not report.has_departures:
            del self.fields["withdraw_missing"]
        if len(report.questions) < 3:
            del self.fields["all_same"]
        for question in self._questions:
            self.fields[f"same_{question.key}"] = forms.ChoiceField(
                choices=[("same", _("Yes, update it")), ("different", _("No, add another"))],
                widget=forms.RadioSelect,
                initial=_choice(_SAME, answers.get("same_events", {}).get(question.key)),
                required=False,
            )
        if not order and not report.day_first_question:
            del self.fields["order"]
        if not initial["restore_deleted"] and not report.left_out_deleted:
            del self.fields["restore_deleted"]
        for position, column in enumerate(self._columns):
            self.fields[f"column_{position}"] = forms.ChoiceField(
                label=column.name, choices=_choices(column), initial=column.field
            )

    def _offer_sources(self, job: ImportJob, report: Report) -> None:
        if not report.source and not report.possible_sources:
            del self.fields["source"], self.fields["source_name"]
            return
        field: Any = self.fields["source"]
        sources = _files_sources(job.user)
        if report.possible_sources:
            sources = sources.filter(pk__in=report.possible_sources)
            field.widget, field.required = forms.RadioSelect(), True
        else:
            field.initial = _NEW if report.is_new_source else str(report.source_id)
        field.choices = [
            *((source.pk, _with_organiser(_("a new version of “%s”") % source, source)) for source in sources),
            (_NEW, _("something else: a new source")),
        ]
        self.fields["source_name"].initial = (
            report.source if report.is_new_source else unused_name(job.name, job.organiser_id)
        )

    def questions(self) -> Iterator[tuple[Question, forms.BoundField]]:
        return ((question, self[f"same_{question.key}"]) for question in self._questions)

    def columns(self) -> Iterator[tuple[Column, forms.BoundField]]:
        return ((column, self[f"column_{position}"]) for position, column in enumerate(self._columns))

    def clean(self) -> None:
        if self.cleaned_data.get("source") == _NEW and not self.cleaned_data.get("source_name"):
            self.add_error("source_name", _("Give it a name."))
        uses = Counter(self._mapping().values())
        for field, label in FIELDS.items():
            if uses[field] > 1 and field != "tags":
                self.add_error(None, _("Only one column can be “%s”.") % label)
            elif self._columns and not uses[field] and field in ("title", "start"):
                self.add_error(None, _("One column must be “%s”.") % label)

    def answers(self) -> dict[str, Any]:
        """Only for what the form showed, so that a try which failed early loses no earlier answer."""
        data = self.cleaned_data
        answers: dict[str, Any] = {name: data[name] for name in ("restore_deleted", "withdraw_missing") if name in data}
        given = {each.key: _SAME[data[field.name]] for each, field in self.questions() if data[field.name]}
        answers["same_events"] = self._job.answers.get("same_events", {}) | given
        if self._columns:
            answers["mapping"] = self._mapping()
        if "order" in data:
            answers["day_first"] = _ORDERS[data["order"]]
        if "all_same" in data:
            answers["all_same"] = _SAME.get(data["all_same"])
        if data.get("source") and {"source", "source_name"} & set(self.changed_data):
            is_new = data["source"] == _NEW
            answers["source"] = unused_name(data["source_name"], self._job.organiser_id) if is_new else ""
            answers["source_id"] = None if is_new else int(data["source"])
        return answers

    def _mapping(self) -> dict[str, str]:
        return {column.name: self.cleaned_data.get(field.name, KEEP) for column, field in self.columns()}


def _with_organiser(text: str, source: Source) -> str:
    return f"{text} · {source.organiser}" if source.organiser else text


def _choice(choices: dict[str, bool], value: bool | None) -> str:
    return next((name for name, meaning in choices.items() if meaning is value), "")


def _choices(column: Column) -> list[tuple[str, Any]]:
    fields = [(name, label) for name, label in FIELDS.items() if name not in EXPORT_FIELDS or name == column.field]
    return [(KEEP, _("Keep for staff only")), (IGNORE, _("Leave out")), *fields]
