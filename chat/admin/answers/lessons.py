"""The two quick ways to teach the assistant: a phrasing for an answer, and an alias for a venue or a tag."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import AutocompleteSelect
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from chat.answers import current_library
from chat.models.answers import MAX_QUESTION_LENGTH, MAX_TEXT_LENGTH, Answer
from events.domain.names import name_key
from events.domain.tags import tag_ids
from events.models import Event, Tag, Venue


class PhrasingForm(forms.Form):
    question = forms.CharField(label=_("Phrasing"), max_length=MAX_QUESTION_LENGTH)
    answer = forms.ModelChoiceField(Answer.objects.all(), label=_("Of the answer"))

    def clean(self) -> None:
        question, answer = self.cleaned_data.get("question", ""), self.cleaned_data.get("answer")
        library = current_library()
        if answer and (place := library.place_of(question)) is not None and library.answers[place] != answer:
            raise forms.ValidationError(_("That already leads to “%s”.") % library.answers[place])
        if answer and len(answer.phrasings) + len(question) >= MAX_TEXT_LENGTH:
            raise forms.ValidationError(_("This answer has no room for more phrasings."))


class AliasForm(forms.Form):
    question = forms.CharField(required=False, widget=forms.HiddenInput)
    alias = forms.CharField(label=_("The visitor's name for it"), max_length=100)

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """It offers what the venues' and tags' own pages would let this user change."""
        super().__init__(*args, **kwargs)
        self.request = request
        kinds: list[tuple[str, Any, Any]] = [("venue", "venue", Venue), ("tag", "tags", Tag)]
        for name, event_field, model in kinds:
            if (its_admin := admin.site.get_model_admin(model)).has_change_permission(request):
                widget = AutocompleteSelect(Event._meta.get_field(event_field), admin.site)
                self.fields[name] = forms.ModelChoiceField(
                    its_admin.get_queryset(request), required=False, widget=widget
                )

    @property
    def is_usable(self) -> bool:
        return "venue" in self.fields or "tag" in self.fields

    def clean(self) -> None:
        chosen = [each for name in ("venue", "tag") if (each := self.cleaned_data.get(name))]
        if len(chosen) != 1:
            raise forms.ValidationError(_("Choose either a venue or a tag."))
        self.named = chosen[0]
        if not admin.site.get_model_admin(type(self.named)).has_change_permission(self.request, self.named):
            raise forms.ValidationError(_("You may not change “%s”.") % self.named)
        alias = self.cleaned_data.get("alias", "")
        if isinstance(self.named, Tag) and "," in alias:
            raise forms.ValidationError(_("A tag cannot contain a comma."))
        if isinstance(self.named, Tag) and name_key(alias) in tag_ids():
            raise forms.ValidationError(_("There is already a tag of that name."))


@transaction.atomic
def add_phrasing(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("chat.change_answer"):
        raise PermissionDenied
    if (form := PhrasingForm(request.POST)).is_valid():
        answer = Answer.objects.select_for_update().get(pk=form.cleaned_data["answer"].pk)
        answer.add_phrasing(form.cleaned_data["question"])
        _save(request, answer, "phrasings", "updated_at")
        messages.success(request, _("This question now gets the answer to “%s”.") % answer)
    return _back_to_the_trial(request, form)


@transaction.atomic
def add_alias(request: HttpRequest) -> HttpResponse:
    form = AliasForm(request, request.POST)
    if not (form.is_usable and admin.site.get_model_admin(Answer).has_view_or_change_permission(request)):
        raise PermissionDenied
    if form.is_valid():
        named = type(form.named).objects.select_for_update().get(pk=form.named.pk)
        alias = " ".join(form.cleaned_data["alias"].split())
        if (entry := [alias, named.city] if isinstance(named, Venue) else alias) not in named.aliases:
            named.aliases.append(entry)
            _save(request, named, "aliases")
        messages.success(request, _("“%(alias)s” now means %(name)s.") % {"alias": alias, "name": named})
    return _back_to_the_trial(request, form)


def _save(request: HttpRequest, row: Answer | Venue | Tag, *fields: str) -> None:
    row.save(update_fields=fields)
    admin.site.get_model_admin(type(row)).log_change(request, row, [{"changed": {"fields": fields[:1]}}])


def _back_to_the_trial(request: HttpRequest, form: forms.Form) -> HttpResponse:
    """Where staff see at once how the question is read now."""
    for name, faults in form.errors.items():
        label = f"{form[name].label}: " if name in form.fields else ""
        messages.error(request, label + " ".join(map(str, faults)))
    question = request.POST.get("question", "")[:MAX_QUESTION_LENGTH]
    return redirect(reverse("admin:chat_answer_try", query={"question": question}))
