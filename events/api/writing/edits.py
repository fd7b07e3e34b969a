"""Brings an event in line with a body. The caller's transaction undoes it all if a part is refused."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from events.api.errors import BadFields
from events.api.writing.bodies import EventChanges
from events.api.writing.dates import write_schedule
from events.api.writing.pictures import write_pictures
from events.api.writing.places import PLACE_MEMBERS, TOWN, organiser_for, place_after, refuse_untaken_details, venue_for
from events.domain.access import Reach
from events.domain.prices import kind_of_price
from events.domain.tags import find_tags, saved_tags
from events.domain.zones import automatic_zone
from events.models import Event, Price, Venue

Body = Mapping[str, Any]
_COLUMNS = {field.name for field in Event._meta.concrete_fields if not field.is_relation}
_COLUMNS &= EventChanges.__annotations__.keys() - {"id", "uid", *TOWN}
# A program's own system seldom knows these, so replacing an event leaves them as staff set them.
_SET_BY_STAFF = {"published", "featured", "source_id"}


def replace_event(event: Event, body: Body, reach: Reach) -> None:
    """What the body leaves out goes back to its default. Uploaded pictures stay, since no body could restore them."""
    blank, nowhere = Event(), Venue()
    defaults = {name: getattr(blank, name) for name in _COLUMNS - _SET_BY_STAFF}
    defaults |= {member: getattr(nowhere, member, "") for member in PLACE_MEMBERS}
    defaults |= {"end": None, "rule": "", "dates": [], "tags": [], "image": [], "organiser": ""}
    change_event(event, {**defaults, **body}, reach, keeps_uploads=True)


def change_event(event: Event, body: Body, reach: Reach, *, keeps_uploads: bool = False) -> None:
    is_new = event.pk is None
    follows_its_place = not body["time_zone"] if "time_zone" in body else event.time_zone == automatic_zone(event)
    if event.source and body.get("source_id", event.source_id) != event.source_id:
        raise BadFields({"source_id": f"the event has this id in the source {event.source!r}, so it cannot change"})
    for name in _COLUMNS & body.keys():
        setattr(event, name, body[name])
    _settle_price(event, body)
    if "organiser" in body:
        event.organiser = organiser_for(body, reach)
    if not body.keys().isdisjoint(PLACE_MEMBERS):
        _move(event, body, reach)
    refuse_untaken_details(event, body)
    if follows_its_place:
        event.time_zone = automatic_zone(event)
    _save(event)
    if not body.keys().isdisjoint(("start", "end", "rule", "dates")):
        write_schedule(event, body, reach, is_new=is_new)
    if body.get("tags") or ("tags" in body and not is_new):
        _write_tags(event, body["tags"], is_new=is_new)
    pictures = [body[name] for name in ("image", "image_alt") if name in body]
    if any(pictures) or (pictures and not is_new):
        write_pictures(event, body, keeps_uploads)


def _settle_price(event: Event, body: Body) -> None:
    """Amounts that come without a kind tell it: nothing to pay is free, and anything more is paid."""
    if body.get("price", Price.PAID) != Price.PAID:
        event.price_min, event.price_max = body.get("price_min"), body.get("price_max")
    if event.price == Price.FREE and "price" not in body and (event.price_min or event.price_max):
        event.price = Price.UNKNOWN
    event.price = kind_of_price(event.price, event.price_min, event.price_max)
    if event.price != Price.PAID and {event.price_min, event.price_max} - {None} == {0}:
        event.price, event.price_min, event.price_max = Price.FREE, None, None


def _move(event: Event, body: Body, reach: Reach) -> None:
    place = place_after(body, event.venue or Venue(**{name: getattr(event, name) for name in TOWN}))
    event.venue = venue_for(place, event, reach)
    for name in TOWN:
        setattr(event, name, "" if event.venue else getattr(place, name))


def _save(event: Event) -> None:
    """Django checks each constraint with a query, so it is asked only once the database has refused the row."""
    try:
        with transaction.atomic():
            event.save()
    except IntegrityError:
        faults: dict[str, str] = {}
        for constraint in Event._meta.constraints:
            try:
                constraint.validate(Event, event)
            except ValidationError as error:
                names = sorted(constraint.condition.referenced_base_fields)  # type: ignore[attr-defined]
                faults |= dict.fromkeys(names, error.messages[0])
        if not faults:
            raise
        raise BadFields(faults) from None


def _write_tags(event: Event, names: list[str], *, is_new: bool) -> None:
    if not is_new and set(names) == set(event.tags.values_list("name", flat=True)):
        return  # As in most updates. Finding tags means reading every tag's aliases.
    try:
        tags = saved_tags(find_tags(part for name in names for part in name.split(",")))
    except ValidationError as error:
        raise BadFields({"tags": error.messages[0]}) from None
    if is_new:
        event.tags.add(*tags)
    else:
        event.tags.set(tags)
