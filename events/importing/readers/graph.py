"""JSON-LD as web sites write it, where any value may be a text, a node, a reference or a list of these.

A full processor would fetch each document's context from the web.
"""

import re
from collections.abc import Iterator
from typing import Any

from events.importing.cells.text import as_text

Node = dict[str, Any]


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def nodes_in(value: Any, passing_over: str = "") -> Iterator[Node]:
    """In the order of the document."""
    waiting = [value]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            yield value
            value = [member for name, member in value.items() if name != passing_over]
        waiting += [member for member in reversed(listed(value)) if isinstance(member, dict | list)]


def types_of(node: Any) -> list[str]:
    return [_last_word(str(name).strip()) for name in listed(node.get("@type"))] if isinstance(node, dict) else []


class Graph:
    def __init__(self, values: list[Any]) -> None:
        self._named: dict[str, Node] = {}
        for node in nodes_in(values):
            for name in [name for name in node if ":" in name and "schema" in name]:
                node[_last_word(name)] = node.pop(name)
            if isinstance(key := node.get("@id"), str) and len(node) > len(self._named.get(key, ())):
                self._named[key] = node

    def all(self, node: Any, name: str) -> list[Any]:
        if not isinstance(node, dict) or (found := node.get(name)) is None:
            return []
        return [
            self._named.get(str(value["@id"]), value)
            if isinstance(value, dict) and "@id" in value and value.keys() <= {"@id", "@type"}
            else value
            for value in listed(found)
        ]

    def texts(self, node: Any, name: str, *inner: str) -> list[str]:
        """A value that is itself a node stands for the first that it has of the `inner` properties, or for its name."""
        texts = []
        for value in self.all(node, name):
            if isinstance(value, dict):
                value = next((value[key] for key in ("@value", *(inner or ("name", "@id"))) if value.get(key)), None)
            if not isinstance(value, dict | list) and (text := as_text(value)):
                texts.append(text)
        return texts

    def text(self, node: Any, name: str, *inner: str) -> str:
        return next(iter(self.texts(node, name, *inner)), "")

    def term(self, node: Any, name: str) -> str:
        """ "SoldOut" for https://schema.org/SoldOut."""
        return _last_word(self.text(node, name))


def _last_word(name: str) -> str:
    return re.split(r"[/:#]", name)[-1]
