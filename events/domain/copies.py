from typing import Any, TypeVar

from django.core.files import File
from django.db import models, transaction

from events.models import Event, Occurrence, Recurrence, Status
from events.models.provenance import Provenance

Row = TypeVar("Row", bound=models.Model)
_OWN = {"id", "uid", "created_at", "updated_at", "folded", *(field.name for field in Provenance._meta.fields)}


@transaction.atomic
def duplicate_event(event: Event) -> Event:
    """A draft with the same details, dates and pictures."""
    afresh = dict.fromkeys(("published", "featured", "sold_out", "is_demo"), False)
    copy = copy_without_dates(event, **afresh, status=Status.SCHEDULED)
    for model in (Recurrence, Occurrence):
        rows: Any = model.objects
        rows.bulk_create(_copy_of(row, event_id=copy.pk) for row in rows.filter(event=event))
    return copy


@transaction.atomic
def copy_without_dates(event: Event, **changes: object) -> Event:
    """No import will take it for the original."""
    copy = _copy_of(event, _OWN, **changes)
    copy.save()
    copy.tags.set(event.tags.all())
    for picture in event.pictures.all():
        # Each picture has files of its own, so that deleting one event leaves the other's in place.
        files = {
            name: File(file.open(), file.name) for name in ("file", "thumbnail") if (file := getattr(picture, name))
        }
        _copy_of(picture, event_id=copy.pk, **files).save()
        for file in files.values():
            file.close()
    return copy


def _copy_of(row: Row, without: set[str] | None = None, /, **changes: object) -> Row:
    fields = [field for field in row._meta.concrete_fields if field.name not in (without or {"id"})]
    return type(row)(**{field.attname: getattr(row, field.attname) for field in fields} | changes)
