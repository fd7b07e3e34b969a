"""Conversations in PostgreSQL. A conversation gets its row with its first turn, so an idle visitor costs nothing."""

import hashlib
import secrets
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self

import orjson
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from chat.messages import Message
from chat.models import Conversation, Turn

TURNS_REMEMBERED = 50
TURNS_SHOWN = 100
HEARTBEAT_SECONDS = 2
ABANDONED_AFTER = timedelta(seconds=4 * HEARTBEAT_SECONDS)
"""A turn whose conversation has had no heartbeat for this long died with its process."""


@dataclass(frozen=True, slots=True)
class Session:
    """Proof that a visitor holds a conversation's token."""

    agent: str
    token: str = field(repr=False)
    id: uuid.UUID

    @classmethod
    def new(cls, agent: str) -> Self:
        return cls(agent, secrets.token_urlsafe(32), uuid.uuid4())

    @property
    def token_hash(self) -> str:
        return _hash(self.token)


@dataclass(frozen=True)
class Begun:
    turn: Turn
    history: list[Message]
    state: dict[str, Any]


def find_session(token: str) -> Session | None:
    found = Conversation.objects.filter(token_hash=_hash(token), active_at__gt=_expiry()).values_list("agent", "id")
    return next((Session(agent, token, id) for agent, id in found), None)


def shown_turns(session: Session, *, since: int = 0) -> list[Turn]:
    """The latest turns, oldest first. One that died with its process comes back as failed."""
    latest = Turn.objects.filter(conversation_id=session.id, number__gte=since).order_by("-number")
    turns = list(latest.select_related("conversation").defer("messages", "conversation__state")[:TURNS_SHOWN])
    for turn in turns:
        if not turn.reason and (turn is not turns[0] or _is_abandoned(turn.conversation)):
            turn.reason = Turn.Reason.ERROR
    return turns[::-1]


@transaction.atomic
def begin_turn(session: Session, question: str) -> Begun | None:
    """Store the question and recall what came before it. None while another turn of the conversation is under way."""
    conversation = Conversation.objects.select_for_update().filter(id=session.id).first()
    earlier = []
    if conversation is None:
        conversation = Conversation.objects.create(id=session.id, token_hash=session.token_hash, agent=session.agent)
    else:
        latest = conversation.turns.order_by("-number").values_list("number", "reason", "messages", named=True)
        earlier = list(latest[:TURNS_REMEMBERED])
        if earlier and not earlier[0].reason and not _is_abandoned(conversation):
            return None
        keep_alive([session.id])
    turn = Turn.objects.create(
        conversation=conversation, number=earlier[0].number + 1 if earlier else 1, question=question
    )
    return Begun(turn, [message for turn in reversed(earlier) for message in turn.messages], conversation.state)


@transaction.atomic
def finish_turn(turn: Turn, state: dict[str, Any] | None, **outcome: Any) -> None:
    """Store a turn's outcome and a flow's new state together. Nothing happens if the visitor has deleted them."""
    if state is not None:
        Conversation.objects.filter(id=turn.conversation_id).update(state=_storable(state))
    Turn.objects.filter(id=turn.id).update(**_storable(outcome))


def keep_alive(conversation_ids: Iterable[uuid.UUID]) -> None:
    Conversation.objects.filter(id__in=conversation_ids).update(active_at=timezone.now())


def set_feedback(session: Session, number: int, value: int | None) -> bool:
    return bool(
        Turn.objects.filter(conversation_id=session.id, number=number, allow_feedback=True).update(feedback=value)
    )


def delete_conversation(session: Session) -> None:
    Conversation.objects.filter(id=session.id).delete()


def delete_expired() -> None:
    Conversation.objects.filter(active_at__lte=_expiry()).only("id").delete()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _expiry() -> datetime:
    return timezone.now() - timedelta(days=settings.CONVERSATION_DAYS)


def _is_abandoned(conversation: Conversation) -> bool:
    return timezone.now() - conversation.active_at > ABANDONED_AFTER


def _storable(value: Any) -> Any:
    """PostgreSQL's text and JSON cannot hold the NUL character, which a model or a tool may write."""
    if b"\\u0000" not in orjson.dumps(value):
        return value
    if isinstance(value, str):
        return value.replace("\0", "")
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    return [_storable(item) for item in value]
