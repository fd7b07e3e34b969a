"""The events that a suggestion may repeat. Staff judge, so a false alarm costs less than a miss."""

from django.db.models import Q
from rapidfuzz import fuzz

from events.domain.access import Reach
from events.models import Event, Occurrence
from events.places import fold

DATES_COMPARED = 8
MOST_SHOWN = 5
ALIKE = 80  # Out of 100.


def likely_duplicates(draft: Event, reach: Reach) -> list[Occurrence]:
    """One date of each, likeliest first. Each shares a day with the draft, and either a title much like its own or
    its hour and its venue or link."""
    own = draft.occurrences.filter(skipped=False).order_by("start_date")[:DATES_COMPARED]
    hours = dict(own.values_list("start_date", "start_time"))
    dates = Occurrence.objects.filter(start_date__in=hours, skipped=False).exclude(event=draft)
    if reach is not None:
        dates = dates.filter(Q(event__published=True) | Q(event__organiser__in=reach))
    columns = ("start_date", "start_time", "event__title", "event__venue", "event__url", "event__venue__city")
    title, town = fold(draft.title) or draft.title, fold(draft.town_at(draft.venue).city)
    best: dict[int, tuple[float, int]] = {}
    rows = dates.order_by("start_date").values_list("pk", "event", "event__city", *columns)
    for pk, event, city, day, hour, other, venue, url, venue_city in rows:
        likeness = fuzz.token_set_ratio(title, fold(other) or other)
        same_slot = hour == hours[day] and bool((venue and venue == draft.venue_id) or (url and url == draft.url))
        if likeness >= ALIKE or same_slot:
            same_town = fold(venue_city or city) == town
            best.setdefault(event, (likeness + 50 * same_slot + 50 * same_town, pk))
    ids = [pk for _score, pk in sorted(best.values(), reverse=True)[:MOST_SHOWN]]
    found = Occurrence.objects.select_related("event__venue").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
