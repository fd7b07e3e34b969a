"""What every write shares: one transaction, the key's reach, If-Match, Idempotency-Key and the event's history."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from events.api.errors import ApiError
from events.api.writing.edits import Body, replace_event
from events.api.writing.records import Record, check_conditions
from events.domain.access import events_within, organisers_of_key
from events.domain.changes import mark_changed, snapshot
from events.models import Event, KeyAction
from eventsite.lib.http import base_url
from eventsite.models import ApiKey, Receipt


class Writer:
    """One request's key at work. Use it inside a transaction."""

    def __init__(self, request: Any) -> None:
        self.request: HttpRequest = request
        self.key: ApiKey = request.auth
        self.reach = organisers_of_key(self.key)

    def event(self, id: int) -> Event:
        """Locked, so that nobody's edit falls between If-Match and the write."""
        if event := events_within(self.reach).select_for_update(no_key=True).filter(pk=id).first():
            return event
        raise ApiError(404, "There is no such event among this key's.", "id")

    def record(self, event: Event) -> Record:
        return Record.of(event.pk, base_url(self.request), written=event)

    def add(self, body: Body, **columns: str) -> Event:
        check_conditions(self.request, None)
        event = Event(published=True, **columns)
        replace_event(event, body, self.reach)
        self._note(event, "Added.")
        return event

    def change(self, event: Event, edit: Callable[[], object]) -> Record:
        """An edit that changes nothing is undone, so that it is no change to exports, followers or the history."""
        before, updated = snapshot(event.pk), event.updated_at
        check_conditions(self.request, before)
        with transaction.atomic():
            edit()
            after = snapshot(event.pk)
            if changed := sorted(name for name in after if after[name] != before[name]):
                self._note(event, f"Changed {', '.join(changed)}.")
                if event.updated_at == updated:
                    mark_changed(Event.objects.filter(pk=event.pk))
            else:
                transaction.set_rollback(True)
        return Record.of(event.pk, base_url(self.request), after, event if changed else None)

    def delete(self, event: Event) -> HttpResponse:
        if "If-Match" in self.request.headers or "If-None-Match" in self.request.headers:
            check_conditions(self.request, snapshot(event.pk))
        self._note(event, f"Deleted “{event.title}”.")
        event.delete()
        return HttpResponse(status=204)

    def once(self, content: bytes, write: Callable[[], Record]) -> Record:
        """A retry gets the first answer, and waits for it if need be."""
        if not (idempotency_key := self.request.headers.get("Idempotency-Key")):
            return write()
        receipt = Receipt.claim(self.key.pk, idempotency_key)
        digest = sha256(self.request.path.encode() + content).hexdigest()
        if receipt.result is None:
            receipt.result = {"request": digest, "record": write()}
            receipt.save()
        elif receipt.result["request"] != digest:
            raise ApiError(422, "This Idempotency-Key was used for another request.", "Idempotency-Key")
        return Record(*receipt.result["record"])

    def _note(self, event: Event, message: str) -> None:
        KeyAction.objects.create(event=event, key_name=self.key.name, message=message)
