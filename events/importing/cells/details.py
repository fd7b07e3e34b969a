"""The cells that describe an event, apart from when and where it is."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from events.importing import limits, words
from events.importing.cells.text import answer, items, link, quoted, within, yes
from events.importing.cells.zones import find_zone
from events.importing.errors import BadValue
from events.importing.fields import plain
from events.importing.record import Cells, Contact
from events.models import Attendance

Warn = Callable[[str], None]
Tidy = Callable[[str], str]


def read_attendance(cells: Cells, *, is_online: bool, has_place: bool) -> str:
    if "attendance" in cells or "online" in cells:
        stated = _attendance(cells.get("attendance", "")[:100])
        if stated or (stated := _attendance(cells.get("online", "")[:100])) in (Attendance.BOTH, Attendance.IN_PERSON):
            return stated
    if is_online or yes(cells.get("online", ""), "online"):
        return Attendance.BOTH.value if has_place else Attendance.ONLINE.value
    return Attendance.IN_PERSON.value


@lru_cache(maxsize=256)
def _attendance(text: str) -> str:
    for kind in (Attendance.BOTH.value, Attendance.ONLINE.value, Attendance.IN_PERSON.value):
        if plain(text).startswith(tuple(map(plain, words.phrases("attendance", kind)))):
            return kind
    return ""


def read_step_free(text: str, warn: Warn) -> bool | None:
    """None where it is not known."""
    if text in ("", "-", "?"):
        return None
    if (found := answer(text, "step_free")) is None:
        warn(_("It is not clear whether %s means step-free, so that is left unknown.") % quoted(text))
    return found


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
