"""Picture uploads. Each is drawn afresh, which drops its camera and location data and anything hidden in it."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from events.models import Event, Picture
from events.models.picture import FOLDER

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF"]
FULL_SIZE, THUMBNAIL_SIZE = 2000, 800
PHONE_SIZE = (200, 260)


class Redrawn(NamedTuple):
    full: "ContentFile[bytes]"
    thumbnail: "ContentFile[bytes]"


def redraw(
    upload: "File[bytes]",
    formats: list[str] = FORMATS,
    *,
    megabytes: int = MAX_MEGABYTES,
    megapixels: int = MAX_MEGAPIXELS,
) -> Redrawn:
    from PIL import Image, ImageOps  # Slow to import, and only uploads need it.

    too_large = ValidationError(
        _("A picture can have at most %(megabytes)d MB and %(megapixels)d megapixels."),
        params={"megabytes": megabytes, "megapixels": megapixels},
    )
    if (upload.size or 0) > megabytes * 2**20:
        raise too_large
    try:
        with Image.open(upload, formats=formats) as original:
            if original.width * original.height > megapixels * 10**6:
                raise too_large
            original.draft(None, (FULL_SIZE, FULL_SIZE))
            ImageOps.exif_transpose(original, in_place=True)
            # Pillow clips 16-bit greys to white unless they are scaled first.
            scaled = original.point(lambda grey: grey / 256) if original.mode == "I;16" else original
            picture = scaled.convert("RGBA" if original.has_transparency_data else "RGB")
            colours = original.info.get("icc_profile") if original.mode in ("RGB", "RGBA") else None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("This is not a whole JPEG, PNG, WebP, GIF or AVIF picture.")) from None
    return Redrawn(_shrink(picture, FULL_SIZE, colours), _shrink(picture, THUMBNAIL_SIZE, colours))


def _shrink(picture: "Image", size: int, colours: bytes | None) -> "ContentFile[bytes]":
    picture.thumbnail((size, size))
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=82, method=2, icc_profile=colours)
    return ContentFile(file.getvalue(), name="picture.webp")


@lru_cache(maxsize=500)
def for_a_phone(name: str) -> bytes:
    """The middle of a stored picture, as a narrow card shows it. It has a tenth of a thumbnail's bytes."""
    from PIL import Image, ImageOps

    with default_storage.open(name) as stored, Image.open(stored, formats=FORMATS) as picture:
        ImageOps.fit(picture, PHONE_SIZE).save(file := io.BytesIO(), "WEBP", quality=70, method=2)
    return file.getvalue()


def events_with_upload(name: str) -> QuerySet[Event]:
    if "\0" in name:  # PostgreSQL refuses to look for it.
        return Event.objects.none()
    return Event.objects.filter(pk__in=Picture.objects.filter(Q(file=name) | Q(thumbnail=name)).values("event"))


def is_public_upload(name: str) -> bool:
    """An event's picture is public while the event is. Any other path through their folder leads nowhere."""
    if FOLDER not in name.casefold().split("/"):
        return True
    return events_with_upload(name).filter(published=True).exists()
