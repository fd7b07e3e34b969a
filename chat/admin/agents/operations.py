"""Tick the operations of a document that become tools."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from chat.admin.agents.agent import check_name_is_free, check_tool_count, warn_of_waiting_keys
from chat.models.agents import StoredAgent
from chat.models.rest import RestApi, RestTool
from chat.models.validators import validate_name
from chat.tools.openapi import Document, DocumentError, import_operations, operations_of, tool_of


class OperationsForm(forms.Form):
    agent = forms.CharField(
        label=_("Give them to the agent"),
        required=False,
        validators=[validate_name],
        widget=forms.TextInput({"list": "agents", "autocomplete": "off"}),
        help_text=_("Optional. A new name makes a new agent, which is not public until you say so."),
    )

    def __init__(self, api: RestApi, document: Document, request: HttpRequest, data: QueryDict | None) -> None:
        super().__init__(data)
        self.api, self.document, self.request = api, document, request
        self.present = list(api.tools.all())
        self.offered = {str(operation): operation for operation in operations_of(document)}
        self.fields["operations"] = forms.MultipleChoiceField(
            choices=[(key, key) for key, operation in self.offered.items() if api.allows(operation.method)],
            error_messages={"required": _("Tick at least one operation.")},
        )
        self.order_fields(["operations"])  # The agent's tools are counted with them.
        if request.user.has_perms(["chat.add_storedagent", "chat.change_storedagent"]):
            self.agents = StoredAgent.objects.values_list("name", flat=True)
        else:
            del self.fields["agent"]

    def rows(self) -> list[dict[str, Any]]:
        ticked = set(self["operations"].value() or ())
        return [
            {
                "operation": each,
                "allowed": self.api.allows(each.method),
                "ticked": key in ticked,
                "made": tool_of(each, self.present),
            }
            for key, each in self.offered.items()
        ]

    def wanted_credentials(self) -> str:
        """How the document says that a key is sent, while the API has none."""
        if self.api.credentials.exists():
            return ""
        schemes = self.document.security_schemes
        return "; ".join(
            " ".join(str(each[part]) for part in ("type", "in", "name", "scheme") if part in each) for each in schemes
        )

    def clean_agent(self) -> str:
        name: str = self.cleaned_data["agent"]
        if name:
            if name not in self.agents:
                check_name_is_free(name)
            ticked = [tool_of(self.offered[key], self.present) for key in self.cleaned_data.get("operations", ())]
            held = set(RestTool.objects.filter(agents__name=name))
            check_tool_count(len(held) + sum(tool not in held for tool in ticked))
        return name

    @transaction.atomic
    def save(self) -> list[RestTool]:
        """The tools, new or not. If there are none, the form has an error that says why."""
        try:
            tools = import_operations(
                self.api, self.document, map(self.offered.__getitem__, self.cleaned_data["operations"])
            )
        except DocumentError as error:
            self.add_error("operations", str(error))
            return []
        if name := self.cleaned_data.get("agent"):
            if name not in self.agents:
                warn_of_waiting_keys(self.request, name)
            StoredAgent.objects.get_or_create(name=name)[0].rest_tools.add(*tools)
        return tools
