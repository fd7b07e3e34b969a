"""The change log that the index and the changes feed follow, and the triggers that write it for every writer."""

from typing import Any

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.functions import RandomUUID
from django.db import models
from django.db.models.functions import Now

from events.models.dates import Occurrence
from events.models.event import Event
from events.models.organiser import Organiser
from events.models.picture import Picture
from events.models.tag import Tag
from events.models.venue import Venue

CHANNEL = "events_changed"


class TransactionIdField(models.Field[str | None, str | None]):
    def db_type(self, connection: Any) -> str:
        return "xid8"


class Change(models.Model):
    """The rows that one statement touched. Readers go by `transaction`, because ids are not in commit order."""

    class Kind(models.TextChoices):
        EVENT = "event"
        WITHDRAWAL = "withdrawal"
        VENUE = "venue"
        ORGANISER = "organiser"
        TAG = "tag"

    transaction = TransactionIdField(db_default=models.Func(function="pg_current_xact_id"), db_index=True)
    kind = models.CharField(max_length=10, choices=Kind)
    ids = ArrayField(models.BigIntegerField())
    made_at = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.kind} {self.ids}"


class ChangeLog(models.Model):
    """One row, which tells an index whether its place in the log still means anything."""

    identity = models.UUIDField(db_default=RandomUUID())
    pruned_through = TransactionIdField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.identity)


class EventTag(Event.tags.through):  # type: ignore[name-defined]
    """Triggers need a model to hang on."""

    class Meta:
        proxy = True
        default_permissions = ()


def _record(kind: str, select: str) -> str:
    return f"""
        INSERT INTO events_change (kind, ids)
        SELECT '{kind}', array_agg(id) FROM ({select}) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY {CHANNEL}; END IF;
    """


def _trigger(operation: pgtrigger.Operation, *statements: str) -> pgtrigger.Trigger:
    tables = {name: f"{name}_rows" for name in ("old", "new") if f"{name}_rows" in "".join(statements)}
    return pgtrigger.Trigger(
        name=f"log_{str(operation).lower()}",
        level=pgtrigger.Statement,
        when=pgtrigger.Before if operation is pgtrigger.Truncate else pgtrigger.After,
        operation=operation,
        referencing=pgtrigger.Referencing(**tables) if tables else None,
        func=f"{''.join(statements)} RETURN NULL;",
    )


def _log_changes(model: type[models.Model], kind: Change.Kind, column: str) -> None:
    pgtrigger.register(
        _trigger(pgtrigger.Insert, _record(kind, f"SELECT DISTINCT {column} FROM new_rows")),
        _trigger(pgtrigger.Update, _record(kind, f"SELECT {column} FROM old_rows UNION SELECT {column} FROM new_rows")),
        _trigger(pgtrigger.Delete, _record(kind, f"SELECT DISTINCT {column} FROM old_rows")),
        _trigger(pgtrigger.Truncate, _record(kind, f"SELECT DISTINCT {column} FROM {model._meta.db_table}")),
    )(model)


_log_changes(Occurrence, Change.Kind.EVENT, "event_id")
_log_changes(EventTag, Change.Kind.EVENT, "event_id")
_log_changes(Picture, Change.Kind.EVENT, "event_id")
# These log their own ids: a trigger cannot see the events that another open transaction is attaching to them.
_log_changes(Venue, Change.Kind.VENUE, "id")
_log_changes(Organiser, Change.Kind.ORGANISER, "id")
_log_changes(Tag, Change.Kind.TAG, "id")

_WAS_PUBLIC = "SELECT id FROM old_rows WHERE published"
_IS_PUBLIC = "SELECT id FROM new_rows WHERE published"
pgtrigger.register(
    _trigger(pgtrigger.Insert, _record(Change.Kind.EVENT, _IS_PUBLIC)),
    _trigger(
        pgtrigger.Update,
        _record(Change.Kind.EVENT, _IS_PUBLIC),
        _record(Change.Kind.WITHDRAWAL, f"{_WAS_PUBLIC} EXCEPT {_IS_PUBLIC}"),
    ),
    _trigger(pgtrigger.Delete, _record(Change.Kind.WITHDRAWAL, _WAS_PUBLIC)),
    _trigger(pgtrigger.Truncate, _record(Change.Kind.WITHDRAWAL, "SELECT id FROM events_event WHERE published")),
)(Event)

# An emptied log cannot say what an index has missed, so it takes a new identity.
pgtrigger.register(_trigger(pgtrigger.Truncate, "DELETE FROM events_changelog;"))(Change)
