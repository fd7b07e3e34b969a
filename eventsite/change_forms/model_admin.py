import secrets
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db import models, transaction
from django.forms import ModelForm, model_to_dict
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext as _

from eventsite.change_forms.kept_files import keep_files, restore_files
from eventsite.models import Receipt

Row = TypeVar("Row", bound=models.Model)
VERSION, TICKET = "_version", "_ticket"


@dataclass
class _Submission:
    receipt: Receipt | None
    refusal: str = ""


_submissions: WeakKeyDictionary[HttpRequest, _Submission] = WeakKeyDictionary()


class CarefulAdmin(admin.ModelAdmin[Row]):
    """Refuses a form whose row has changed since it was opened, saves once what is sent twice, and keeps chosen files
    through an error. The page carries the row's version and a ticket; see `admin/change_form.html`."""

    def state_of(self, obj: Row) -> object:
        """All that the form could overwrite. Its `repr` tells one version from another."""
        values = model_to_dict(obj)
        return values | {field.name: sorted(row.pk for row in values[field.name]) for field in self.opts.many_to_many}

    def response_repeated(self, request: HttpRequest, obj: Row, *, added: bool) -> HttpResponse:
        """The answer to a double click or a reload, which by default is the first answer again."""
        return self.response_add(request, obj) if added else self.response_change(request, obj)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        # Read before the form's values are, so that it is never newer than they.
        version = request.POST.get(VERSION) or self._version(request, object_id)
        carried = {VERSION: version, TICKET: request.POST.get(TICKET) or secrets.token_urlsafe()}
        context = {**(extra_context or {}), "carried": carried}
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, context)
        with transaction.atomic():
            receipt = Receipt.claim(*_identity(request)) if TICKET in request.POST else None
            if receipt and receipt.result and (saved := self.get_object(request, receipt.result)):
                return self.response_repeated(request, saved, added=object_id is None)
            submission = _submissions[request] = _Submission(receipt)
            if restore_files(request):
                submission.refusal = _("The file that you chose earlier is no longer here. Choose it again.")
            if version != self._version(request, object_id, lock=True):
                submission.refusal = _stale_form_message()
            return super().changeform_view(request, object_id, form_url, context)

    def get_form(self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        if request not in _submissions or not (refusal := _submissions[request].refusal):
            return form

        class Refused(form):
            def full_clean(self) -> None:
                super().full_clean()
                self.add_error(None, refusal)

        return Refused

    def save_related(self, request: HttpRequest, form: ModelForm[Row], formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if request in _submissions and (receipt := _submissions[request].receipt):
            receipt.result = str(form.instance.pk)
            receipt.save()

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if request.FILES:
            rows = [form for inline in context["inline_admin_formsets"] for form in inline.formset.forms]
            keep_files(request, [context["adminform"].form, *rows])
        return super().render_change_form(request, context, *args, **kwargs)

    def _version(self, request: HttpRequest, object_id: str | None, *, lock: bool = False) -> str:
        if object_id is None or not (obj := self.get_object(request, unquote(object_id))):
            return ""
        if lock:
            obj = self.model._base_manager.select_for_update(no_key=True).filter(pk=obj.pk).first() or obj
        return salted_hmac(__name__, ascii(self.state_of(obj))).hexdigest()


def _identity(request: HttpRequest) -> tuple[object, ...]:
    """With the values, so that going back and changing them does save anew. Any of the Save buttons counts the same."""
    values = sorted(item for item in request.POST.lists() if item[0] not in ("_save", "_continue", "_addanother"))
    files = [(name, file.name, file.size) for name, files in request.FILES.lists() for file in files]
    return request.user.pk, request.path, values, files


def _stale_form_message() -> str:
    return format_html(
        '{} <a href="" target="_blank">{}</a>',
        _("Nothing was saved: this has been changed since you opened it. What you entered is still below."),
        _("Open it as it is now, and make your changes there."),
    )
