"""Read JSON or YAML into JSON values.

PyYAML's own loader would turn the country NO into false and 18:30 into 1110, crash the process on deep nesting, and
let a few lines of aliases stand for gigabytes. So only its parser is used.
"""

import codecs
from collections.abc import Iterator
from typing import Any

import orjson
import yaml
from django.utils.translation import gettext as _

MAX_DOCUMENT_BYTES = 32 * 2**20
MAX_DEPTH = 100
WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in {"null": None, "true": True, "false": False}.items()
    for spelling in (word, word.title(), word.upper())
}


class DocumentError(Exception):
    """The text says what is wrong, in words for the admin."""


def parse(data: bytes) -> Any:
    if len(data) > MAX_DOCUMENT_BYTES:
        raise _too_large()
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return orjson.loads(data) if data.lstrip().startswith(b"{") else _YamlReader(data).read()
    except (ValueError, yaml.YAMLError) as error:
        raise DocumentError(_("This is neither JSON nor YAML: %s") % " ".join(str(error).split())[:300]) from None


def _too_large() -> DocumentError:
    return DocumentError(_("The document is larger than %d MB.") % (MAX_DOCUMENT_BYTES >> 20))


class _YamlReader:
    def __init__(self, data: bytes) -> None:
        self.events: Iterator[Any] = yaml.parse(data, yaml.CSafeLoader)
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0
        """Of all that was read, with each alias written out."""

    def read(self) -> Any:
        return next((self._value(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)), None)

    def _value(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ValueError("it is nested too deeply")
        size_before = self.size
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise ValueError(f"the alias {event.anchor} is used before it is defined")
            value, size = self.anchors[event.anchor]
            self.size += size
            if self.size > MAX_DOCUMENT_BYTES:
                raise _too_large()
            return value
        if isinstance(event, yaml.ScalarEvent):
            value = _plain_scalar(event.value) if event.implicit[0] else event.value
            self.size += len(event.value)
        else:
            items = []
            while not isinstance(item := next(self.events), yaml.CollectionEndEvent):
                items.append(self._value(item, depth + 1))
            value = items if isinstance(event, yaml.SequenceStartEvent) else _mapping(items)
        self.size += 2
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size_before
        return value


def _plain_scalar(text: str) -> Any:
    if text in WORDS:
        return WORDS[text]
    if text[0] in "-0123456789":
        try:
            return orjson.loads(text)
        except ValueError:
            return text
    return text


def _mapping(items: list[Any]) -> dict[str, Any]:
    keys = (key if isinstance(key, str) else orjson.dumps(key).decode() for key in items[::2])
    mapping = dict(zip(keys, items[1::2], strict=True))
    merged = mapping.pop("<<", [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        if isinstance(defaults, dict):
            mapping = defaults | mapping
    return mapping
