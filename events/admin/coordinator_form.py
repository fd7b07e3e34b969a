import secrets
from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm, UsernameField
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

    field_order = ["username", "email", "organisers", "all_organisers"]

    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": UsernameField}
        help_texts = {"email": _("For the invitation, news of suggestions, and a forgotten password.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_invited = not (self.data.get("password1") or self.data.get("password2"))
        self.fields["password1"].required = self.fields["password2"].required = not self.is_invited
        self.fields["password1"].help_text = _("Leave it empty, and they are invited to choose their own.")

    def clean(self) -> dict[str, Any]:
        super().clean()
        if bool(self.cleaned_data.get("organisers")) == self.cleaned_data["all_organisers"]:
            self.add_error("all_organisers", _("Tick either some organisers or all events."))
        return self.cleaned_data

    @transaction.atomic
    def save(self, commit: bool = True) -> User:
        self.instance.is_staff = True
        if self.is_invited:  # One that nobody knows. With none at all, "forgotten password" would pass the account by.
            self.cleaned_data["password1"] = secrets.token_urlsafe()
        user = super().save()
        user.groups.add(Group.objects.get_or_create(name=GROUP_NAME)[0])
        user.organisers.set(self.cleaned_data["organisers"])
        if self.cleaned_data["all_organisers"]:
            grant_all_organisers(user)
        return user
