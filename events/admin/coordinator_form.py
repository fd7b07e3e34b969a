from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from events.domain.coordinators import GROUP_NAME
from events.models import Organiser


class CoordinatorForm(UserCreationForm[User]):
    """Account, staff status, group and limit in one step, so that none is forgotten."""

    organisers = forms.ModelMultipleChoiceField(
        Organiser.objects.order_by("name"),
        label=_("Only the events of"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick nobody to let them manage all events."),
    )

    @transaction.atomic
    def save(self, commit: bool = True) -> User:
        self.instance.is_staff = True
        user = super().save()
        user.groups.add(Group.objects.get_or_create(name=GROUP_NAME)[0])
        user.organisers.set(self.cleaned_data["organisers"])
        return user
