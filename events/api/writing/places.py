"""The venue and the organiser that a body names. Both are shared, so a body adds to them and seldom changes one."""

from collections.abc import Mapping
from typing import Any

from events import places
from events.api.errors import ApiError, BadFields
from events.api.writing.bodies import Where
from events.domain.access import Reach, venues_within
from events.domain.venues import saved_venue
from events.models import Event, Occurrence, Organiser, Venue

PLACE_MEMBERS = tuple(Where.__annotations__)
_COLUMNS = {member: member for member in PLACE_MEMBERS} | {"venue": "name", "venue_step_free": "step_free"}
_DETAILS = {member: column for member, column in _COLUMNS.items() if member != "venue"}
TOWN = ("city", "region", "country")
_CONTACT = ("email", "phone", "url", "time_zone")


def place_after(body: Mapping[str, Any], former: Venue) -> Venue:
    """Unsaved, and without a name if it is only a town. What described another venue or town is not carried over."""
    given = {column: body[member] for member, column in _COLUMNS.items() if member in body}
    kept = list(_COLUMNS.values())
    if former.city and given.get("city", former.city) != former.city:
        kept = ["name"]
    elif given.get("name", former.name) != former.name:
        kept = list(TOWN)
    place = Venue(**{name: getattr(former, name) for name in kept} | given)
    place.name = place.name or place.street
    place.country = place.country or places.locate(place.city, place.region).country
    return place


def venue_for(place: Venue, event: Event | None, reach: Reach, prefix: str = "") -> Venue | None:
    """A stored venue keeps its details, unless it is this event's and no other's."""
    if (place.latitude is None) != (place.longitude is None):
        raise BadFields({prefix + name: "give both coordinates, or neither" for name in ("latitude", "longitude")})
    if not place.name:
        given = (name for name, column in _DETAILS.items() if getattr(place, column) not in ("", None))
        if stray := [name for name in given if name not in TOWN]:
            raise BadFields({prefix + name: "it describes a venue, so give `venue` too" for name in stray})
        return None
    own = event.venue if event else None
    if event and own and (own.name, own.city or place.city) == (place.name, place.city):
        changes = {name: value for name in _DETAILS.values() if (value := getattr(place, name)) not in ("", None)}
        if all(getattr(own, name) == value for name, value in changes.items()):
            return own
        if not _is_used_by_others(own, event):
            Venue.objects.filter(pk=own.pk).update(**changes)
            return Venue.objects.get(pk=own.pk)
    return saved_venue(place, venues_within(reach))


def organiser_for(body: Mapping[str, Any], reach: Reach) -> Organiser | None:
    """A key that is held to an organiser gets that one. Others may add one."""
    name = body.get("organiser")
    if reach is not None:
        if own := (reach.filter(name__iexact=name) if name else reach).first():
            return own
        raise ApiError(403, "organiser: this key may change only its own organiser's events", "organiser")
    if not name:
        return None
    contact = {field: body.get(f"organiser_{field}", "") for field in _CONTACT}
    return Organiser.objects.get_or_create(name__iexact=name, defaults={"name": name, **contact})[0]


def refuse_untaken_details(event: Event, body: Mapping[str, Any]) -> None:
    """Beside a name, details only describe it. Alone they ask for a change, which must not fail in silence."""
    shared = {
        "venue": {member: column for member, column in _DETAILS.items() if member not in TOWN},
        "organiser": {f"organiser_{column}": column for column in _CONTACT},
    }
    faults = {
        member: f"the {owner} is shared, so change this in the admin, or name another {owner}"
        for owner, columns in shared.items()
        for member, column in columns.items()
        if member in body
        and owner not in body
        and (getattr(getattr(event, owner), column, None) or None) != (body[member] or None)
    }
    if faults:
        raise BadFields(faults)


def _is_used_by_others(venue: Venue, event: Event) -> bool:
    dates = Occurrence.objects.filter(venue=venue).exclude(event=event)
    return venue.events.exclude(pk=event.pk).exists() or dates.exists()
