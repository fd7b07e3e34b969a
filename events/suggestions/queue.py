"""A suggestion's way from its arrival to its outcome, and the mail on the way.

Its sender's address is unproven, and may be a stranger's. So it gets mail only when staff have decided, and with no
words but those that staff wrote or published.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from events.domain.access import Reach, addresses_of_managers
from events.domain.changes import change_events
from events.domain.venues import saved_venue
from events.models import Event, Organiser, Suggestion, Venue
from eventsite import mail

DECIDE = "events.change_suggestion"
KEPT_FOR = timedelta(days=90)


def suggestions_within(reach: Reach) -> QuerySet[Suggestion]:
    if reach is None:
        return Suggestion.objects.all()
    return Suggestion.objects.filter(Q(event__organiser__in=reach) | Q(event=None, organiser__in=reach))


def waiting() -> QuerySet[Suggestion]:
    return Suggestion.objects.filter(state=Suggestion.State.WAITING)


def announce(suggestion: Suggestion, draft: Event) -> None:
    link = mail.link_to(reverse("admin:events_suggestion_change", args=[suggestion.pk]))
    mail.post("suggestion_received", addresses_of_managers(draft.organiser_id, DECIDE), title=draft.title, link=link)


def new_venue(suggestion: Suggestion, draft: Event) -> Venue | None:
    """The one that the sender named, unless staff have changed the place since. It is not saved."""
    if draft.venue_id or not suggestion.venue_name or draft.place_note != suggestion.place_in_words:
        return None
    town = {"city": draft.city, "region": draft.region, "country": draft.country}
    return Venue(name=suggestion.venue_name, street=suggestion.street, **town)


def new_organiser(suggestion: Suggestion, draft: Event) -> str:
    return "" if draft.organiser_id else suggestion.organiser_name


def organiser_named(name: str) -> Organiser | None:
    return Organiser.objects.filter(name__iexact=name).first()


@transaction.atomic
def publish(pk: int, *, add_venue: bool = False, add_organiser: bool = False) -> bool:
    """False if someone else has decided first."""
    if not (suggestion := _claim(pk)) or not (draft := suggestion.event):
        return False
    values: dict[str, object] = {"published": True}
    if add_venue and (wanted := new_venue(suggestion, draft)):
        venue = saved_venue(wanted, Venue.objects.all())
        values |= {"venue": venue, "place_note": "", "city": "", "region": "", "country": ""}
    if add_organiser and (name := new_organiser(suggestion, draft)):
        values["organiser"] = organiser_named(name) or Organiser.objects.create(name=name)
    change_events(Event.objects.filter(pk=draft.pk), **values)
    _close_as_published(suggestion, draft)
    return True


@transaction.atomic
def decline(pk: int, reason: str, *, tell_sender: bool) -> bool:
    """The draft goes, so that nobody publishes it by mistake. False if someone else has decided first."""
    if not (suggestion := _claim(pk)) or not (draft := suggestion.event) or draft.published:
        return False
    suggestion.event, suggestion.title, suggestion.organiser = None, draft.title, draft.organiser
    suggestion.state, suggestion.decided_at, suggestion.reason = Suggestion.State.DECLINED, timezone.now(), reason
    suggestion.save()
    draft.delete()
    if tell_sender:
        received = timezone.localdate(suggestion.received_at)
        _tell_sender("suggestion_declined", suggestion, received=received, reason=reason.splitlines())
    return True


@transaction.atomic
def discard(suggestions: QuerySet[Suggestion]) -> None:
    """Without a word to their senders. A draft that waits goes too; a published event stays."""
    ids = list(suggestions.values_list("pk", flat=True))
    Event.objects.filter(suggestion__in=waiting().filter(pk__in=ids), published=False).delete()
    Suggestion.objects.filter(pk__in=ids).delete()


def close_published() -> None:
    """A draft can also be published in its own form, by a bulk action or over REST."""
    for pk in waiting().filter(event__published=True).values_list("pk", flat=True):
        with transaction.atomic():
            if (suggestion := _claim(pk)) and suggestion.event and suggestion.event.published:
                _close_as_published(suggestion, suggestion.event)


def forget_old() -> None:
    Suggestion.objects.filter(decided_at__lt=timezone.now() - KEPT_FOR).delete()


def _claim(pk: int) -> Suggestion | None:
    """Locks it and its draft, if it still waits."""
    return waiting().filter(pk=pk, event__isnull=False).select_related("event").select_for_update().first()


def _close_as_published(suggestion: Suggestion, event: Event) -> None:
    suggestion.state, suggestion.decided_at = Suggestion.State.PUBLISHED, timezone.now()
    suggestion.save()
    _tell_sender("suggestion_published", suggestion, title=event.title, link=mail.link_to(event.get_absolute_url()))


def _tell_sender(name: str, suggestion: Suggestion, **values: object) -> None:
    mail.post(name, [suggestion.sender_email], language=suggestion.language, **values)
