"""Where a conversation stands, read from its messages. It does not matter who made the calls in them."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import orjson

from chat.builtin.reading.request import Arguments
from chat.core.messages import Message
from events.search import SearchQuery

QUESTIONS_RECALLED = 3

Row = dict[str, Any]


@dataclass(frozen=True)
class Lookup:
    tool: str
    arguments: Arguments
    result: dict[str, Any]


@dataclass
class History:
    question: str = ""
    """The visitor's latest message."""
    answer: Lookup | None = None
    """The latest lookup since that message."""
    search: Lookup | None = None
    """The latest search that worked."""
    focus: Row | None = None
    """The event that was looked at since that search."""
    unsearched: list[str] = field(default_factory=list)
    """The visitor's earlier messages since that search."""
    earlier_questions: list[str] = field(default_factory=list)
    """The latest few before this one, latest first."""

    @property
    def conditions(self) -> Arguments:
        arguments = self.search.arguments if self.search else {}
        return {name: value for name, value in arguments.items() if name not in ("offset", "limit", "facets")}

    @property
    def rows(self) -> list[Row]:
        return self.search.result["events"] if self.search else []

    @property
    def in_view(self) -> Row | None:
        """The event that "it" means."""
        return self.focus or next(iter(self.rows), None)

    @property
    def rows_seen(self) -> int:
        return int(self.search.arguments.get("offset", 0)) + len(self.rows) if self.search else 0


def recall(messages: list[Message]) -> History:
    """Reads backwards, and no further than the latest search."""
    history = History()
    results: dict[str, str] = {}
    questions: list[str] = []
    for message in reversed(messages):
        if message["role"] == "user":
            questions.append(_text_of(message))
        elif message["role"] == "tool":
            results[message["tool_call_id"]] = _text_of(message)
        for call in reversed(message.get("tool_calls") or ()):
            if history.search or not (lookup := _lookup(call["function"], results.get(call["id"], ""))):
                continue
            if not questions:
                history.answer = history.answer or lookup
            if "error" not in lookup.result:
                if lookup.tool == "event_search":
                    history.search = lookup
                else:
                    history.focus = history.focus or lookup.result
        if history.search and questions:
            break
    history.question, *history.unsearched = questions or [""]
    asked = (_text_of(message) for message in reversed(messages) if message["role"] == "user")
    history.earlier_questions = list(islice(asked, 1, 1 + QUESTIONS_RECALLED))
    return history


def _text_of(message: Message) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else " ".join(part.get("text", "") for part in content)


def _lookup(function: dict[str, str], content: str) -> Lookup | None:
    """None for other tools, and for what a caller of the API made up."""
    expected = {"event_search": ("total", "events"), "event_details": ("id", "dates")}.get(function["name"])
    try:
        arguments, result = orjson.loads(function["arguments"]), orjson.loads(content)
        if not expected or not isinstance(result, dict):
            return None
        if "error" in result:
            return Lookup(function["name"], {}, result)
        if function["name"] == "event_search":
            arguments = SearchQuery.model_validate(arguments).arguments()
    except ValueError:
        return None
    return Lookup(function["name"], arguments, result) if all(key in result for key in expected) else None
