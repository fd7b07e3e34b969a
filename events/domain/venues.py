"""The stored venue that a name and an address mean."""

from django.db import connection
from django.db.models import Q, QuerySet, Value

from events.domain.names import may_be_same_venue, venue_key
from events.domain.sources import hash64
from events.models import Venue
from events.models.folding import Folded


def find_venue(wanted: Venue, among: QuerySet[Venue]) -> Venue | None:
    """By its name or an alias. The database cannot fold names as we do, so it only narrows them, likeliest first."""
    key = venue_key(wanted.name, wanted.city)
    same_name = Q(folded__startswith=Folded(Value(f"{wanted.name} ")))
    for likely in same_name, Q(city__iexact=wanted.city) | ~Q(aliases=[]):
        rows = among.filter(likely).values_list("pk", "name", "city", "aliases")
        ids = [pk for pk, *own, aliases in rows if any(venue_key(*names) == key for names in [own, *aliases])]
        if fitting := [venue for venue in Venue.objects.filter(pk__in=ids) if may_be_same_venue(venue, wanted)]:
            return min(fitting, key=lambda venue: (venue.street != wanted.street, venue.pk))
    return None


def saved_venue(wanted: Venue, among: QuerySet[Venue]) -> Venue:
    """The stored one, or else `wanted`, saved. Transactions that would both add it take turns."""
    if known := find_venue(wanted, among):
        return known
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [hash64(repr(venue_key(wanted.name, wanted.city)))])
    if known := find_venue(wanted, among):
        return known
    wanted.save()
    return wanted
