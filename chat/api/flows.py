"""Run a flow for a client that names no conversation. The messages so far are the key to where it stands."""

import hashlib
import re
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

import orjson
from django.db import transaction

from chat.api.endpoint import Refusal
from chat.api.prose import as_prose
from chat.builtin.replies.voice import Voice
from chat.core import frames
from chat.core.agent import Exchange
from chat.core.frames import Frame
from chat.core.markdown import PARAGRAPH
from chat.core.messages import Message, Reply
from chat.engine.runner import RunningTurn
from chat.engine.store import Session
from chat.models import Bookmark, Conversation
from chat.socket.client_frames import MAX_MESSAGE_LENGTH
from eventsite.lib.threads import in_database_thread

HOUSEKEEPING = re.compile(r"\A### Task:\n.*</chat_history>", re.DOTALL)
"""Open WebUI asks the chat's model for a title, tags and follow-ups. A survey would store those as answers."""


async def answer_with_flow(exchange: Exchange, caller: object) -> AsyncGenerator[str]:
    """`caller` keeps different clients' conversations apart, even if their words are the same."""
    questions = [_checked(message["content"]) for message in exchange.messages]
    session = Session.new(exchange.agent.name)
    if conversation_id := await _find_conversation(caller, exchange.history, session):
        session = replace(session, id=conversation_id)
    else:
        questions.insert(0, "")

    pieces, whole_reply = [], ""
    try:
        async with aclosing(_take_turns(exchange, session, questions)) as turns:
            async for text in as_prose(turns, Voice.for_message(questions[-1], exchange.context)):
                pieces.append(text)
                yield text
        whole_reply = "".join(pieces)
    except Refusal:
        await _bookmark(_digest(caller, exchange.history), session)  # It stands where it did, ready for another try.
        raise
    finally:
        await _bookmark(_digest(caller, [*exchange.conversation, Reply(whole_reply).as_message()]), session)


def _checked(text: str) -> str:
    question = text.replace("\0", "").strip()
    if not 0 < len(question) <= MAX_MESSAGE_LENGTH:
        raise Refusal(400, "invalid_value", f"messages: a flow takes 1 to {MAX_MESSAGE_LENGTH} characters", "messages")
    if HOUSEKEEPING.match(question):
        raise Refusal(400, "invalid_value", "messages: a flow writes no titles, tags or follow-ups", "messages")
    return question


async def _find_conversation(caller: object, history: list[Message], spare: Session) -> uuid.UUID | None:
    """A turn that failed or was stopped is bookmarked with no reply, since nobody knows how much the client kept."""
    if not history:
        return None
    ends_with_a_reply = [message["role"] for message in history[-2:]] == ["user", "assistant"]
    for messages in [history, history[:-1]] if ends_with_a_reply else [history]:
        if conversation_id := await _resume(_digest(caller, messages), spare):
            return conversation_id
    if any(message["role"] == "assistant" for message in history):
        message = "messages: this flow has no such conversation; send its replies back unchanged, or start a new chat"
        raise Refusal(400, "conversation_not_found", message, "messages")
    return None


async def _take_turns(exchange: Exchange, session: Session, questions: list[str]) -> AsyncGenerator[Frame]:
    for number, question in enumerate(questions):
        if number:
            yield {"type": "quick_replies", "replies": []}  # The opening's have been answered.
            yield frames.token(PARAGRAPH)
        turn = RunningTurn(session, question, exchange.context, even_if_private=True)
        try:
            async for frame in turn.listen():
                yield frame
        finally:
            turn.stop()  # Unlike a page, a client that hangs up cannot come back for the rest.
        if turn.exchange:
            exchange.prompt_tokens += turn.exchange.prompt_tokens
            exchange.completion_tokens += turn.exchange.completion_tokens


def _digest(caller: object, messages: list[Message]) -> str:
    """Clients strip replies, and some leave out an empty one."""
    said = [(message["role"], words) for message in messages if (words := (message["content"] or "").strip())]
    return hashlib.sha256(orjson.dumps([caller, said])).hexdigest()


@in_database_thread
def _bookmark(digest: str, session: Session) -> None:
    if conversation := Conversation.objects.filter(id=session.id).first():
        turns = conversation.turns.count()
        Bookmark.objects.create(digest=digest, conversation=conversation, turns=turns, state=conversation.state)


@in_database_thread
@transaction.atomic
def _resume(digest: str, spare: Session) -> uuid.UUID | None:
    """The conversation that waits at these messages. If it has moved on, as after an edit, `spare` becomes a copy."""
    bookmarks = Bookmark.objects.filter(digest=digest).order_by("-id")
    if waiting := bookmarks.filter(used=False).select_for_update().first():
        Bookmark.objects.filter(conversation=waiting.conversation_id, used=False).update(used=True)
        return waiting.conversation_id
    if not (passed := bookmarks.first()):
        return None
    copy = Conversation.objects.create(id=spare.id, token_hash=spare.token_hash, agent=spare.agent, state=passed.state)
    turns = list(passed.conversation.turns.filter(number__lte=passed.turns))
    for turn in turns:
        turn.pk, turn.conversation, turn.prompt_tokens, turn.completion_tokens = None, copy, 0, 0
    copy.turns.bulk_create(turns)
    return copy.id
