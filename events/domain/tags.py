"""Finding tags by name or alias, and putting them on events."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from events.domain.changes import mark_changed
from events.domain.names import name_key
from events.models import Event, Tag

MAX_TAGS = 100


def tag_ids() -> dict[str, int]:
    """By the `name_key` of every name and alias. One tag's name wins over another's alias."""
    tags = list(Tag.objects.values_list("id", "name", "aliases"))
    by_alias = {name_key(alias): pk for pk, _name, aliases in tags for alias in aliases}
    return by_alias | {name_key(name): pk for pk, name, _aliases in tags}


def find_tags(names: Iterable[str]) -> list[Tag]:
    """Each tag once. Those that are new are not saved yet. Raises `ValidationError`."""
    tidy = [" ".join(name.split()) for name in names if name.strip()]
    if len(tidy) > MAX_TAGS:
        raise ValidationError(_("An event can have at most %d tags.") % MAX_TAGS)
    for name in tidy:
        Tag._meta.get_field("name").run_validators(name)
        if "," in name:
            raise ValidationError(_("A tag cannot contain a comma."))
    ids = tag_ids() if tidy else {}
    known = Tag.objects.in_bulk([pk for name in tidy if (pk := ids.get(name_key(name)))])
    found: dict[int | str, Tag] = {}
    for name in tidy:
        pk = ids.get(name_key(name), 0)
        found.setdefault(pk or name_key(name), known.get(pk) or Tag(name=name))
    return list(found.values())


def saved_tags(tags: Iterable[Tag]) -> list[Tag]:
    return [
        tag if tag.pk else Tag.objects.get_or_create(name__iexact=tag.name, defaults={"name": tag.name})[0]
        for tag in tags
    ]


@transaction.atomic
def retag(events: QuerySet[Event], *, add: Sequence[Tag], remove: Sequence[Tag]) -> QuerySet[Event]:
    """In three statements, however many events there are. Returns those that changed."""
    ids = list(events.order_by().values_list("pk", flat=True))
    added = [tag.pk for tag in saved_tags(add)]
    removed = [tag.pk for tag in remove if tag.pk and tag.pk not in added]
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH removed AS ("
            "  DELETE FROM events_event_tags WHERE event_id = ANY(%(ids)s) AND tag_id = ANY(%(removed)s)"
            "  RETURNING event_id"
            "), added AS ("
            "  INSERT INTO events_event_tags (event_id, tag_id)"
            "  SELECT * FROM unnest(%(ids)s::bigint[]) AS event, unnest(%(added)s::bigint[]) AS tag"
            "  ON CONFLICT DO NOTHING RETURNING event_id"
            ") SELECT event_id FROM removed UNION SELECT event_id FROM added",
            {"ids": ids, "added": added, "removed": removed},
        )
        changed = Event.objects.among([pk for (pk,) in cursor.fetchall()])
    mark_changed(changed)
    return changed
