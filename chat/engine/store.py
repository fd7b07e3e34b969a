"""Conversations in PostgreSQL. A conversation gets its row with its first turn, so an idle visitor costs nothing."""

import hashlib
import re
import secrets
import uuid
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self

import orjson
from django.conf import settings
from django.db import connection
from django.utils import timezone

from chat.core.messages import Message
from chat.models import Conversation, Turn

TURNS_REMEMBERED = 50
TURNS_SHOWN = 100
HEARTBEAT_SECONDS = 2
ABANDONED_AFTER = timedelta(seconds=4 * HEARTBEAT_SECONDS)
"""A turn whose conversation has had no heartbeat for this long died with its process."""

# Each is one statement, because through the ORM these two cost as much as the rest of a turn.
# Of two processes that begin a turn at once, the unique number lets only one have it.
_BEGIN_TURN = """
    WITH earlier AS (
        SELECT number, reason, messages FROM chat_turn WHERE conversation_id = %(conversation)s
        ORDER BY number DESC LIMIT %(remembered)s
    ), conversation AS (
        INSERT INTO chat_conversation (id, token_hash, agent, state, started_at, active_at)
        VALUES (%(conversation)s, %(token_hash)s, %(agent)s, '{}', %(now)s, %(now)s)
        ON CONFLICT (id) DO UPDATE SET active_at = excluded.active_at
        WHERE chat_conversation.active_at < %(abandoned)s
            OR (SELECT reason FROM earlier ORDER BY number DESC LIMIT 1) IS DISTINCT FROM ''
        RETURNING id, state
    ), turn AS (
        INSERT INTO chat_turn (
            conversation_id, number, started_at, question, stop_wanted,
            reply, reason, model, failure, messages, frames, allow_feedback, prompt_tokens, completion_tokens
        )
        SELECT id, (SELECT coalesce(max(number), 0) + 1 FROM earlier), %(now)s, %(question)s, false,
            '', '', '', '', '[]', '[]', true, 0, 0
        FROM conversation
        ON CONFLICT DO NOTHING
        RETURNING number
    )
    SELECT number, (SELECT coalesce(json_agg(messages ORDER BY number), '[]')::text FROM earlier), state::text
    FROM turn, conversation
"""
_FINISH_TURN = """
    WITH conversation AS (
        UPDATE chat_conversation SET state = %(state)s WHERE id = %(conversation)s AND %(state)s::jsonb <> 'null'
    )
    UPDATE chat_turn SET ({columns}) = (SELECT {columns} FROM jsonb_populate_record(NULL::chat_turn, %(outcome)s))
    WHERE conversation_id = %(conversation)s AND number = %(number)s
"""
_NUL = re.compile(r"(\\\\)|\\u0000")  # An escaped backslash is matched first, and kept.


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
    number: int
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


def begin_turn(session: Session, question: str) -> Begun | None:
    """Store the question and recall what came before it. None while another turn of the conversation is under way."""
    now = timezone.now()
    values: dict[str, Any] = {
        "conversation": session.id,
        "token_hash": session.token_hash,
        "agent": session.agent,
        "question": question,
        "now": now,
        "abandoned": now - ABANDONED_AFTER,
        "remembered": TURNS_REMEMBERED,
    }
    with connection.cursor() as cursor:
        row = cursor.execute(_BEGIN_TURN, values).fetchone()
    if row is None:
        return None
    number, earlier, state = row
    return Begun(number, [message for turn in orjson.loads(earlier) for message in turn], orjson.loads(state))


def finish_turn(session: Session, number: int, state: dict[str, Any] | None, outcome: dict[str, Any]) -> None:
    """Store a turn's outcome and a flow's new state together. Nothing happens if the visitor has deleted them."""
    with connection.cursor() as cursor:
        cursor.execute(
            _FINISH_TURN.format(columns=", ".join(outcome)),
            {"conversation": session.id, "number": number, "state": _as_json(state), "outcome": _as_json(outcome)},
        )


def keep_alive(conversation_ids: list[uuid.UUID]) -> set[tuple[uuid.UUID, int]]:
    """Returns their turns that should go on: not those that another process was told to stop or delete."""
    Conversation.objects.filter(id__in=conversation_ids).update(active_at=timezone.now())
    wanted = Turn.objects.filter(conversation_id__in=conversation_ids, reason=Turn.Reason.RUNNING, stop_wanted=False)
    return set(wanted.values_list("conversation_id", "number"))


def ask_to_stop(session: Session, number: int) -> None:
    Turn.objects.filter(conversation_id=session.id, number=number).update(stop_wanted=True)


def set_feedback(session: Session, number: int, value: int | None) -> bool:
    return bool(
        Turn.objects.filter(conversation_id=session.id, number=number, allow_feedback=True).update(feedback=value)
    )


def delete_conversation(session: Session) -> None:
    Conversation.objects.filter(id=session.id).delete()


def close_abandoned_turns() -> None:
    """Those that died with their process, so that the insights count them as the failures that visitors saw."""
    long_ago = timezone.now() - timedelta(hours=1)
    Turn.objects.filter(reason=Turn.Reason.RUNNING, started_at__lt=long_ago).update(
        reason=Turn.Reason.ERROR, outcome=Turn.Outcome.FAILURE, failure="The site stopped during this turn."
    )


def delete_expired() -> None:
    Conversation.objects.filter(active_at__lte=_expiry()).only("id").delete()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _expiry() -> datetime:
    return timezone.now() - timedelta(days=settings.CONVERSATION_DAYS)


def _is_abandoned(conversation: Conversation) -> bool:
    return timezone.now() - conversation.active_at > ABANDONED_AFTER


def _as_json(value: object) -> str:
    """PostgreSQL's text and JSON cannot hold the NUL character, which a model or a tool may write."""
    text = orjson.dumps(value).decode()
    return _NUL.sub(r"\1", text) if "\\u0000" in text else text
