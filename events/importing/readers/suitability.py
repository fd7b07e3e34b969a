"""What a column's values say about its meaning, where its name leaves that open."""

import re
from collections.abc import Collection

from events import places
from events.importing import words
from events.importing.cells.clocks import read_clock, read_clock_range
from events.importing.cells.moments import is_moment
from events.importing.cells.state import HIDDEN, meanings, shows
from events.importing.cells.text import answer, link
from events.importing.fields import VISIBILITY_FIELDS, recognise


def suits(field: str, values: list[str]) -> bool:
    """`values` are some of the column's, none of them empty."""
    return any(_is_value_of(field, value) for value in values)


def _is_value_of(field: str, value: str) -> bool:
    if field in VISIBILITY_FIELDS:
        return shows(value, field) is not None
    match field:
        case "status":
            return bool(meanings(value[:200]) - {"unknown"}) and not places.find_regions(value)
        case "start":
            return is_moment(value)
        case "start_time":
            return bool(read_clock(value) or read_clock_range(value)) and not is_moment(value)
        case "rule":
            return "FREQ=" in value.upper()
        case "region":
            return bool(places.find_regions(value))
        case "country":
            return bool(places.find_country(value))
    return bool(link(value))


def sounds_like_visibility(name: str) -> bool:
    spaced = words.folded(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name))
    if spaced.removeprefix("is ").rstrip("? ") in words.phrases("names", "may_hide"):
        return True
    return _holds(spaced, "visibility") and not _holds(spaced, "no_visibility")


def is_all_public(values: Collection[str]) -> bool:
    return bool(values) and all(meanings(value[:200]) == {"public"} for value in values)


def may_hide_rows(name: str, values: list[str]) -> bool:
    """Whether a column that fills no field may be what keeps some of the rows from the public."""
    said = [meanings(value[:200]) for value in values]
    is_partly_public = len(values) > 1 and any(words.folded(value) in ("public", "everyone") for value in values)
    is_partly_private = any("private" in each for each in said)
    if (is_partly_public or is_partly_private) and not _holds(words.folded(name), "no_visibility"):
        return True
    usual = recognise([name], lambda _position, field: field == "status").get(0)
    if usual == "status" and not suits("region", values) and not suits("country", values):
        return any(each & {"unknown", *HIDDEN} for each in said)
    if usual in VISIBILITY_FIELDS:
        return bool(values)
    if not sounds_like_visibility(name):
        return False
    return any(each & HIDDEN for each in said) or 2 * sum(answer(value) is not None for value in values) >= max(
        len(values), 1
    )


def _holds(name: str, key: str) -> bool:
    return bool(re.search(rf"(?:(?<![a-z])|(?<=\bun)){words.pattern('names', key)}", name))
