"""The cells that describe an event, apart from when and where it is."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.cells.text import items, link, quoted, within, yes
from events.importing.cells.zones import find_zone
from events.importing.errors import BadValue
from events.importing.fields import plain
from events.importing.record import Cells, Contact
from events.models import Attendance, Status

Warn = Callable[[str], None]
Tidy = Callable[[str], str]

STATE_FIELDS = frozenset({"status", "cancelled", "published", "draft", "sold_out"})

_STATES: list[tuple[str, dict[str, Any]]] = [
    ("cancelled canceled abgesagt annule cancelado calledoff", {"status": Status.CANCELLED.value}),
    ("postponed verschoben reporte aplazado", {"status": Status.POSTPONED.value}),
    ("draft unpublished pending hidden trash deleted archived inactive entwurf brouillon", {"published": False}),
    ("soldout full fullybooked", {"sold_out": True}),
    ("scheduled rescheduled movedonline confirmed tentative published publish public live active open private", {}),
]
_STATE_OF_WORD = {word: state for words, state in _STATES for word in words.split()}
_PUBLIC = ("", "public", "normal", "default", "0", "offentlich", "visible", "everyone")
_ATTENDANCES = {
    Attendance.BOTH.value: "both|hybrid|mixed|inpersonandonline",
    Attendance.ONLINE.value: "online|virtual|remote",
    Attendance.IN_PERSON.value: "inperson|offline|physical|onsite",
}


def is_private(cells: Cells) -> bool:
    """As RFC 5545 has it, a level of privacy that we do not know counts as private."""
    if "visibility" in cells and plain(cells["visibility"]) not in _PUBLIC:
        return True
    return ("private" in cells and yes(cells["private"], "private")) or cells.get("status", "").lower() == "private"


def read_state(cells: Cells, warn: Warn) -> dict[str, Any]:
    state = _STATE_OF_WORD.get(plain(cells.get("status", "scheduled")))
    if state is None:
        warn(_("The status %s is not known, so the event counts as scheduled.") % quoted(cells["status"]))
    state = dict(state or {})
    if yes(cells.get("cancelled", ""), "cancelled"):
        state["status"] = Status.CANCELLED.value
    if yes(cells.get("draft", ""), "draft") or not yes(cells.get("published", "yes"), "published"):
        state["published"] = False
    if yes(cells.get("sold_out", ""), "sold_out"):
        state["sold_out"] = True
    return state


def read_attendance(cells: Cells, *, is_online: bool, has_place: bool) -> str:
    for attendance, words in _ATTENDANCES.items():
        if re.match(words, plain(cells.get("attendance", ""))):
            return attendance
    if re.match(_ATTENDANCES[Attendance.BOTH], plain(cells.get("online", ""))):
        return Attendance.BOTH.value
    if is_online or yes(cells.get("online", ""), "online"):
        return Attendance.BOTH.value if has_place else Attendance.ONLINE.value
    return Attendance.IN_PERSON.value


def read_link(text: str, warn: Warn) -> str:
    if not (address := link(text)) and text:
        warn(_("The link %s is not usable, and was left out.") % quoted(text))
    return address


def read_tags(text: str, verbatim: bool, warn: Warn) -> tuple[str, ...]:
    tags = tuple(filter(None, map(str.strip, text.split(",")))) if verbatim else items(text)
    if len(tags) > limits.MAX_TAGS:
        raise BadValue(_("It has more than %d tags.") % limits.MAX_TAGS)
    if len(text) > 100 and (long := [tag for tag in tags if len(tag) > 100]):
        warn(_("The tag %s is too long, and was left out.") % quoted(long[0]))
        return tuple(tag for tag in tags if tag not in long)
    return tags


def read_pictures(cells: Cells, tidy: Tidy, warn: Warn) -> tuple[tuple[str, str], ...]:
    addresses = re.split(r"\r?\n|[,;| ] ?(?=https?://)", cells["image"])
    if len(addresses) > limits.MAX_PICTURES:
        warn(_("Only its first %d pictures were taken.") % limits.MAX_PICTURES)
    alts = cells.get("image_alt", "").split("\n", len(addresses) - 1)
    pairs = list(zip_longest(addresses, alts, fillvalue=""))[: limits.MAX_PICTURES]
    pictures = {read_link(address.strip(), warn): tidy(alt.strip())[:300] for address, alt in pairs}
    return tuple((address, "" if alt == "-" else alt) for address, alt in pictures.items() if address)


def read_organiser(cells: Cells, tidy: Tidy, warn: Warn) -> Contact:
    email = cells.get("organiser_email", "").removeprefix("mailto:")
    if email and not _is_email(email):
        warn(_("The email address %s is not usable, and was left out.") % quoted(email))
        email = ""
    return Contact(
        within(300, tidy(cells["organiser"]), "organiser"),
        email,
        tidy(cells.get("organiser_phone", ""))[:100],
        read_link(cells.get("organiser_url", ""), warn),
        ("organiser_time_zone" in cells and find_zone(cells["organiser_time_zone"])) or "",
    )


def read_languages(text: str, warn: Warn) -> list[str]:
    codes = {name: _language(name) for name in items(text.replace("/", ","))}
    if unknown := [name for name, code in codes.items() if not code]:
        warn(_("The language %s is not known, and was left out.") % quoted(unknown[0]))
    return list(dict.fromkeys(filter(None, codes.values())))


@lru_cache(maxsize=1024)
def _language(name: str) -> str:
    if match := re.fullmatch(r"([A-Za-z]{2,3})([_-]\w+)?", name):
        return match[1].lower()
    from django.conf.locale import LANG_INFO

    known = (code for code, info in LANG_INFO.items() if name.casefold() in map(str.casefold, _names_of(info)))
    return next(known, "").partition("-")[0]


def _names_of(language: Any) -> tuple[str, str]:
    return language.get("name", "").split(" ")[-1], language.get("name_local", "")


@lru_cache(maxsize=1024)
def _is_email(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= 254
