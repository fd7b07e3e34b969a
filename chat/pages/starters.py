"""Questions to offer on an empty chat. Each has just been tried, so each finds events."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice

import orjson
from django.utils import timezone
from django.utils.translation import gettext as _

from events import search
from events.search import SearchQuery

STARTER_COUNT = 4
FEATURED_COUNT = 2
SUNDAY = 6
TITLE_WORDS = 12
QUOTES = re.compile('["“”„]')


@dataclass(frozen=True)
class Starter:
    icon: str
    question: str
    arguments: dict[str, object]

    @property
    def arguments_json(self) -> str:
        """Null if the question names days, so that it is read on the visitor's clock and not the site's."""
        return orjson.dumps(None if "date_from" in self.arguments else self.arguments).decode()


def starters(pinned: SearchQuery) -> list[Starter]:
    if not search.is_ready():
        return []
    fixed = pinned.arguments()
    useful = (
        starter
        for starter in _candidates(pinned, timezone.localdate())
        if fixed.keys().isdisjoint(starter.arguments) and _finds_events(pinned, starter)
    )
    return list(islice(useful, STARTER_COUNT))


def _finds_events(pinned: SearchQuery, starter: Starter) -> bool:
    try:
        return search.search(pinned.changed(**starter.arguments, limit=0))["total"] > 0
    except ValueError:  # The question contradicts the pinned filter.
        return False


def _candidates(pinned: SearchQuery, today: date) -> Iterator[Starter]:
    facets = search.search(pinned.changed(facets=True, limit=0))["facets"]
    topics = [
        Starter("tag", _("Show me %s events") % tag["value"], {"tags": [tag["value"]]}) for tag in facets["tags"][:3]
    ]
    cities = [
        Starter("pin", _("What’s on in %s?") % city["value"], {"locality": city["value"]})
        for city in facets["cities"][:2]
    ]
    sunday = today + timedelta(days=SUNDAY - today.weekday())
    weekend_start = max(today, sunday - timedelta(days=1))

    yield from _featured(pinned)
    yield Starter("calendar", _("What’s on this weekend?"), {"date_from": weekend_start, "date_to": sunday})
    yield from topics[:1]
    yield from cities[:1]
    yield Starter("ticket", _("Are there any free events?"), {"free": True})
    yield Starter("globe", _("Are there any online events?"), {"online": True})
    yield Starter("clock", _("What’s coming up?"), {"sort": "date"})
    yield from topics[1:]
    yield from cities[1:]


def _featured(pinned: SearchQuery) -> Iterator[Starter]:
    rows = search.search(pinned.changed(featured=True, each_date=False, sort="date", limit=FEATURED_COUNT))["events"]
    for title in dict.fromkeys(row["title"] for row in rows):
        phrase = " ".join(QUOTES.sub(" ", title).split()[:TITLE_WORDS])
        yield Starter("star", _("Tell me about “%s”") % title, {"search": f'"{phrase}"', "featured": True})
