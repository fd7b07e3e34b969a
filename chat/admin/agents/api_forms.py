from typing import Any

from asgiref.sync import async_to_sync
from django import forms
from django.utils.translation import gettext_lazy as _

from chat.admin.agents.secret_field import KEPT, SecretField
from chat.admin.agents.shared import is_another_host
from chat.models.rest import ApiDocument, Credential, Method, RestApi
from chat.models.validators import validate_base_url
from chat.tools.openapi import MAX_DOCUMENT_BYTES, Document, DocumentError
from eventsite.lib.fetcher import FetchError, fetch

DOCUMENT_SECONDS = 30


class ApiForm(forms.ModelForm[RestApi]):
    file = forms.FileField(label=_("Or its file"), required=False, help_text=_("JSON or YAML."))
    fetch_again = forms.BooleanField(
        label=_("Fetch it again"), required=False, help_text=_("Tools that were made from it stay as they are.")
    )
    more_methods = forms.MultipleChoiceField(
        label=_("Allow besides GET"),
        choices=[choice for choice in Method.choices if choice[0] != Method.GET],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("These can change data. Anyone who can chat with an agent can get it to use its tools."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.new_document = b""
        if "base_url" in self.fields:  # Not for those who may only view.
            self.fields["base_url"].required = False

    def clean(self) -> None:
        super().clean()
        entered = self.cleaned_data
        try:
            document = self._read_document()
            self.new_document = document.as_json() if document else b""
        except (DocumentError, FetchError) as error:
            self.add_error("file" if entered.get("file") else "document_url", str(error))
            return
        if entered.get("base_url") == "":
            entered["base_url"] = document.address if document else ""
            try:
                validate_base_url(entered["base_url"])
            except forms.ValidationError:
                self.add_error("base_url", _("Give the API's address, or a document that states it in full."))

    def save_document(self) -> None:
        if self.new_document:
            ApiDocument(api=self.instance, json=self.new_document).save()

    def _read_document(self) -> Document | None:
        url = self.cleaned_data.get("document_url", "")
        if file := self.cleaned_data.get("file"):
            return Document.read(file.read(MAX_DOCUMENT_BYTES + 1), url)
        if not (url and (url != self.instance.document_url or self.cleaned_data["fetch_again"])):
            return None
        response = async_to_sync(fetch)(url, seconds=DOCUMENT_SECONDS, max_bytes=MAX_DOCUMENT_BYTES)
        if response.status != 200:
            raise DocumentError(_("The server answered %d. If it needs a login, upload the file.") % response.status)
        return Document.read(response.body, response.url)


class CredentialForm(forms.ModelForm[Credential]):
    new_secret = SecretField(label=_("Secret"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.secret:
            self.fields["new_secret"].widget.attrs["placeholder"] = KEPT

    def clean(self) -> None:
        super().clean()
        if "new_secret" not in self.cleaned_data:
            return
        if secret := self.cleaned_data["new_secret"]:
            self.instance.secret = secret
        elif not self.instance.secret:
            self.add_error("new_secret", _("Enter the secret."))
        elif self.has_changed() and not self.cleaned_data.get("DELETE"):
            self.add_error("new_secret", _("To send it in another way, enter it again."))


class CredentialFormSet(forms.BaseInlineFormSet[Credential, RestApi, CredentialForm]):
    def clean(self) -> None:
        super().clean()
        renewed = [form.instance.pk for form in self.initial_forms if _is_renewed(form)]
        kept = Credential.objects.filter(api=self.instance.pk).exclude(pk__in=renewed).first()
        if kept and is_another_host(kept.api.base_url, self.instance.base_url):
            raise forms.ValidationError(_("The address is on another host, so enter each secret again or delete it."))


def _is_renewed(form: CredentialForm) -> bool:
    return bool(form.cleaned_data.get("new_secret") or form.cleaned_data.get("DELETE"))
