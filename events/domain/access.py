"""Who may manage which events. Staff and keys alike reach some organisers' events, or else all."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Exists, OuterRef, Q, QuerySet

from events.models import Event, Occurrence, Organiser, Tag, Venue
from events.models.organiser import MANAGE_ALL
from eventsite.models import ApiKey

AnyUser = AbstractBaseUser | AnonymousUser
Reach = QuerySet[Organiser] | None
"""None is every event, with or without an organiser. An empty set is no event at all."""


def organisers_of(user: AnyUser) -> Reach:
    """Those that list the user. One who is listed nowhere reaches all only if that has been granted."""
    if getattr(user, "is_superuser", False):
        return None
    organisers = Organiser.objects.filter(coordinators=user.pk) if user.pk else Organiser.objects.none()
    is_granted_all = user.has_perm(f"events.{MANAGE_ALL}")  # type: ignore[union-attr]
    return None if is_granted_all and not organisers.exists() else organisers


def organisers_of_key(key: ApiKey) -> Reach:
    if not key.can_write:
        return Organiser.objects.none()
    return None if key.organiser_id is None else Organiser.objects.filter(pk=key.organiser_id)


def addresses_of_managers(organiser_id: int | None, permission: str) -> list[str]:
    """Of the staff who have the permission, and reach this organiser's events."""
    return [
        user.email
        for user in User.objects.filter(is_active=True, is_staff=True).exclude(email="").order_by("pk")
        if user.has_perm(permission) and ((own := organisers_of(user)) is None or organiser_id in {o.pk for o in own})
    ]


def limit_organisers(field: Any, user: AnyUser) -> None:
    """Make a form's field ask a limited coordinator for one of their own."""
    if (own := organisers_of(user)) is not None:
        field.queryset, field.required = own.order_by("name"), True
        field.initial = own[0] if len(own) == 1 else None


def events_of(user: AnyUser) -> QuerySet[Event]:
    return events_within(organisers_of(user))


def may_preview(user: AnyUser) -> bool:
    """Whether the user may look at the drafts among their events."""
    may_look = any(map(user.has_perm, ["events.view_event", "events.change_event"]))  # type: ignore[union-attr]
    return may_look and getattr(user, "is_staff", False)


def events_within(reach: Reach) -> QuerySet[Event]:
    return Event.objects.all() if reach is None else Event.objects.filter(organiser__in=reach)


def venues_within(reach: Reach) -> QuerySet[Venue]:
    """Venues are shared, but one that only others' drafts use would give those drafts away."""
    if reach is None:
        return Venue.objects.all()
    events, dates = Event.objects.filter(venue=OuterRef("pk")), Occurrence.objects.filter(venue=OuterRef("pk"))
    seen = _seen_within(reach)
    return Venue.objects.filter(
        Exists(events.filter(seen))
        | Exists(dates.filter(event__in=Event.objects.filter(seen)))
        | ~Exists(events) & ~Exists(dates)
    )


def tags_within(reach: Reach) -> QuerySet[Tag]:
    """As with venues."""
    if reach is None:
        return Tag.objects.all()
    events = Event.objects.filter(tags=OuterRef("pk"))
    return Tag.objects.filter(Exists(events.filter(_seen_within(reach))) | ~Exists(events))


def _seen_within(organisers: QuerySet[Organiser]) -> Q:
    return Q(published=True) | Q(organiser__in=organisers)
