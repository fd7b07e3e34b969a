"""Cuts a calendar into its components, whose lines the icalendar package then reads.

Its own `Calendar.from_ical` builds every event at once, gives up on the file at one bad line, and shares the time
zones that it meets between all files.
"""

import codecs
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from icalendar.parser import Contentline, unescape_backslash

from events.importing.errors import ImportRefused
from events.importing.readers.document import decode

_FOLD = re.compile(rb"\n[ \t]")
_MARKER = re.compile(r"\n(BEGIN|END): ?([\w-]+)[ \t]*(?=\n)", re.IGNORECASE)
_LINE = re.compile(r'^([\w-]+)((?:;(?:"[^"\n]*"|[^:"\n])*+)?):(.*)', re.MULTILINE)
_UID = re.compile(r"\nUID(?:;[^:\n]*)?:(.*)", re.IGNORECASE)


class Property(NamedTuple):
    value: str
    parameters: dict[str, str]


class Component:
    def __init__(self, text: str) -> None:
        self.lines: dict[str, list[tuple[str, str]]] = {}
        for name, parameters, value in _LINE.findall(text):
            self.lines.setdefault(name.upper(), []).append((parameters, value))

    def __contains__(self, name: str) -> bool:
        return name in self.lines

    def all(self, name: str) -> list[Property]:
        return [Property(value.strip(), _parameters(parameters)) for parameters, value in self.lines.get(name, ())]

    def first(self, name: str) -> Property:
        return self.all(name)[0] if name in self.lines else Property("", {})

    def text(self, name: str) -> str:
        return self.exact_text(name).strip() if name in self.lines else ""

    def exact_text(self, name: str) -> str:
        value = self.lines[name][0][1] if name in self.lines else ""
        return unescape_backslash(value) if "\\" in value else value

    @property
    def sequence(self) -> int:
        return int(text) if re.fullmatch(r"[0-9]{1,18}", text := self.text("SEQUENCE")) else 0

    @staticmethod
    def uid_in(text: str) -> str:
        """Without the work of reading the rest."""
        return match[1].strip() if (match := _UID.search(text)) else ""


@dataclass
class Calendar:
    properties: Component = field(default_factory=lambda: Component(""))
    events: list[str] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)


def read_calendars(data: bytes) -> list[Calendar]:
    """A file that stops short is refused, or a broken download would withdraw the events that it lacks."""
    text = _unfolded(data)
    calendars = [Calendar()]
    # For each open component: its name, where it began, and the stretches of text that are its own.
    opened: list[tuple[str, int, list[str]]] = [("", 0, [])]
    position = 0
    for marker in _MARKER.finditer(text):
        name = marker[2].upper()
        opened[-1][2].append(text[position : marker.start()])
        position = marker.end()
        if marker[1].upper() == "BEGIN":
            opened.append((name, marker.start(), []))
            continue
        if opened[-1][0] != name:
            message = _("The calendar is damaged: an END:%(name)s has no BEGIN, or a %(open)s has no END.")
            raise ImportRefused(message % {"name": name[:30], "open": opened[-1][0][:30] or "VCALENDAR"})
        _name, start, own = opened.pop()
        if name == "VEVENT":
            calendars[-1].events.append("".join(own))
        elif name == "VTIMEZONE" and len(opened) <= 2:
            calendars[-1].zones.append(text[start + 1 : position])
        elif name == "VCALENDAR":
            calendars[-1].properties = Component("".join(own))
            calendars.append(Calendar())
    if len(opened) > 1:
        raise ImportRefused(_("The calendar is cut short: it has no END:%s.") % opened[-1][0][:30])
    return calendars


def _unfolded(data: bytes) -> str:
    """A line may be folded inside a character, so it is the bytes that are unfolded."""
    if b"\0" in data[:8] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).encode()
    data = _FOLD.sub(b"", re.sub(rb"\n\n+", b"\n", data.replace(b"\r", b"\n")))
    return f"\n{decode(data).lstrip()}\n".replace("\0", "")


@lru_cache(maxsize=1024)
def _parameters(text: str) -> dict[str, str]:
    try:
        parameters = Contentline(f"X{text}:").parts()[1] if text else {}
    except ValueError:
        return {}
    return {name: ",".join(value) if isinstance(value, list) else value for name, value in parameters.items()}
