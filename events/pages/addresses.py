"""Where a search is shown: as a list, a month or a map, on this site or in a frame on another."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from events.search import SearchQuery
from events.search.query import LABELS, LISTS


@dataclass(frozen=True)
class Frame:
    """What the page that embeds the events has chosen."""

    pin: str
    """Search parameters as a query string. Every search is held to them."""
    colour: str = ""
    scheme: str = ""
    """Light or dark. Without one, the visitor's device decides."""
    limit: int | None = None
    has_form: bool = True
    language: str = ""
    """Empty for the browser's."""


@dataclass(frozen=True)
class Address:
    view: Literal["list", "month", "map"] = "list"
    month: date | None = None
    """Without one, a month view picks its own."""
    frame: Frame | None = None

    @property
    def path(self) -> str:
        if self.frame:
            return reverse("embedded-events")
        return reverse(f"event-{self.view}", args=[self._month] if self.month else [])

    @property
    def parameters(self) -> dict[str, str]:
        """Those that every link and form must carry. A frame's `filter` is there even if empty."""
        if not (frame := self.frame):
            return {}
        chosen = {
            "view": self.view,
            "month": self._month,
            "colour": frame.colour,
            "scheme": frame.scheme,
            "limit": frame.limit,
            "form": "" if frame.has_form else "off",
            "lang": frame.language,
        }
        return {"filter": frame.pin} | {name: str(value) for name, value in chosen.items() if value}

    def url(self, values: Mapping[str, object]) -> str:
        return with_parameters(self.path, self.parameters | {name: value for name, value in values.items() if value})

    @property
    def _month(self) -> str:
        return f"{self.month:%Y-%m}" if self.month else ""


def with_parameters(path: str, values: Mapping[str, object]) -> str:
    return f"{path}?{urlencode(values, safe=',:')}" if values else path


def values_in(parameters: QueryDict) -> dict[str, str]:
    """The search parameters, each as one text. Others are passed over, as social networks add their own to any link."""
    given = {name: list(filter(None, map(str.strip, parameters.getlist(name)))) for name in LABELS}
    return {name: ",".join(each) if name in LISTS else each[-1] for name, each in given.items() if each}


def values_of(query: SearchQuery) -> dict[str, str]:
    return {name: _text(value) for name, value in query.arguments().items() if name in LABELS}


def _text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower().removesuffix(".0") if isinstance(value, bool | float) else str(value)
