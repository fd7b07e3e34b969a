"""Picture uploads. Each is drawn afresh, which drops its camera and location data and anything hidden in it."""

import io
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms
from django.contrib import admin
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from events.admin.fields import FIELD_OVERRIDES
from events.models import Event, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF"]
FULL_SIZE, THUMBNAIL_SIZE = 2000, 800


class Redrawn(NamedTuple):
    full: "ContentFile[bytes]"
    thumbnail: "ContentFile[bytes]"


def redraw(upload: "UploadedFile[bytes]") -> Redrawn:
    from PIL import Image, ImageOps  # Slow to import, and only uploads need it.

    too_large = forms.ValidationError(
        _("A picture can have at most %(megabytes)d MB and %(megapixels)d megapixels."),
        params={"megabytes": MAX_MEGABYTES, "megapixels": MAX_MEGAPIXELS},
    )
    if (upload.size or 0) > MAX_MEGABYTES * 2**20:
        raise too_large
    try:
        with Image.open(upload, formats=FORMATS) as original:
            if original.width * original.height > MAX_MEGAPIXELS * 10**6:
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
        raise forms.ValidationError(_("This is not a whole JPEG, PNG, WebP, GIF or AVIF picture.")) from None
    return Redrawn(_shrink(picture, FULL_SIZE, colours), _shrink(picture, THUMBNAIL_SIZE, colours))


def _shrink(picture: "Image", size: int, colours: bytes | None) -> "ContentFile[bytes]":
    picture.thumbnail((size, size))
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=82, method=2, icc_profile=colours)
    return ContentFile(file.getvalue(), name="picture.webp")


class PictureForm(forms.ModelForm[Picture]):
    file = forms.FileField(label=_("File"), required=False, widget=forms.FileInput({"accept": "image/*"}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.former = Picture(file=self.instance.file.name, thumbnail=self.instance.thumbnail.name)
        for field in self.fields.values():  # Django's table of pictures gives its fields no labels.
            field.widget.attrs["aria-label"] = field.label

    def clean_file(self) -> Any:
        if not isinstance(upload := self.cleaned_data["file"], UploadedFile):
            return upload
        full, self.instance.thumbnail = redraw(upload)
        return full

    def clean(self) -> dict[str, Any]:
        """A new file takes the place of an old address, and a new address that of an old file."""
        values = self.cleaned_data
        new_file, new_address = (
            "file" in self.changed_data,
            "remote_url" in self.changed_data and values.get("remote_url"),
        )
        if new_file and not new_address:
            values["remote_url"] = ""
        elif new_address and not new_file:
            values["file"], self.instance.thumbnail = False, ""
        return values

    def save(self, commit: bool = True) -> Picture:
        picture = super().save(commit)
        if picture.file != self.former.file:
            self.former.discard_files()
        return picture


class PictureInline(admin.TabularInline[Picture, Event]):
    model = Picture
    form = PictureForm
    formfield_overrides = FIELD_OVERRIDES
    fields = ["preview", "file", "remote_url", "alt", "position"]
    readonly_fields = ["preview"]

    def get_extra(self, request: Any, obj: Event | None = None, **kwargs: Any) -> int:
        return 0 if obj and obj.pictures.exists() else 1

    @admin.display(description=_("preview"))
    def preview(self, picture: Picture) -> str:
        return thumbnail(picture) if picture.pk and (picture.remote_url or picture.file) else ""


def thumbnail(picture: Picture) -> str:
    return format_html(
        '<img class="thumbnail" src="{}" alt="" loading="lazy" referrerpolicy="no-referrer">', picture.thumbnail_url
    )
