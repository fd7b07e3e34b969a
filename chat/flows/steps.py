"""What the site accepts as the steps of a turn, from `chat.sdk.machine` or from anything that claims to be it."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

from chat.tools.events import MAX_ROWS

MAX_QUICK_REPLIES = 20


class FlowFailed(Exception):
    """The text is the real cause: for the operator, never for a visitor."""

    def __init__(self, code: str, cause: str) -> None:
        super().__init__(cause)
        self.code = code


class Restart(BaseModel):
    """The conversation's state is no longer in the definition."""

    type: Literal["restart"]


class Fallback(BaseModel):
    type: Literal["fallback"]
    text: str


class NewMessage(BaseModel):
    type: Literal["message"]
    allow_feedback: bool


class Text(BaseModel):
    type: Literal["text"]
    text: str
    streamed: bool


class Cards(BaseModel):
    type: Literal["cards"]
    rows: list[tuple[int, int | None]] = Field(max_length=MAX_ROWS)
    """Each is an event's id and an occurrence's."""
    total: int | None = Field(ge=0, lt=2**31)


class QuickReplies(BaseModel):
    type: Literal["quick_replies"]
    replies: list[Annotated[str, StringConstraints(min_length=1, max_length=200)]] = Field(max_length=MAX_QUICK_REPLIES)


class End(BaseModel):
    type: Literal["end"]
    state: str | None
    """None if it stays."""
    data: dict[str, Any]


Step = Restart | Fallback | NewMessage | Text | Cards | QuickReplies | End
steps: TypeAdapter[Step] = TypeAdapter(Annotated[Step, Field(discriminator="type")])
