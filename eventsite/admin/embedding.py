"""The page that builds the tag for another site, and shows what it does."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from chat.agents import DEFAULT_AGENT
from chat.engine.registry import all_agents
from events.pages.addresses import with_parameters
from events.pages.embedding import MAX_LIMIT
from events.search import SearchQuery
from eventsite.lib.http import base_url
from eventsite.lib.schemas import first_fault
from eventsite.models import SiteSettings

PINS = ("organiser", "any_tags", "locality", "venue", "free", "featured")


def _public_agents() -> list[tuple[str, str]]:
    return [(agent.name, agent.title or agent.name) for agent in all_agents() if agent.public]


class TagForm(forms.Form):
    view = forms.ChoiceField(
        label=_("Show"), choices=[("list", _("A list")), ("month", _("A month")), ("chat", _("The chat"))]
    )
    agent = forms.ChoiceField(label=_("Who answers"), required=False, choices=_public_agents)
    organiser = forms.CharField(label=_("Only this organiser"), required=False)
    any_tags = forms.CharField(label=_("Only these tags"), required=False, help_text=_("Put commas between them."))
    locality = forms.CharField(label=_("Only this town"), required=False)
    venue = forms.CharField(label=_("Only this venue"), required=False)
    free = forms.BooleanField(label=_("Only free events"), required=False)
    featured = forms.BooleanField(label=_("Only featured events"), required=False)
    more = forms.CharField(
        label=_("Other conditions"), required=False, help_text=_("Search parameters, such as age=7&weekdays=sat,sun.")
    )
    lang = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("The visitor’s")), *settings.LANGUAGES]
    )
    colour = forms.RegexField(r"^#[0-9a-fA-F]{6}\Z", label=_("Colour"), required=False, widget=forms.ColorInput)
    limit = forms.IntegerField(label=_("Events on a page"), required=False, min_value=1, max_value=MAX_LIMIT)
    hide_form = forms.BooleanField(label=_("Leave out the search form"), required=False)

    def __init__(self, given: QueryDict) -> None:
        self.site_colour = SiteSettings.load().colour
        super().__init__({"view": "list", "colour": self.site_colour} | given.dict())

    def clean(self) -> None:
        pins = {name: "true" if value is True else value for name in PINS if (value := self.cleaned_data.get(name))}
        self.pins = QueryDict(self.cleaned_data.get("more", "").lstrip("?")).dict() | pins
        try:
            SearchQuery.model_validate(self.pins)
        except ValidationError as error:
            name, message = first_fault(error)
            self.add_error(name if name in pins else "more", message)

    def attributes(self) -> dict[str, Any]:
        """What is as usual is left out, so that the other site follows a later change of this one's colour."""
        values = self.cleaned_data
        chosen = {"filter": urlencode(self.pins, safe=",:"), "lang": values["lang"]}
        if values["view"] == "chat":
            chosen["agent"] = "" if values["agent"] == DEFAULT_AGENT else values["agent"]
        else:
            chosen |= {
                "view": values["view"],
                "colour": "" if values["colour"].lower() == self.site_colour.lower() else values["colour"],
                "limit": values["limit"],
                "form": "off" if values["hide_form"] else "",
            }
        return {name: value for name, value in chosen.items() if value}


def page_context(request: HttpRequest) -> dict[str, Any]:
    form = TagForm(request.GET)
    if not form.is_valid():
        return {"form": form}
    attributes = form.attributes()
    if form.cleaned_data["view"] == "chat":
        script = reverse("widget")
        frame = with_parameters(reverse("embedded-chat"), attributes)
        preview = format_html('<iframe class="chat-preview" title="{}" src="{}"></iframe>', _("Preview"), frame)
    else:
        script = reverse("events-script")
        preview = _tag(script, attributes)
    return {"form": form, "tag": _tag(base_url(request) + script, attributes), "preview": preview}


def _tag(address: str, attributes: dict[str, Any]) -> SafeString:
    data = format_html_join("", ' data-{}="{}"', attributes.items())
    return format_html('<script src="{}"{} async></script>', address, data)
