from typing import Any, TypeVar

from django.core.files import File
from django.db import models, transaction

from events.models import Event, Occurrence, Recurrence
from events.models.provenance import Provenance

Row = TypeVar("Row", bound=models.Model)
_NOT_COPIED = {"id", "uid", "published", "status", "featured", "sold_out", "is_demo", "created_at", "updated_at"}


@transaction.atomic
def duplicate_event(event: Event) -> Event:
    """A draft with the same details, dates and pictures, which no import will take for the original."""
    copy = _copy_of(event, _NOT_COPIED | {field.name for field in Provenance._meta.fields})
    copy.save()
    copy.tags.set(event.tags.all())
    for model in (Recurrence, Occurrence):
        rows: Any = model.objects
        rows.bulk_create(_copy_of(row, event_id=copy.pk) for row in rows.filter(event=event))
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
