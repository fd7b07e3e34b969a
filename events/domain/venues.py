"""The stored venue that a name and an address mean."""

from django.db.models import Q, QuerySet, Value

from events.domain.names import may_be_same_venue, venue_key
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
