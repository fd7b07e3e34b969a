"""What becomes of a subscription's events when it is deleted."""

from django.db import transaction
from django.db.models import QuerySet

from events.domain.changes import change_events
from events.importing.bulk import lock_imports
from events.models import Event
from events.models.imports import Origin, Source, Subscription


def events_of_subscription(subscription: Subscription, among: QuerySet[Event]) -> QuerySet[Event]:
    """The published ones that it brought, and that no other source lists."""
    listed = Origin.objects.filter(has_left=False)
    ours, others = listed.filter(source=subscription.source_id or 0), listed.exclude(source=subscription.source_id or 0)
    imported = among.filter(published=True).exclude(source="")
    return imported.filter(pk__in=ours.values("event")).exclude(pk__in=others.values("event"))


@transaction.atomic
def unsubscribe(subscription: Subscription, withdrawn: QuerySet[Event]) -> None:
    """Its source stays as that of a file, and gives up its events to whichever source lists them next."""
    lock_imports()
    subscription.refresh_from_db(fields=["source"])
    origins = Origin.objects.filter(source=subscription.source_id or 0)
    ids = list(withdrawn.values_list("pk", flat=True))
    origins.filter(event__in=Event.objects.among(ids)).update(withdrawn=True, has_left=True)
    change_events(Event.objects.among(ids), published=False)
    origins.update(is_guest=True)
    Source.objects.filter(pk=subscription.source_id or 0).update(kind=Source.Kind.CALENDAR)
    subscription.delete()
