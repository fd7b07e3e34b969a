from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from chat.admin.agents.agent_trial import QuestionForm, Trial, try_agent
from chat.admin.agents.shared import AgentsAdmin
from chat.admin.named import NamedAdmin
from chat.agents import find_model, load_modules
from chat.agents.registration import python_agents, python_tools
from chat.agents.stored import stored_agents
from chat.engine.registry import find_agent
from chat.models.agents import StoredAgent
from chat.models.rest import RestTool
from eventsite.lib.http import base_url
from eventsite.models import ApiKey

MAX_TOOLS = 128  # OpenAI refuses more.


def check_name_is_free(name: str) -> None:
    if find_agent(name):
        raise forms.ValidationError(_("There is already an agent or a flow with this name."))


def warn_of_waiting_keys(request: HttpRequest, name: str) -> None:
    """Call this before an agent takes a name. Keys may have been made for it in advance, or for some other agent."""
    if count := ApiKey.objects.filter(agents__contains=[name], revoked=False).count():
        message = _("API keys that already named %(name)s, and so now reach it: %(count)d. Check them under API keys.")
        messages.warning(request, message % {"name": name, "count": count})


def check_tool_count(count: int) -> None:
    if count > MAX_TOOLS:
        raise forms.ValidationError(_("An agent can have at most %d tools.") % MAX_TOOLS)


class AgentForm(forms.ModelForm[StoredAgent]):
    python_tools = forms.MultipleChoiceField(
        label=_("Python tools"),
        choices=lambda: _python_tool_choices(),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.instance.name:
            check_name_is_free(name)
        return name

    def clean(self) -> None:
        super().clean()
        check_tool_count(sum(len(self.cleaned_data.get(kind, ())) for kind in ("python_tools", "rest_tools")))


@admin.register(StoredAgent)
class AgentAdmin(NamedAdmin[StoredAgent], AgentsAdmin[StoredAgent]):
    form = AgentForm
    list_display = ["name", "title", "model_in_use", "tools", "public", "try_it"]
    search_fields = ["name", "title"]
    filter_horizontal = ["rest_tools"]
    fieldsets = [
        (None, {"fields": ["name", "title", "description", "public", "prompt"]}),
        (_("Model"), {"fields": ["connection", ("temperature", "top_p", "max_tokens")]}),
        (_("Tools"), {"fields": ["python_tools", "rest_tools"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredAgent]:
        return super().get_queryset(request).select_related("connection").prefetch_related("rest_tools")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.try_view)
        return [path("<int:object_id>/try/", view, name="chat_storedagent_try"), *super().get_urls()]

    def try_view(self, request: HttpRequest, object_id: int) -> HttpResponse:
        stored = self.object_to_change(request, object_id)
        form = QuestionForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            trial = try_agent(stored_agents()[stored.name], request=request, **form.cleaned_data)
            form = form if trial.failure else QuestionForm()
        else:
            trial = Trial(form.cleaned_data.get("history", []) if form.is_bound else [])
        return self.page(request, "admin/chat/storedagent/try.html", stored, title=_("Try it"), form=form, trial=trial)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, empty_label=_("The default"), **kwargs)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, queryset=RestTool.objects.select_related("api"))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        load_modules()
        return super().changelist_view(request, {"python_agents": list(python_agents)})

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if agent := StoredAgent.objects.filter(pk=context["object_id"]).first():
            context |= {"saved": agent, "lacks_a_model": not (agent.connection or find_model())}
        return super().render_change_form(request, context | {"site_address": base_url(request)}, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: StoredAgent, form: AgentForm, change: bool) -> None:
        if "name" in form.changed_data:
            warn_of_waiting_keys(request, obj.name)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("model"))
    def model_in_use(self, agent: StoredAgent) -> str:
        model = agent.connection.as_model() if agent.connection else find_model()
        add = reverse("admin:chat_connection_add")
        return model.name if model else format_html('<a href="{}">{}</a>', add, _("None yet: connect one"))

    @admin.display(description=_("tools"))
    def tools(self, agent: StoredAgent) -> str:
        return ", ".join([*agent.python_tools, *(tool.name for tool in agent.rest_tools.all())])

    @admin.display(description=_("test"))
    def try_it(self, agent: StoredAgent) -> str:
        return format_html('<a href="{}">{}</a>', reverse("admin:chat_storedagent_try", args=[agent.pk]), _("Try it"))


def _python_tool_choices() -> list[tuple[str, str]]:
    load_modules()
    return [(name, f"{name}: {tool.description.splitlines()[0]}") for name, tool in python_tools.items()]
