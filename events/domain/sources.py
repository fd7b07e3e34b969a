"""Sources by their names, and who may write to which."""

from collections.abc import Collection
from hashlib import blake2b
from itertools import count

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from events.domain.access import AnyUser, organisers_of
from events.models import Event
from events.models.imports import Origin, Source

OrganiserIds = Collection[int] | None
"""The ids of the organisers to which someone is limited, if they are."""
MAX_NAME_LENGTH = 300


class SourceRefused(Exception):
    """The message is for whoever named the source."""


def reach_of(user: AnyUser) -> frozenset[int] | None:
    own = organisers_of(user)
    return None if own is None else frozenset(own.values_list("pk", flat=True))


def sources_within(reach: OrganiserIds) -> QuerySet[Source]:
    return Source.objects.all() if reach is None else Source.objects.filter(organiser__in=reach)


def source_named(name: str, kind: str, organiser_id: int | None, reach: OrganiserIds) -> Source:
    """The source to write to, unsaved if it is new. Each organiser has names of its own, in any letter case."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise SourceRefused(_("A source's name has 1 to %d characters.") % MAX_NAME_LENGTH)
    namesakes = list(sources_within(reach).filter(name__iexact=name))
    fitting = [source for source in namesakes if source.organiser_id == organiser_id]
    fitting = fitting or [source for source in namesakes if None in (source.organiser_id, organiser_id)]
    if len(fitting) > 1:
        raise SourceRefused(_("Several organisers have a source called “%s”. Say which organiser's it is.") % name)
    if fitting and fitting[0].kind == Source.Kind.FEED:
        raise SourceRefused(_("“%s” belongs to a subscription, and only its feed may change it.") % name)
    return fitting[0] if fitting else new_source(name, kind, organiser_id)


def new_source(name: str, kind: str, organiser_id: int | None) -> Source:
    return Source(name=name, kind=kind, organiser_id=organiser_id, time_zone=settings.TIME_ZONE)


def unused_name(wish: str, organiser_id: int | None) -> str:
    """Such as "events.csv (2)"."""
    wish = " ".join(wish.split())[: MAX_NAME_LENGTH - 10]
    rivals = Source.objects.filter(Q(organiser=organiser_id) | Q(organiser=None) if organiser_id else Q())
    taken = {name.lower() for name in rivals.filter(name__istartswith=wish).values_list("name", flat=True)}
    names = (f"{wish} ({number})" if number > 1 else wish for number in count(1))
    return next(name for name in names if name.lower() not in taken)


def event_id_in(source: Source, its_id: str) -> int | None:
    """The event that has this id in the source, whether a file or a program gave it."""
    origins = Origin.objects.filter(source=source.pk, key=hash64(its_id))
    ids = Event.objects.filter(pk__in=origins.values("event")).values_list("pk", flat=True)
    return min(ids, default=None) if source.pk else None


def give_id(event: Event, source: Source, its_id: str) -> None:
    """For an event that a program has added. There is no row to remember, so the origin's content is empty."""
    is_deleted = ~Exists(Event.objects.filter(pk=OuterRef("event")))
    Origin.objects.filter(is_deleted, source=source, key=hash64(its_id)).delete()
    Origin.objects.create(source=source, event=event, key=hash64(its_id), fingerprint=0, digest=0, content="[{}]")


def hash64(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
