"""The source that an import writes to: the one that was named, the one that its rows show, or a new one."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from events.domain.sources import SourceRefused, new_source, source_named, sources_within, unused_name
from events.importing.errors import ImportRefused, SourceUnclear
from events.importing.identity.recognition import Evidence, weigh
from events.importing.options import Options
from events.importing.record import Record
from events.models import Event, Organiser
from events.models.imports import Origin, Source


class Choice(NamedTuple):
    source: Source
    """Unsaved, if it is new."""
    is_named: bool
    follows: Source | None = None
    """The file has the events of this one, on other days."""


def choose_source(name: str, kind: str, options: Options, first_rows: Callable[[str], list[Record]]) -> Choice:
    """`first_rows` reads them with a given zone in place of the site's."""
    if options.feed_source_id:
        return Choice(Source.objects.get(pk=options.feed_source_id), True)
    sources = sources_within(options.only_organisers).exclude(kind=Source.Kind.FEED)
    if options.source_id:
        if not (source := sources.filter(pk=options.source_id).first()):
            raise ImportRefused(_("Its source is no longer there."))
        return Choice(source, True)
    organiser = Organiser.objects.filter(name__iexact=options.organiser).values_list("pk", flat=True).first()
    if options.source:
        try:
            # An organiser that is yet to be added has no sources.
            whose = organiser or (0 if options.organiser else None)
            source = source_named(options.source, kind, whose, options.only_organisers)
        except SourceRefused as error:
            raise ImportRefused(str(error)) from None
        source.organiser_id = source.organiser_id or None
        return Choice(source, True)

    by_zone = defaultdict(list)
    for source in sources:
        by_zone[source.time_zone or settings.TIME_ZONE].append(source)
    found = [evidence for zone, group in by_zone.items() for evidence in weigh(first_rows(zone), group)]
    found.sort(key=lambda each: (each.sure, len(each.owned)), reverse=True)
    if source := _beyond_doubt(found):
        return Choice(source, False)
    follows = next((each.source for each in found if each.is_next_programme), None)
    return Choice(new_source(unused_name(name, organiser), kind, organiser), False, follows)


def check_later_rows(twins: Counter[int], options: Options) -> None:
    """For a long file whose first rows were all new: the rest may have most of a source's events."""
    files = sources_within(options.only_organisers).exclude(kind=Source.Kind.FEED).filter(pk__in=list(twins))
    sizes = {source: Origin.objects.filter(source=source, has_left=False).count() for source in files}
    if doubtful := [source for source, size in sizes.items() if 2 * twins[source.pk] > max(size, 2)]:
        raise SourceUnclear(doubtful)


def settle_new_source(source: Source) -> None:
    """It is the organiser's if all its events are, and is not kept if it has nothing to remember."""
    # Not a join: the planner does not know yet how the tables have grown.
    whose = Subquery(Event.objects.filter(pk=OuterRef("event")).values("organiser"))
    organisers = list(Origin.objects.filter(source=source).values_list(whose, flat=True).distinct()[:2])
    if not organisers and not source.runs.exists():
        source.delete()
    elif len(organisers) == 1 and not source.organiser_id:
        source.organiser_id = organisers[0]
        source.save()


def _beyond_doubt(found: list[Evidence]) -> Source | None:
    if sure := [each for each in found if each.leaves_no_doubt]:
        best, *others = sure
        rivals = [each for each in others if not each.owned <= best.signs.keys()]
        if not rivals or best.sure == best.rows:
            return best.source
        raise SourceUnclear([each.source for each in (best, *rivals)])
    if doubtful := [each.source for each in found if each.raises_doubt]:
        raise SourceUnclear(doubtful)
    return None
