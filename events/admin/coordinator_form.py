from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from events.domain.coordinators import GROUP_NAME, grant_all_organisers
from events.models import Organiser


class CoordinatorForm(UserCreationForm[User]):
    """Account, staff status, group and limit in one step, so that none is forgotten."""

    organisers = forms.ModelMultipleChoiceField(
        Organiser.objects.order_by("name"),
        label=_("Only the events of"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    all_organisers = forms.BooleanField(
        label=_("Or all events"), required=False, help_text=_("Those of every organiser, drafts included.")
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        if bool(self.cleaned_data.get("organisers")) == self.cleaned_data["all_organisers"]:
            self.add_error("all_organisers", _("Tick either some organisers or all events."))
        return self.cleaned_data

    @transaction.atomic
    def save(self, commit: bool = True) -> User:
        self.instance.is_staff = True
        user = super().save()
        user.groups.add(Group.objects.get_or_create(name=GROUP_NAME)[0])
        user.organisers.set(self.cleaned_data["organisers"])
        if self.cleaned_data["all_organisers"]:
            grant_all_organisers(user)
        return user
