"""The page draws a link only if a tool returned its address, so each tool tells it which it did."""

import re
from collections.abc import Iterator

from chat.core.frames import Links

MAX_LINKS = 500
ADDRESS = re.compile(r"""https?://[^\s<>"]+""", re.IGNORECASE)


def links_in(result: object) -> list[Links]:
    """One frame with every address in a JSON value, or none."""
    urls = list(dict.fromkeys(_addresses(result)))[:MAX_LINKS]
    return [{"type": "links", "urls": urls}] if urls else []


def _addresses(value: object) -> Iterator[str]:
    if isinstance(value, str):
        for address in ADDRESS.findall(value):
            yield address
            if address != value:  # In a sentence, the punctuation at its end may not belong to it.
                yield address.rstrip(".,;:!?)]'")
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _addresses(part)
