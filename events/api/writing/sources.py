"""Events by the ids that they have in a program's own system."""

from django.db import connection

from events.api.errors import ApiError
from events.api.writing.writer import Writer
from events.domain.sources import SourceRefused, event_id_in, hash64, new_source, source_named
from events.models import Event
from events.models.imports import Source


def find_in_source(writer: Writer, name: str, source_id: str) -> tuple[Source, Event | None]:
    """The source is unsaved if it is new. Requests for one source take turns, or two could both add the event."""
    name = " ".join(name.split())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [hash64(name.lower())])
    source = _source(name, writer.key.organiser_id)
    id = event_id_in(source, source_id)
    return source, writer.event(id) if id else None


def existing_in_source(writer: Writer, name: str, source_id: str) -> Event:
    if event := find_in_source(writer, name, source_id)[1]:
        return event
    raise ApiError(404, "The source has no event of that id.", "source_id")


def _source(name: str, organiser_id: int | None) -> Source:
    """Two programs may both call themselves "cms", so a key for all events keeps out of an organiser's program's."""
    namesakes = list(Source.objects.filter(name__iexact=name))
    if own := [each for each in namesakes if (each.kind, each.organiser_id) == (Source.Kind.API, organiser_id)]:
        return own[0]
    if name and not organiser_id and all(each.kind == Source.Kind.API and each.organiser_id for each in namesakes):
        return new_source(name, Source.Kind.API, None)
    try:
        return source_named(name, Source.Kind.API, organiser_id, [organiser_id] if organiser_id else None)
    except SourceRefused as error:
        raise ApiError(403 if name else 400, f"source: {error}", "source") from None
