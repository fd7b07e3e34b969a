from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from chat.admin.named import NamedAdmin
from chat.agents import load_modules
from chat.flows.agents import find_flow
from chat.flows.diagram import lay_out
from chat.flows.in_process import python_flows
from chat.flows.stored import outline_of
from chat.flows.survey import conversations_by_state, data_as_csv
from chat.models import Conversation
from chat.models.flows import Flow, Worker
from eventsite.lib.downloads import download


@admin.register(Flow)
class FlowAdmin(NamedAdmin[Flow]):
    list_display = ["name", "title", "public", "served_by", "conversations"]
    ordering = ["name"]
    readonly_fields = ["name", "served_by"]
    change_form_template = "admin/chat/flow/flow.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Flow | None = None) -> bool:
        """One that the site runs itself would come straight back."""
        load_modules()
        return super().has_delete_permission(request, obj) and not (obj and obj.name in python_flows)

    def state_of(self, obj: Flow) -> object:
        return obj.title, obj.public, obj.key_id  # Not its outline, which workers replace.

    def get_fields(self, request: HttpRequest, obj: Flow | None = None) -> list[Any]:
        return ["name", "title", "public", *([] if obj and obj.name in python_flows else ["key"]), "served_by"]

    def view_on_site(self, flow: Flow) -> str | None:
        return reverse("agent-chat", args=[flow.name]) if flow.public else None

    @admin.display(description=_("workers"))
    def served_by(self, flow: Flow) -> str:
        if flow.name in python_flows:
            return str(_("The site itself"))
        return str(Worker.objects.connected().filter(flow=flow).count() or _("None connected"))

    @admin.display(description=_("conversations"))
    def conversations(self, flow: Flow) -> int:
        return Conversation.objects.filter(agent=flow.name).count()

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_site.admin_view(self.export_data)
        return [path("<int:flow_id>/data.csv", export, name="chat_flow_data"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        load_modules()
        for name in python_flows:
            find_flow(name)  # Gives it its row.
        return super().changelist_view(request, extra_context)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        flow = context["original"]
        outline = outline_of(flow)
        diagram, standing = lay_out(outline), conversations_by_state(flow.name)
        states = {state.name: state for state in outline.states}
        context |= {
            "diagram": diagram,
            "boxes": [(box, states.get(box.state or ""), standing.get(box.state or "", 0)) for box in diagram.boxes],
            "outline": outline,
            "in_gone_states": {name: count for name, count in standing.items() if name not in states},
            "workers": Worker.objects.connected().filter(flow=flow).order_by("connected_at"),
            "days_kept": settings.CONVERSATION_DAYS,
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def export_data(self, request: HttpRequest, flow_id: int) -> HttpResponseBase:
        if not (self.has_view_permission(request) and request.user.has_perm("chat.view_conversation")):
            raise PermissionDenied
        flow = get_object_or_404(Flow, id=flow_id)
        return download(data_as_csv(flow.name), f"{flow.name}.csv", "text/csv; charset=utf-8")
