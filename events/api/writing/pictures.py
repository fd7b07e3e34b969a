"""An event's pictures: a list of addresses in a body, or an upload."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.files import File

from events.api.errors import BadFields
from events.api.writing.bodies import MAX_PICTURES
from events.domain.pictures import redraw
from events.exporting.rows import NO_ALT_TEXT
from events.models import Event, Picture


def write_pictures(event: Event, body: Mapping[str, Any], keeps_uploads: bool) -> None:
    """An upload is named by its address on this site."""
    stored = {picture.url: picture for picture in event.pictures.all()}
    addresses, alts = body.get("image", list(stored)), body.get("image_alt", [])
    if len(alts) > len(addresses):
        raise BadFields({"image_alt": "there are more texts than pictures"})
    wanted = {address: alt for address, alt in zip_longest(addresses, alts) if address}
    for position, (address, alt) in enumerate(wanted.items()):
        picture = stored.pop(address, None) or stored.pop(urlsplit(address).path, None)
        picture = picture or Picture(event=event, remote_url=address)
        picture.position = position
        if alt is not None:
            picture.alt = "" if alt == NO_ALT_TEXT else alt
        picture.save()
    for picture in stored.values():
        if picture.remote_url or not keeps_uploads:
            picture.delete()


def add_picture(event: Event, upload: "File[bytes]", alt: str) -> None:
    positions = list(event.pictures.values_list("position", flat=True))
    if len(positions) >= MAX_PICTURES:
        raise BadFields({"file": f"an event has at most {MAX_PICTURES} pictures"})
    try:
        full, thumbnail = redraw(upload)
    except ValidationError as error:
        raise BadFields({"file": error.messages[0]}) from None
    # Of two in one position, the later comes second.
    Picture.objects.create(event=event, file=full, thumbnail=thumbnail, alt=alt, position=max(positions, default=0))
