"""A chosen file outlives an error in another field: the page that shows the error offers it again."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from eventsite.models import KeptUpload

SUFFIX = "-kept_file"


class KeptFileInput(forms.FileInput):
    """The field's own widget, after a ticked box that stands for the file."""

    def __init__(self, own: forms.Widget, kept: KeptUpload) -> None:
        super().__init__(own.attrs)
        self.own, self.kept = own, kept

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return format_html(
            '<div class="kept-file"><label><input type="checkbox" name="{}" value="{}" checked> {}</label>{}</div>',
            name + SUFFIX,
            self.kept.pk,
            _("Use “%s”") % self.kept.name,
            self.own.render(name, value, attrs, renderer),
        )


def keep_files(request: HttpRequest, shown: Iterable[forms.BaseForm]) -> None:
    user = request.user if isinstance(request.user, User) else None
    for form in shown:
        for field in form:
            if (file := request.FILES.get(field.html_name)) and not field.errors:
                file.seek(0)
                kept = KeptUpload.objects.create(user=user, name=str(file.name), data=file.read())
                field.field.widget = KeptFileInput(field.field.widget, kept)


def restore_files(request: HttpRequest) -> list[str]:
    """Put kept files back, unless others were chosen since. Returns the fields whose files have expired."""
    expired = []
    for box in request.POST:
        if box.endswith(SUFFIX) and (name := box.removesuffix(SUFFIX)) not in request.FILES:
            try:
                kept = KeptUpload.objects.get(user=request.user.pk, pk=request.POST[box])
            except (KeptUpload.DoesNotExist, ValidationError):
                expired.append(name)
            else:
                request.FILES[name] = SimpleUploadedFile(kept.name, bytes(kept.data))
    return expired
