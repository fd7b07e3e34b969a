"""What a member of staff may manage. One who is listed under any organiser manages only those organisers' events."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from events.models import Event, Organiser

AnyUser = AbstractBaseUser | AnonymousUser


def organisers_of(user: AnyUser) -> QuerySet[Organiser] | None:
    """None if the user is not limited."""
    if getattr(user, "is_superuser", False):
        return None
    organisers = Organiser.objects.filter(coordinators=user.pk)
    return organisers if organisers.exists() else None


def limit_organisers(field: Any, user: AnyUser) -> None:
    """Make a form's field ask a limited coordinator for one of their own."""
    if (own := organisers_of(user)) is not None:
        field.queryset, field.required = own.order_by("name"), True
        field.initial = own[0] if len(own) == 1 else None


def events_of(user: AnyUser) -> QuerySet[Event]:
    organisers = organisers_of(user)
    return Event.objects.all() if organisers is None else Event.objects.filter(organiser__in=organisers)
