from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from events.domain.pictures import redraw
from events.forms.fields import FIELD_OVERRIDES
from events.models import Event, Picture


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
