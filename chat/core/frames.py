"""What a turn yields. Every transport only translates these; the WebSocket sends them as they are."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, NotRequired, TypedDict

Reason = Literal["complete", "stopped", "error"]


class Token(TypedDict):
    type: Literal["token"]
    text: str
    rows_named: NotRequired[int]
    """The text reports on the latest `events` frame: it says all that is amiss, and lists this many of the rows."""


class ToolCalled(TypedDict):
    type: Literal["tool_call"]
    name: str
    arguments: dict[str, Any]


class Relaxed(TypedDict):
    widened: list[Literal["dates", "distance", "online", "words"]]
    message: str


class Events(TypedDict):
    """Search rows with `url` and `images`. Unless `parallel`, it replaces the turn's earlier rows."""

    type: Literal["events"]
    total: int
    events: list[dict[str, Any]]
    arguments: NotRequired[dict[str, Any]]
    """Of the search that it answers, if one does."""
    relaxed: NotRequired[Relaxed]
    searched_for: NotRequired[str]
    ignored: NotRequired[list[str]]
    """The parts of the message that the search could not honour."""
    parallel: NotRequired[bool]
    external: NotRequired[bool]
    """The rows are a REST tool's and not the catalogue's, so only `title` and `start` are certain."""


class Card(TypedDict):
    title: str
    subtitle: NotRequired[str]
    text: NotRequired[str]
    url: NotRequired[str]
    image: NotRequired[str]


class Cards(TypedDict):
    """Rows of something other than events."""

    type: Literal["cards"]
    cards: list[Card]


class Links(TypedDict):
    """Further addresses that a tool returned. The page renders no link or picture that a tool did not return."""

    type: Literal["links"]
    urls: list[str]


class StaffAnswer(TypedDict):
    """The reply's text is this answer of the staff's, word for word."""

    type: Literal["answer"]
    id: int
    question: str


class QuickReplies(TypedDict):
    type: Literal["quick_replies"]
    replies: list[str]


class AskLocation(TypedDict):
    """Offer to use the browser's location."""

    type: Literal["ask_location"]


class Problem(TypedDict):
    """After a notice the turn goes on; after an error it ends."""

    type: Literal["notice", "error"]
    code: str
    message: str


class Done(TypedDict):
    type: Literal["done"]
    reason: Reason
    turn: NotRequired[int]
    allow_feedback: NotRequired[bool]


Frame = Token | ToolCalled | Events | Cards | Links | StaffAnswer | QuickReplies | AskLocation | Problem | Done


def token(text: str) -> Token:
    return {"type": "token", "text": text}


def notice(code: str, message: str) -> Problem:
    return {"type": "notice", "code": code, "message": message}


def error(code: str, message: str) -> Problem:
    return {"type": "error", "code": code, "message": message}


def merged(frames: Iterable[Frame]) -> Iterator[Frame]:
    """With neighbouring tokens as one."""
    for is_token, run in groupby(frames, lambda frame: frame["type"] == "token"):
        neighbours = list(run)
        yield from [token(text_of(neighbours))] if is_token else neighbours


def text_of(frames: Iterable[Frame]) -> str:
    return "".join(frame["text"] for frame in frames if frame["type"] == "token")
