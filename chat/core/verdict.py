"""How a turn went, judged from what its transcript shows. The insights count nothing else. A migration uses this."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

import orjson

from chat.core.frames import Frame
from chat.core.messages import Message

SEARCH_TOOL = "event_search"
OUR_TOOLS = (SEARCH_TOOL, "event_details", "staff_answers")
NOT_FOUND = "The API answered 404"


class Search(TypedDict):
    tool: str
    arguments: dict[str, Any]
    found: int
    """Before any widening."""


class Call(NamedTuple):
    name: str
    arguments: dict[str, Any]
    result: dict[str, Any]

    @property
    def error(self) -> str:
        return str(self.result["error"]) if self.result.keys() == {"error"} else ""


@dataclass(frozen=True, kw_only=True)
class Evidence:
    question: str
    reason: str
    failure: str
    messages: Sequence[Message]
    frames: Sequence[Frame]
    flow_searches: Sequence[Search] = ()
    unanswered: bool = False
    actions: Container[str] = ()
    """The tools that do something, and so search nothing."""


class Verdict(NamedTuple):
    outcome: str
    searches: list[Search]
    failure: str


def judge(turn: Evidence) -> Verdict:
    calls = list(_calls_in(turn.messages))
    lookups = [call for call in calls if call.name not in turn.actions]
    searches = _distinct([*_catalogue_searches(turn.frames), *turn.flow_searches, *_rest_searches(lookups)])
    worked = {call.name for call in calls if not call.error}
    errors = [call for call in calls if call.error and call.name not in worked]  # A mistake put right is none.
    faults = [f"{call.name}: {call.error}" for call in errors if call.name in turn.actions or _is_a_fault(call)]
    failure = turn.failure or next(iter(faults), "")
    had_nothing = [call.result.get("answers") == [] for call in calls if call.name == "staff_answers"]
    first_that_holds = {
        "crisis": any(frame["type"] == "notice" and frame["code"] == "crisis" for frame in turn.frames),
        "failure": failure or turn.reason not in ("complete", "stopped"),
        "stopped": turn.reason == "stopped",
        "nothing": any(search["found"] == 0 for search in searches),
        "unanswered": turn.unanswered or errors or (had_nothing and all(had_nothing) and not searches),
        "answered": turn.question,
    }
    return Verdict(next((name for name, holds in first_that_holds.items() if holds), "opening"), searches, failure)


def pair_calls(messages: Sequence[Message]) -> Iterator[tuple[dict[str, Any], Any]]:
    """Results follow their calls in order. Ids would not do: some models use the same one in every round."""
    calls = [call for message in messages for call in message.get("tool_calls", [])]
    results = [orjson.loads(message["content"]) for message in messages if message["role"] == "tool"]
    return zip(calls, results, strict=False)


def _calls_in(messages: Sequence[Message]) -> Iterator[Call]:
    for call, result in pair_calls(messages):
        function = call["function"]
        yield Call(function["name"], orjson.loads(function["arguments"]), result if isinstance(result, dict) else {})


def _catalogue_searches(frames: Sequence[Frame]) -> Iterator[Search]:
    for frame in frames:
        if frame["type"] == "events" and "arguments" in frame:
            yield Search(
                tool=SEARCH_TOOL, arguments=frame["arguments"], found=0 if "relaxed" in frame else frame["total"]
            )


def _rest_searches(calls: list[Call]) -> Iterator[Search]:
    for call in calls:
        if isinstance(rows := call.result.get("rows"), list):
            total = call.result.get("total")
            yield Search(tool=call.name, arguments=call.arguments, found=total if type(total) is int else len(rows))
        elif call.error.startswith(NOT_FOUND):
            yield Search(tool=call.name, arguments=call.arguments, found=0)


def _distinct(searches: list[Search]) -> list[Search]:
    """A further page is no new search, and neither is a model's repeating the head start."""
    kept: list[Search] = []
    for search in searches:
        asked = {name: value for name, value in search["arguments"].items() if name not in ("limit", "offset")}
        if not search["arguments"].get("offset") and (same := search | {"arguments": asked}) not in kept:
            kept.append(same)
    return kept


def _is_a_fault(call: Call) -> bool:
    """Our own tools name themselves when they break. Their other errors are about the question, as a 404 is."""
    if call.name in OUR_TOOLS:
        return call.error.startswith(f"{call.name} ")
    return not call.error.startswith(NOT_FOUND)
