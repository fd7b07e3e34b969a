"""A field for a key or password. What was typed outlives an error elsewhere in the form, and is never shown."""

from base64 import urlsafe_b64encode
from collections.abc import Mapping
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django import forms
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from chat.models.validators import validate_secret

KEPT = _("Stored. Leave empty to keep it.")
CARRIED = _("As you entered it. Not yet saved.")
SEALED = "-sealed"
SEALED_SECONDS = 60 * 60


class _Expired(str):
    """A sealed secret that can no longer be opened. It stays in the form until another is typed."""


class SecretInput(forms.PasswordInput):
    """A page that shows errors carries the secret encrypted, so the site stores nothing until the form is saved."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        if not value:
            return super().render(name, None, attrs, renderer)
        if isinstance(value, _Expired):
            sealed = str(value)
        else:
            sealed, attrs = _cipher().encrypt(value.encode()).decode(), {**(attrs or {}), "placeholder": CARRIED}
        return super().render(name, None, attrs, renderer) + forms.HiddenInput().render(name + SEALED, sealed)

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if data.get(name, "").strip() or not (sealed := data.get(name + SEALED)):
            return data.get(name, "").strip()
        try:
            return _cipher().decrypt(sealed.encode(), SEALED_SECONDS).decode()
        except InvalidToken:
            return _Expired(sealed)


class SecretField(forms.CharField):
    """For a new value only. Give it a name that no model field has, or the admin shows viewers the stored one."""

    def __init__(self, **options: Any) -> None:
        widget = SecretInput({"autocomplete": "new-password", "class": "vTextField"})
        super().__init__(required=False, max_length=8000, validators=[validate_secret], widget=widget, **options)

    def to_python(self, value: Any) -> str | None:
        if isinstance(value, _Expired):
            raise forms.ValidationError(_("What you entered here earlier is no longer kept. Enter it again."))
        return super().to_python(value)


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac(__name__, "", algorithm="sha256").digest()))
