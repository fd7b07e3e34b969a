import asyncio

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from pydantic import ValidationError

from chat.core import frames
from chat.core.context import Context, primary_language
from chat.core.frames import Problem
from chat.engine import store
from chat.engine.runner import RunningTurn
from chat.llm import budget
from chat.socket.admission import Admission, Forbidden, Refused, admit, handshake
from chat.socket.base import JsonSocket
from chat.socket.client_frames import Ask, Delete, Feedback, Stop, incoming
from chat.socket.history import TurnElsewhere, as_history
from eventsite.lib.limits import Limit, Slots, client_address
from eventsite.lib.schemas import first_fault
from eventsite.lib.threads import in_database_thread

MAX_WAITING_MESSAGES = 10
# A school or an office shares one address, so its allowance is several visitors'.
TURNS_PER_VISITOR = Limit("chat-visitor", count=20, seconds=60)
TURNS_PER_ADDRESS = Limit("chat-address", count=60, seconds=60)
TURNS_PER_ADDRESS_A_DAY = Limit("chat-address-day", count=2000, seconds=86_400)
FRAMES_PER_ADDRESS = Limit("chat-frames", count=600, seconds=60)
SOCKETS_PER_VISITOR = Slots("sockets-visitor", count=10)
SOCKETS_PER_ADDRESS = Slots("sockets-address", count=100)

Answer = RunningTurn | TurnElsewhere | Problem


class ChatConsumer(JsonSocket):
    """Handlers run one after another, so answers are relayed by a task: otherwise `stop` would wait for its turn."""

    def __init__(self) -> None:
        super().__init__()
        self.answers: list[Answer] = []

    async def connect(self) -> None:
        self.address = client_address(self.scope)
        budget.charge_to(self.address)
        try:
            request, language = handshake(self.scope)
            translation.activate(language)
            await self._need_slot(SOCKETS_PER_ADDRESS, self.address)
            admission = await in_database_thread(admit)(request)
            await self._need_slot(SOCKETS_PER_VISITOR, admission.session.id.hex)
        except Forbidden:
            await self.close()
        except Refused as refusal:
            await self.open()
            await self.send_frame(frames.error(refusal.code, str(refusal)))
            await self.hang_up(refusal.close_code)
        else:
            await self.open()
            await self._welcome(admission)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        if not await FRAMES_PER_ADDRESS.allow(self.address):
            await self.send_frame(_too_fast())
            await self.hang_up(4429)
            return
        try:
            frame = incoming.validate_json(text_data or bytes_data or "")
        except ValidationError as error:
            await self._reject(error)
            return
        match frame:
            case Ask():
                language = primary_language(frame.language or translation.get_language() or "")
                context = Context(frame.visitors_now(), self.base_url, frame.location, self.pinned, language)
                await self._ask(RunningTurn(self.session, frame.text, context, frame.search))
            case Stop():
                self._stop()
            case Feedback():
                if not await in_database_thread(store.set_feedback)(self.session, frame.turn, frame.value):
                    await self.send_frame(frames.error("bad_frame", "turn: that turn takes no feedback"))
            case Delete():
                self._stop()
                if self.answers:
                    await self.relaying  # Or a turn that is just beginning would bring the conversation back.
                await in_database_thread(store.delete_conversation)(self.session)
                await self.send_frame({"type": "deleted"})
                await self.hang_up(1000)

    async def _need_slot(self, slots: Slots, key: str) -> None:
        if not await self.take_slot(slots, key):
            raise Refused(4429, "too_many_sockets", _("Too many chats are open. Close one and try again."))

    async def _welcome(self, admission: Admission) -> None:
        self.session, self.base_url, self.pinned = admission.session, admission.base_url, admission.pinned
        under_way = admission.turns[-1] if admission.turns and not admission.turns[-1].reason else None
        # An opening that failed or was stopped has left the flow in no state yet.
        opens = bool(admission.agent.script) and all(turn.reason != "complete" for turn in admission.turns)
        await self.send_frame(
            {
                "type": "ready",
                "conversation": self.session.token,
                "history": as_history(admission.turns),
                "assistant": admission.agent.kind,
                "busy": bool(under_way or opens),
            }
        )
        if under_way:
            number = under_way.number
            self._queue(RunningTurn.find(self.session, number) or TurnElsewhere(self.session, number))
        elif opens:
            context = Context(timezone.localtime(), self.base_url, pinned=self.pinned)
            await self._ask(RunningTurn(self.session, "", context))

    async def _ask(self, turn: RunningTurn) -> None:
        allowed = (
            len(self.answers) <= MAX_WAITING_MESSAGES
            and await TURNS_PER_VISITOR.allow(self.session.id.hex)
            and await TURNS_PER_ADDRESS.allow(self.address)
            and await TURNS_PER_ADDRESS_A_DAY.allow(self.address)
        )
        self._queue(turn if allowed else _too_fast())

    async def _reject(self, error: ValidationError) -> None:
        frame_type, sentence = first_fault(error)
        sentence = sentence.removeprefix(f"{frame_type}.")
        if frame_type == "message":
            too_long = error.errors()[0]["type"] == "string_too_long" and sentence.startswith("text")
            self._queue(frames.error("message_too_long" if too_long else "bad_message", sentence))
        else:
            await self.send_frame(frames.error("bad_frame", sentence))

    def _stop(self) -> None:
        for answer in self.answers:
            if not isinstance(answer, dict):
                answer.stop()

    def _queue(self, answer: Answer) -> None:
        self.answers.append(answer)
        if len(self.answers) == 1:
            self.relaying = asyncio.create_task(self._relay())

    async def _relay(self) -> None:
        """Send each answer in turn. It goes on after the socket has closed, so that no accepted message is lost."""
        while self.answers:
            answer = self.answers[0]
            if isinstance(answer, dict):
                await self.send_frame(answer)
                await self.send_frame({"type": "done", "reason": "error"})
            else:
                async for frame in answer.listen():
                    await self.send_frame(frame)
            del self.answers[0]


def _too_fast() -> Problem:
    return frames.error("rate_limited", _("That is a lot of messages. Please wait a little and try again."))
