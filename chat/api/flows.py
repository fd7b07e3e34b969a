"""Run a flow for a client that names no conversation. The messages so far are the key to where it stands."""

import hashlib
import uuid
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import replace

import orjson
from django.db import transaction

from chat import frames
from chat.api.endpoint import Refusal
from chat.api.prose import as_prose
from chat.exchange import Exchange
from chat.frames import Frame
from chat.messages import Message, Reply
from chat.models import Bookmark, Conversation
from chat.running import RunningTurn
from chat.socket.incoming import MAX_MESSAGE_LENGTH
from chat.store import Session
from chat.turn import PARAGRAPH
from eventsite.threads import in_database_thread


async def answer_with_flow(exchange: Exchange, caller: object) -> AsyncGenerator[str]:
    """`caller` keeps different clients' conversations apart, even if their words are the same."""
    questions = [message["content"].replace("\0", "").strip() for message in exchange.messages]
    if not all(0 < len(question) <= MAX_MESSAGE_LENGTH for question in questions):
        raise Refusal(400, "invalid_value", f"messages: a flow takes 1 to {MAX_MESSAGE_LENGTH} characters", "messages")
    session = Session.new(exchange.agent.name)
    if any(message["role"] == "assistant" for message in exchange.history):
        session = replace(session, id=await _resume(_digest(caller, exchange.history), session))
    else:
        questions.insert(0, "")

    pieces = []
    try:
        async for text in as_prose(_take_turns(exchange, session, questions)):
            pieces.append(text)
            yield text
    except Refusal:
        await _bookmark(_digest(caller, exchange.history), session)  # It stands where it did, ready for another try.
        raise
    await _bookmark(_digest(caller, [*exchange.conversation, Reply("".join(pieces)).as_message()]), session)


async def _take_turns(exchange: Exchange, session: Session, questions: list[str]) -> AsyncIterator[Frame]:
    for number, question in enumerate(questions):
        if number:
            yield {"type": "quick_replies", "replies": []}  # The opening's have been answered.
            yield frames.token(PARAGRAPH)
        turn = RunningTurn(session, question, exchange.context, even_if_private=True)
        async for frame in turn.listen():
            yield frame
        if turn.exchange:
            exchange.prompt_tokens += turn.exchange.prompt_tokens
            exchange.completion_tokens += turn.exchange.completion_tokens


def _digest(caller: object, messages: list[Message]) -> str:
    words = [(message["content"] or "").strip() for message in messages]
    return hashlib.sha256(orjson.dumps([caller, words])).hexdigest()


@in_database_thread
def _bookmark(digest: str, session: Session) -> None:
    if conversation := Conversation.objects.filter(id=session.id).first():
        turns = conversation.turns.count()
        Bookmark.objects.create(digest=digest, conversation=conversation, turns=turns, state=conversation.state)


@in_database_thread
@transaction.atomic
def _resume(digest: str, spare: Session) -> uuid.UUID:
    """The conversation that waits at these messages. If it has moved on, as after an edit, `spare` becomes a copy."""
    bookmarks = Bookmark.objects.filter(digest=digest).order_by("-id")
    if waiting := bookmarks.filter(used=False).select_for_update().first():
        bookmarks.filter(id=waiting.id).update(used=True)
        return waiting.conversation_id
    if not (passed := bookmarks.first()):
        message = "messages: this flow has no such conversation; send its replies back unchanged, or start a new chat"
        raise Refusal(400, "conversation_not_found", message, "messages")
    copy = Conversation.objects.create(id=spare.id, token_hash=spare.token_hash, agent=spare.agent, state=passed.state)
    turns = list(passed.conversation.turns.filter(number__lte=passed.turns))
    for turn in turns:
        turn.pk, turn.conversation, turn.prompt_tokens, turn.completion_tokens = None, copy, 0, 0
    copy.turns.bulk_create(turns)
    return copy.id
