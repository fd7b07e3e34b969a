"""The assistant that needs no model. It sits where a model would, and makes the same tool calls."""

from dataclasses import dataclass
from typing import Any

import orjson

from chat.builtin.sentence import Sentence
from chat.builtin.when.calendar import Today
from chat.builtin.when.grammar import parse
from chat.context import Context
from chat.frames import Frame
from chat.messages import Message, ToolCall
from events.places import country_name, find_cities, find_country
from events.search import count_word

FILLERS = "can you find me any some events event about in the what how is are there on for a an i want please show"


@dataclass(frozen=True)
class Decision:
    text: str = ""
    call: ToolCall | None = None
    sure: bool = False
    frames: tuple[Frame, ...] = ()


def warm_up() -> None:
    country_name("GB")


def decide(messages: list[Message], context: Context) -> Decision:
    if messages[-1]["role"] == "tool":
        result = orjson.loads(messages[-1]["content"])
        return Decision(result.get("error") or f"I found {result.get('total', 1)} events.")
    arguments: dict[str, Any] = {}
    for message in messages:
        if message["role"] == "user":
            _read(Sentence(message["content"]), arguments, Today(context.now.date(), str(context.now.tzinfo)))
    return Decision(call=ToolCall.of_our_own("event_search", arguments))


def _read(sentence: Sentence, arguments: dict[str, Any], today: Today) -> None:
    words = []
    for start, word in enumerate(sentence.words):
        if word.taken_as or word.key in FILLERS.split() or not word.key.isalnum():
            continue
        may_be_place = sentence.key(start - 1) in ("in", "the") or sentence.is_capitalised(start)
        for span in sentence.spans_from(start, 4):
            text = sentence.text(span)
            if days := parse(sentence.keys(span), today):
                arguments.update(date_from=days.first, date_to=days.last)
            elif may_be_place and (code := find_country(text)):
                arguments.update(country=country_name(code), locality=None)
            elif may_be_place and any(city.population > 50_000 for city in find_cities(text)):
                arguments.update(locality=text, country=None)
            else:
                continue
            sentence.take(span, "condition")
            break
        else:
            if count_word(word.text):
                words.append(word.text)
    if words:
        arguments["search"] = " ".join(words)
