"""The admin's search. It reads the database and not the index, which has no drafts and may be a moment behind."""

from typing import Any

from django.db.models import Q, QuerySet, Value
from django.db.models.expressions import RawSQL
from django.db.models.lookups import Contains

from events import places
from events.models import Event, Organiser, Tag, Venue
from events.models.fields import id_array
from events.models.folding import Folded

MAX_WORDS = 12
MAX_WORDS_IN_A_COUNTRY = 4


def search_events(events: QuerySet[Event], text: str) -> QuerySet[Event]:
    for word, countries in _words(text):
        place = _in_place(word, countries)
        found = place
        # Looked up first: a branch that can match nothing would still be tried on every event.
        if venues := _ids(Venue.objects.filter(place)):
            found |= Q(venue__in=venues)
        if organisers := _ids(_named(Organiser.objects.all(), word)):
            found |= Q(organiser__in=organisers)
        if tags := _ids(_named(Tag.objects.all(), word)):
            found |= Q(pk__in=Event.tags.through.objects.filter(tag__in=tags).values("event"))
        events = events.filter(found)
    return events


def search_venues(venues: QuerySet[Venue], text: str) -> QuerySet[Venue]:
    return venues.filter(*(_in_place(word, countries) for word, countries in _words(text)))


def _words(text: str) -> list[tuple[str, set[str]]]:
    """Each with the countries that it names, alone or with its neighbours."""
    words = text.replace('"', " ").replace(",", " ").replace("\0", " ").split()[:MAX_WORDS]
    countries: list[set[str]] = [set() for _word in words]
    for first in range(len(words)):
        for end in range(first + 1, min(first + MAX_WORDS_IN_A_COUNTRY, len(words)) + 1):
            name = " ".join(words[first:end])
            # In small letters, "in" and "can" are no codes.
            if (len(name) > 3 or name.isupper()) and (country := places.find_country(name)):
                for named in countries[first:end]:
                    named.add(country)
    return list(zip(words, countries, strict=True))


def _in_place(word: str, countries: set[str]) -> Q:
    return Q(folded__contains=Folded(Value(word))) | Q(country__in=countries)


def _named(rows: QuerySet[Any], word: str) -> QuerySet[Any]:
    return rows.filter(Contains(Folded("name"), Folded(Value(word))))


def _ids(rows: QuerySet[Any]) -> RawSQL | None:
    ids = list(rows.values_list("pk", flat=True))
    return id_array(ids) if ids else None
