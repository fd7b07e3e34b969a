"""Time zones by the names that files give them."""

import re
from functools import cache, lru_cache

from events.models.fields import time_zone_names

# People write these for the region's clock in any season. As zone names, some would mean a fixed offset.
_ABBREVIATIONS = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst",
    "Europe/Berlin": "cest mez mesz",
    "Australia/Sydney": "aest aedt",
    "Asia/Tokyo": "jst",
    "UTC": "z",
}


@lru_cache(maxsize=1024)
def find_zone(text: str) -> str | None:
    """The IANA name for one in any letter case, a Windows name, "UTC+2", or "/mozilla.org/20050126_1/Europe/Paris"."""
    key = text[:200].strip('" ').casefold()
    if match := re.fullmatch(r"(?:utc|gmt)? ?([+-])0?(\d\d?)(?::?00)?", key):
        key = f"etc/gmt{'-' if match[1] == '+' else '+'}{match[2]}"  # These names have their signs reversed.
    parts = key.split("/")
    endings = ("/".join(parts[start:]) for start in range(len(parts)))
    return next(filter(None, (_names().get(name) or _names().get(name.replace(" ", "_")) for name in endings)), None)


@cache
def _names() -> dict[str, str]:
    from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

    names = {name.casefold(): zone for name, zone in WINDOWS_TO_OLSON.items() if zone in time_zone_names()}
    names |= {name.casefold(): name for name in time_zone_names()}
    return names | {word: zone for zone, words in _ABBREVIATIONS.items() for word in words.split()}
