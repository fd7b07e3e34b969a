from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import CheckboxSelectMultiple, ModelForm, MultipleChoiceField
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from chat.api.inquire import NAME_IN_KEYS
from chat.engine.registry import all_agents
from eventsite.change_forms import CarefulAdmin
from eventsite.models import ApiKey


class ApiKeyForm(ModelForm[ApiKey]):
    agents = MultipleChoiceField(
        label=_("Reaches only"),
        required=False,
        widget=CheckboxSelectMultiple,
        help_text=_("With none ticked, the key reaches every public agent and /api/inquire."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("agents"), MultipleChoiceField):
            # A name whose agent is gone stays ticked, or saving would widen the key to every agent.
            names = dict.fromkeys([*(agent.name for agent in all_agents()), NAME_IN_KEYS, *self.instance.agents])
            field.choices = [(name, name) for name in names]


@admin.register(ApiKey)
class ApiKeyAdmin(CarefulAdmin[ApiKey]):
    form = ApiKeyForm
    list_display = [
        "name",
        "ending",
        "reach",
        "can_rpc",
        "can_write",
        "organiser",
        "requests_per_minute",
        "works",
        "created",
    ]
    list_filter = ["revoked", "can_rpc", "can_write"]
    search_fields = ["name"]
    autocomplete_fields = ["organiser"]
    actions = ["revoke"]

    def get_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[Any]:
        fields = ["name", "agents", "can_rpc", "can_write", "organiser", "requests_per_minute"]
        return [*fields, "revoked", "ending", "created"] if obj else fields

    def get_readonly_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[str]:
        return ["ending", "created"]

    def save_model(self, request: HttpRequest, obj: ApiKey, form: ModelForm[ApiKey], change: bool) -> None:
        if not change:
            obj.new_token = obj.issue_token()
        super().save_model(request, obj, form, change)

    def response_add(self, request: HttpRequest, obj: ApiKey, post_url_continue: str | None = None) -> HttpResponse:
        """Show the token in the reply itself. A message would leave a copy in a cookie or the session.

        A form that is sent again gets this page too, with no token.
        """
        context = {**self.admin_site.each_context(request), "title": _("Your new key"), "key": obj, "opts": self.opts}
        return TemplateResponse(request, "admin/eventsite/apikey/created.html", context)

    @admin.display(description=_("agents"))
    def reach(self, key: ApiKey) -> str:
        return ", ".join(key.agents) or str(_("Every public agent"))

    @admin.display(description=_("works"), boolean=True)
    def works(self, key: ApiKey) -> bool:
        return not key.revoked

    @admin.action(description=_("Revoke the selected keys"), permissions=["change"])
    def revoke(self, request: HttpRequest, keys: QuerySet[ApiKey]) -> None:
        count = keys.update(revoked=True)
        self.message_user(request, ngettext("Revoked %d key.", "Revoked %d keys.", count) % count)
