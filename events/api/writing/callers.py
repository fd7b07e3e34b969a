"""Whose key a request carries, and which events that key reaches."""

from asgiref.sync import async_to_sync
from django.db.models import QuerySet
from django.http import HttpRequest
from ninja.security import HttpBearer

from events.api.errors import ApiError
from events.domain.access import events_within, organisers_of_key
from events.models import Event
from eventsite.domain.keys import ApiKey, authenticate, bearer_token


class WritingKey(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiKey | None:
        if not (key := authenticate(token.strip())):
            return None
        if not key.can_write:
            raise ApiError(403, "This key may not change events.")
        if not async_to_sync(key.within_rate)():
            raise ApiError(429, "Too many requests with this key; try again in a minute.", None, {"Retry-After": "60"})
        return key


def events_of_caller(request: HttpRequest) -> QuerySet[Event]:
    """For addresses that anyone may read, where a key that does not work counts as none."""
    token = bearer_token(request.headers.get("Authorization", ""))
    key = authenticate(token) if token else None
    return events_within(organisers_of_key(key)) if key else Event.objects.none()
